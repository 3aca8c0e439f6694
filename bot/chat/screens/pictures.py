"""A scene as a picture. It holds only what is drawn, so that its name changes only when it does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.art.subjects import Fan, Figure, OpenCard, Sitter, Tableau
from bot.chat.screens import alt_text
from bot.chat.screens.layout import Picture
from bot.chat.screens.outcome import absence
from bot.chat.screens.voice import ChatVoice, picture_names, plain_names
from bot.tables.views import TableView
from rules.cards import Card, Cards
from rules.scene import Counter, Recap, Scene, Shown, Zone
from rules.voice import voiced, who

_LONGEST_NAME_IN_A_LABEL = 12
_STANDINGS = ("score", "lives", "chips")  # these outlast a deal
_KEEP_THEIR_PLACE = ("pile", "board", "crib")  # even when empty
_MARKDOWN = re.compile(r"[*_~`#]")


def table_picture(table: TableView, scene: Scene, picks: Cards = (), *, with_showdown: bool = False) -> Picture:
    """The deal being played, or the last showdown once the game is over.

    `with_showdown` puts the last deal's hands in a strip above it.
    """
    if not scene.acting and _shown(scene):
        return showdown_picture(table, scene)
    sketch, recap = _Sketch(table, scene), _shown(scene) if with_showdown else None
    tableau = replace(sketch.deal(picks), before=sketch.showdown(recap) if recap else None)
    return Picture(tableau, alt_text.of_deal(table, scene, picks, recap))


def showdown_picture(table: TableView, scene: Scene) -> Picture:
    """The last finished deal, with its hands face up; or the table, if that deal showed none."""
    if not (recap := _shown(scene)):
        return table_picture(table, scene)
    return Picture(_Sketch(table, scene).showdown(recap), alt_text.of_showdown(table, scene, recap))


def _shown(scene: Scene) -> Recap | None:
    return scene.showdown if scene.showdown and scene.showdown.shown else None


class _Sketch:
    def __init__(self, table: TableView, scene: Scene) -> None:
        self._table, self._scene, self._names = table, scene, picture_names(table.seats)
        self._voice = ChatVoice(plain_names(table.seats, _LONGEST_NAME_IN_A_LABEL))
        size = len(scene.seats)
        self._order = [((scene.reader or 0) + step) % size for step in range(size)]

    def deal(self, picks: Cards) -> Tableau:
        scene = self._scene
        trick = next((zone for zone in scene.zones if zone.kind == "trick"), None)
        played = dict(zip(trick.by, self._fan(trick).cards, strict=False)) if trick else {}
        laid = (zone for zone in scene.zones if zone.cards or zone.hidden or zone.kind in _KEEP_THEIR_PLACE)
        zones = [_brief(zone) for zone in laid if zone is not trick]
        return Tableau(
            tuple(self._playing(index, played.get(index)) for index in self._order),
            fans=tuple(map(self._fan, zones)),
            figures=tuple(self._figures(scene.counters)),
            has_trick=trick is not None,
            is_reversed=scene.direction < 0,
            track=scene.track,
            hand=tuple(self._fan(zone, picks, scene.unplayable) for zone in scene.hand),
        )

    def showdown(self, recap: Recap) -> Tableau:
        sitters = []
        for index in self._order:
            fans = tuple(fan for shown in recap.shown if shown.seat == index for fan in self._turned_up(shown))
            standing = (counter for counter in self._scene.seats[index].counters if counter.kind in _STANDINGS)
            sitters.append(replace(self._sitter(index), fans=fans, figures=tuple(self._figures(standing))))
        fans = tuple(map(self._fan, recap.zones))
        return Tableau(tuple(sitters), self._said(recap.title), fans, track=self._scene.track)

    def _sitter(self, index: int) -> Sitter:
        side = self._scene.seats[index].side
        is_computer = not self._table.seats[index].is_human
        return Sitter(self._names[index], index if side is None else side, is_computer=is_computer)

    def _playing(self, index: int, played: OpenCard | None) -> Sitter:
        scene, seat, away = self._scene, self._scene.seats[index], absence(self._table, index)
        is_live, is_held_below = not self._table.ending, index == scene.reader and bool(scene.hand)
        zones = [zone for zone in seat.zones if not (is_held_below and zone.kind == "hand")]
        return replace(
            self._sitter(index),
            figures=tuple(self._figures(seat.counters)),
            badges=tuple(filter(None, (*map(self._said, seat.badges), away))),
            held=sum(zone.hidden for zone in zones if zone.kind == "hand" and not zone.cards),
            fans=tuple(self._fan(zone) for zone in zones if zone.cards),
            played=played,
            button=scene.dealer_word if is_live and index == scene.dealer else "",
            is_acting=is_live and index in scene.acting,
            is_faded=seat.is_out or bool(away),
        )

    def _fan(self, zone: Zone, picks: Cards = (), dimmed: Cards = ()) -> Fan:
        marks = {mark.card: mark.kind for mark in zone.marks}

        def opened(card: Card) -> OpenCard:
            return OpenCard(card, "picked" if card in picks else marks.get(card, ""), card in dimmed)

        label, caption = self._said(zone.label), self._said(zone.caption)
        return Fan(zone.kind, tuple(map(opened, zone.cards)), zone.hidden, label, caption, zone.is_active)

    def _turned_up(self, shown: Shown) -> list[Fan]:
        """Its groups are melds, and the last bears the caption of them all."""
        if not shown.groups:
            return [replace(self._fan(Zone("hand", shown.cards, caption=shown.caption)), verdict=shown.mark)]
        *fans, last = (
            self._fan(Zone("meld", group.cards, label=group.label, marks=group.marks)) for group in shown.groups
        )
        return [*fans, replace(last, caption=self._said(shown.caption), verdict=shown.mark)]

    def _figures(self, counters: Iterable[Counter]) -> Iterator[Figure]:
        """Tricks and a bid become one figure: 2/4."""
        counters = list(counters)
        bid = next((each for each in counters if each.kind == "bid"), None)
        tricks = next((each for each in counters if each.kind == "tricks"), None)
        for counter in counters:
            if tricks and counter is bid:
                continue
            if not counter.label:
                # A game written in lines may have Markdown here, and then only its figure is drawn.
                is_marked_up = _MARKDOWN.search(counter.text)
                yield Figure(counter.kind, self._value(counter.value if is_marked_up else counter.text))
                continue
            limit = bid.value if bid and counter is tricks else counter.limit
            yield Figure(counter.kind, self._value(counter.value), self._said(counter.label), self._value(limit))

    def _value(self, value: int | str | None) -> str:
        return str(value).replace("-", "−") if isinstance(value, int) else self._said(value or "")

    def _said(self, text: str) -> str:
        return voiced(text, self._voice) if text else ""


def _brief(zone: Zone) -> Zone:
    """The last trick has room only for its taker's name."""
    if zone.kind != "last trick":
        return zone
    takers = (zone.by[zone.cards.index(mark.card)] for mark in zone.marks if mark.kind == "best")
    return replace(zone, caption=next(map(who, takers), ""))
