"""Tricks as parts of a scene, and in words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from rules.cards import Cards, name
from rules.kit.tricks import Trick, TrickView
from rules.kit.trumps import Trumps
from rules.phrases import card_played, who_has_what
from rules.scene import Mark, News, Zone, ZoneKind
from rules.text import tr
from rules.voice import who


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


def hand_by_suit(hand: Cards, trumps: Trumps, new: Cards = ()) -> tuple[Zone, ...]:
    suits = (tuple(cards) for _, cards in groupby(trumps.in_order(hand), key=trumps.suit_of))
    return tuple(
        Zone("hand", cards, marks=tuple(Mark(card, "new") for card in cards if card in new)) for cards in suits
    )


def _laid(kind: ZoneKind, trick: Trick, label: str) -> Zone:
    marks = (Mark(trick.top, "best"),) if trick.cards else ()
    return Zone(kind, trick.cards, label=label, by=tuple(seat for seat, _ in trick.plays), marks=marks)
