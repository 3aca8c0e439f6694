"""What the picture of a scene shows, as text: a compact grid, or sentences for a screen reader."""

from collections.abc import Iterable, Iterator

from bot.chat.screens.voice import ChatVoice, side_label
from rules.cards import Cards, name
from rules.phrases import card_names, small, who_has_what
from rules.scene import Counter, Scene, Zone
from rules.text import joined, labelled, layout, listed, series, tr, trn
from rules.voice import voiced, who

MOST_SEAT_LINES = 8  # at a larger table, two seats share a line
MOST_LARGE_CARDS = 5


def grid_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    """The seats, what lies on the table, and the reader's own cards last."""
    return [
        *all_voiced(_seat_rows(scene), voice.plain()),
        *all_voiced([*centre_lines(scene), *own_lines(scene)], voice),
    ]


def centre_lines(scene: Scene) -> list[str]:
    totals = [layout("## {}", counter.text) for counter in scene.counters if counter.kind == "total"]
    others = joined(" · ", (counter.text for counter in scene.counters if counter.kind != "total"))
    return [*totals, *map(_zone, scene.zones), others]


def sentence_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    """The seats in the order of play, from the one after the reader's."""
    size, lines = len(scene.seats), []
    for step in range(1, size + 1):
        index = ((scene.reader or 0) + step * scene.direction) % size
        seat = scene.seats[index]
        side = "" if seat.side is None else side_label(seat.side)
        role = scene.dealer_word if index == scene.dealer else ""
        facts = series((side, *(each.text for each in seat.counters), *map(_spoken, seat.zones), *seat.badges, role))
        lines.append(labelled(who(index), facts) if facts else who(index))
    lines += [*map(_spoken, scene.zones), *(counter.text for counter in scene.counters)]
    if _is_grouped(scene):
        lines += map(_spoken, scene.hand)
    elif cards := held(scene):
        lines += [_holding(len(cards), _one_by_one(cards)), scene.hand[0].caption]
    return all_voiced([*lines, _marks(scene)], voice.plain())


def held(scene: Scene) -> Cards:
    return tuple(card for zone in scene.hand for card in zone.cards)


def all_voiced(lines: Iterable[str], voice: ChatVoice) -> list[str]:
    return [voiced(line, voice) for line in lines if line]


def _seat_rows(scene: Scene) -> Iterator[str]:
    """Partners stand together, under their side's score."""
    for side in dict.fromkeys(seat.side for seat in scene.seats):
        together = [index for index, seat in enumerate(scene.seats) if seat.side == side]
        if side is not None:
            shared = (_figure(counter) for counter in scene.seats[together[0]].counters if counter.is_shared)
            yield joined(" · ", (layout("**{}**", side_label(side)), *shared))
        cells, width = [_cell(scene, index) for index in together], 1 if len(together) <= MOST_SEAT_LINES else 2
        yield from (joined(" ", cells[start : start + width]) for start in range(0, len(cells), width))


def _cell(scene: Scene, index: int) -> str:
    seat = scene.seats[index]
    marked = layout("{} {}", "▶️" if index in scene.acting else "▫️", who(index))
    own = (_figure(counter) for counter in seat.counters if seat.side is None or not counter.is_shared)
    role = layout("*{}*", scene.dealer_word) if scene.acting and index == scene.dealer else ""
    return joined(" · ", (marked, *own, *map(_zone, seat.zones), *seat.badges, role))


def _figure(counter: Counter) -> str:
    return f"❤️ {counter.value}" if counter.kind == "lives" else counter.text


def _zone(zone: Zone) -> str:
    if not zone.cards:
        return zone.caption
    is_trick = zone.kind in ("trick", "last trick")
    cards = who_has_what(zip(zone.by, map(name, zone.cards), strict=True)) if is_trick else card_names(zone.cards)
    line = joined(" → ", (labelled(zone.label, cards) if zone.label else cards, zone.caption))
    if zone.kind == "aside":
        return small(line)
    return layout("**{}**", line) if zone.is_active else line


def _spoken(zone: Zone) -> str:
    if not zone.cards:
        return zone.caption
    if zone.kind in ("trick", "last trick"):
        plays = zip(zone.by, zone.cards, strict=True)
        cards = joined(" ", (tr("{name} played {card}.", name=who(seat), card=name(card)) for seat, card in plays))
    else:
        cards = layout("{}.", _one_by_one(zone.cards))
    line = joined(" ", (labelled(zone.label, cards) if zone.label else cards, zone.caption))
    # Translators: of a player's several hands, the one that they are playing now.
    return labelled(tr("In play"), line) if zone.is_active else line


def _one_by_one(cards: Cards) -> str:
    return listed([*map(name, cards)])


def _is_grouped(scene: Scene) -> bool:
    """Into melds or split hands, and not merely by suit."""
    return len(scene.hand) > 1 and any(zone.label or zone.caption for zone in scene.hand)


def own_lines(scene: Scene) -> Iterator[str]:
    groups, count = [card_names(zone.cards) for zone in scene.hand], len(held(scene))
    if _is_grouped(scene):
        yield from map(_zone, scene.hand)
    elif count > MOST_LARGE_CARDS:
        yield _holding(count, joined(" · ", groups))
    elif count:
        yield layout("## {}", joined(" ", groups))
    yield small(_marks(scene))


def _marks(scene: Scene) -> str:
    return series(labelled(name(mark.card), mark.label) for zone in scene.hand for mark in zone.marks if mark.label)


def _holding(count: int, cards: str) -> str:
    return trn("You hold {count} card: **{cards}**", "You hold {count} cards: **{cards}**", count, cards=cards)
