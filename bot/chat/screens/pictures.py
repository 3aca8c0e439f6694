"""A scene as a picture, and the same in words for whoever cannot see it."""

from bot.art.subjects import OpenHand, Showdown
from bot.chat.screens.layout import Picture
from bot.chat.screens.voice import ChatVoice, picture_names
from bot.tables.views import TableView
from rules.cards import Cards
from rules.phrases import card_names
from rules.scene import Scene
from rules.text import joined
from rules.voice import voiced


def table_picture(table: TableView, scene: Scene, picks: Cards = (), *, with_showdown: bool = False) -> Picture:
    """The deal being played. `with_showdown` puts the last deal's hands in a strip above it."""
    zones = [zone for zone in (*scene.zones, *scene.hand) if zone.cards]
    hands = tuple(OpenHand((), zone.cards, "", "won" if set(picks) & set(zone.cards) else "") for zone in zones)
    return Picture(Showdown(scene.heading, hands), joined("; ", (scene.heading, *(card_names(z.cards) for z in zones))))


def showdown_picture(table: TableView, scene: Scene) -> Picture:
    """The last finished deal, with its hands face up; or the table, if that deal showed none."""
    if not scene.showdown or not scene.showdown.shown:
        return table_picture(table, scene)
    names, shown = picture_names(table.seats), scene.showdown.shown
    title = voiced(scene.showdown.title, ChatVoice.of(table.seats))
    hands = tuple(OpenHand(names[each.seat], each.cards, "", each.mark) for each in shown)
    return Picture(Showdown(title, hands), joined("; ", (title, *(card_names(each.cards) for each in shown))))
