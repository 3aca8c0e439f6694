"""Tricks as parts of a scene, and in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rules.cards import SUITS, Cards, name
from rules.kit.tricks import Trick, TrickView
from rules.kit.trumps import Trumps
from rules.phrases import card_names, card_played, points_counter, who_has_what
from rules.scene import Mark, News, Recap, Zone, ZoneKind
from rules.text import layout, tr, trc
from rules.voice import who
from rules.wording import signed


def who_played_what(trick: Trick) -> str:
    return who_has_what((seat, name(card)) for seat, card in trick.plays)


def who_took(trick: Trick) -> str:
    return tr("{name} took it.", name=who(trick.taker))


def trick_zones(view: TrickView, each: int, verdict: Callable[[Trick], str] = who_took) -> Iterator[Zone]:
    """The last trick and the present one, while a deal of `each` tricks is being played."""
    if not view.trick or view.turn is None:
        return
    if view.tricks:
        # Translators: the trick that has just been played.
        yield replace(_laid("last trick", view.tricks[-1], tr("Last trick")), caption=verdict(view.tricks[-1]))
    yield _laid("trick", view.trick, tr("Trick {number} of {tricks}", number=len(view.tricks) + 1, tricks=each))


def trick_news(
    tricks: Iterable[Trick], each: int, reader: int | None, verdict: Callable[[Trick], str] = who_took
) -> Iterator[News]:
    """Every card, and who took each finished trick, in a deal of `each` tricks."""
    for number, trick in enumerate(tricks, 1):
        for seat, card in trick.plays:
            yield card_played(seat, card, reader, is_automatic=number == each)
        if trick.is_complete:
            yield News(verdict(trick))


def trick_recap(
    view: TrickView,
    number: int,
    tricks: Sequence[Trick],
    gains: Sequence[int],
    outcome: Iterable[str],
    verdict: Callable[[Trick], str] = who_took,
) -> Recap:
    """Of the finished deal of this number: its last trick, and then the lines of `outcome`."""
    lines, own, retold = list(outcome), [], 0
    if tricks:
        # Translators: the trick that has just been played.
        cards = tr("Last trick: {cards}", cards=who_played_what(tricks[-1]))
        lines.insert(0, layout("{} → {}", cards, verdict(tricks[-1])))
        retold = len(tricks[-1].cards) + 1
    if view.seat is not None:
        gain, total = signed(gains[view.seat]), points_counter(view.scores[view.seat]).text
        own.append(tr("You scored {gain}. Your total: {total}.", gain=gain, total=total))
    return Recap(tr("End of deal {number}", number=number), tuple(lines), own=tuple(own), deal=number, retold=retold)


def trick_situation(view: TrickView) -> str:
    where = {"number": view.number, "trick": len(view.tricks) + 1}
    if view.trick and view.trick.cards:
        return tr("Deal {number}, trick {trick}, after {cards}", **where, cards=card_names(view.trick.cards))
    return tr("Deal {number}, leading to trick {trick}", **where)


def follow_suit(trick: Trick) -> str:
    return tr("Follow suit: {suit}. The highest so far is {card}.", suit=SUITS[trick.suit], card=name(trick.top))


def hand_by_suit(hand: Cards, trumps: Trumps, new: Cards = (), *, says_trumps: bool = False) -> tuple[Zone, ...]:
    """A trump that shows another suit is marked, and with `says_trumps` is called one too."""
    label = trc("said of one card", "trump") if says_trumps else ""
    marks = [Mark(card, "new") for card in new]
    marks += [Mark(card, "trump", label) for card in trumps.top if card[-1] != trumps.suit]
    suits = (tuple(cards) for _, cards in groupby(trumps.in_order(hand), key=trumps.suit_of))
    return tuple(Zone("hand", cards, marks=tuple(mark for mark in marks if mark.card in cards)) for cards in suits)


def _laid(kind: ZoneKind, trick: Trick, label: str) -> Zone:
    marks = (Mark(trick.top, "best"),) if trick.cards else ()
    return Zone(kind, trick.cards, label=label, by=tuple(seat for seat, _ in trick.plays), marks=marks)
