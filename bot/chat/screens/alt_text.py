"""What a picture of a table shows, in words. Cards come first, so that only standings are lost if it runs too long."""

from collections.abc import Iterable, Iterator

from bot.chat.screens.outcome import absence
from bot.chat.screens.voice import ChatVoice, plain_names
from bot.tables.views import TableView
from rules.cards import Cards, name
from rules.phrases import card_names
from rules.scene import Recap, Scene, Zone
from rules.text import joined, labelled, layout, listed, noted, series, tr, trn
from rules.voice import voiced, who

_ROOM_FOR_NAMES = 240  # characters, shared among the seats


def of_deal(table: TableView, scene: Scene, picks: Cards, recap: Recap | None) -> str:
    held = joined(" ", (_zone(zone) for zone in scene.hand))
    open_seats = ((index, series(map(_zone, seat.zones))) for index, seat in enumerate(scene.seats))
    parts = [
        table.game.title,
        *map(_zone, scene.zones),
        *(counter.text for counter in scene.counters),
        *(labelled(who(index), cards) for index, cards in open_seats if cards and not (held and index == scene.reader)),
        held and labelled(tr("Your hand"), held),
        picks and labelled(tr("Picked"), card_names(picks)),
        *(_showdown(recap) if recap else ()),
        scene.acting and not table.ending and tr("To play: {names}", names=listed([*map(who, scene.acting)])),
        *_standings(table, scene),
    ]
    return _sentences(table, (part for part in parts if isinstance(part, str)))


def of_showdown(table: TableView, scene: Scene, recap: Recap) -> str:
    standings = (labelled(who(index), seat.counters[0].text) for index, seat in enumerate(scene.seats) if seat.counters)
    return _sentences(table, [*_showdown(recap), *standings])


def _showdown(recap: Recap) -> Iterator[str]:
    yield recap.title
    yield from map(_zone, recap.zones)
    for shown in recap.shown:
        groups = (
            noted(card_names(each.cards), each.label) if each.label else card_names(each.cards) for each in shown.groups
        )
        cards = series(groups) or card_names(shown.cards)
        yield labelled(who(shown.seat), noted(cards, shown.caption) if shown.caption else cards)


def _standings(table: TableView, scene: Scene) -> Iterator[str]:
    for index, seat in enumerate(scene.seats):
        dealer = scene.dealer_word if index == scene.dealer and not table.ending else ""
        if said := series((*(counter.text for counter in seat.counters), *seat.badges, dealer, absence(table, index))):
            yield labelled(who(index), said)


def _zone(zone: Zone) -> str:
    if not zone.cards:
        # A board's cards to come are drawn as empty places.
        is_face_down = zone.label and zone.hidden and zone.kind != "board"
        return labelled(zone.label, trn("{count} card", "{count} cards", zone.hidden)) if is_face_down else ""
    cards = card_names(zone.cards)
    if zone.kind in ("trick", "last trick"):
        cards = series(layout("{} {}", who(seat), name(card)) for seat, card in zip(zone.by, zone.cards, strict=True))
    if zone.caption and zone.kind != "last trick":
        cards = noted(cards, zone.caption)
    return labelled(zone.label, cards) if zone.label else cards


def _sentences(table: TableView, parts: Iterable[str]) -> str:
    voice = ChatVoice(plain_names(table.seats, _ROOM_FOR_NAMES // len(table.seats)))
    return voiced(layout("{}.", joined(". ", parts)), voice)
