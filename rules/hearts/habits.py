"""Rules of thumb for Hearts: `normal` plays by them, and `hard` imagines that everyone does.

A card is weighed as the relief of being rid of it, less the risk of taking the trick with it, both roughly in points.
The weights are rounded from a fit in self-play. Each function sees one hand and the public position, and no more.
"""

from functools import cache
from math import comb

from rules.hearts.position import (
    HEARTS,
    LEADING,
    LOW_SPADES,
    QUEEN,
    SPADES,
    SUITS,
    Position,
    highest,
    lowest,
)
from rules.hearts.tricks import SEATS

_HUNTING = 3.5  # the worth of a spade lead that may force out the queen
_WORST = -1000.0


def card_to_pass(position: Position, hand: int) -> int:
    return _most_wanted_gone(hand & ~position.jack, hand, position.live ^ hand)


def card_to_play(position: Position, hand: int) -> int:
    cards = position.playable(hand)
    if not cards & (cards - 1):
        return cards
    if position.behind == LEADING:
        return _lead(position, cards, hand, position.live ^ hand)
    if cards & position.suit:
        return _follow(position, cards, hand, position.live ^ hand)
    return _discard(position, cards, hand, position.live ^ hand)


def _lead(position: Position, cards: int, hand: int, out: int) -> int:
    """`out` is what the other three hold between them."""
    best, best_merit = 0, _WORST
    for suit in SUITS:
        if not (held := cards & suit):
            continue
        if held & position.jack > out & suit:
            return position.jack
        held = held & ~(QUEEN | position.jack) or held
        is_hunt = suit == SPADES and out & QUEEN and held < QUEEN
        low, high = lowest(held), highest(held & LOW_SPADES or held)
        for card in (low, high) if low != high else (low,):
            merit = _HUNTING if is_hunt else 0.0
            merit += (card != QUEEN and _relief(card, suit, hand, out)) - _risk(position, card, suit, out)
            if merit > best_merit:
                best, best_merit = card, merit
    return best


def _follow(position: Position, cards: int, hand: int, out: int) -> int:
    suit, top, jack = position.suit, position.top, position.jack
    if cards & QUEEN and top > QUEEN:
        return QUEEN
    if cards & jack > top and (not position.behind or jack > out & suit):
        return jack
    cards &= ~(QUEEN | jack)
    under = cards & (top - 1)
    if not (over := cards ^ under):
        return highest(under)
    if position.threat == position.taker and position.pile & HEARTS and not position.pile & QUEEN:
        return highest(over)
    bold = highest((position.behind and out & QUEEN and over & LOW_SPADES) or over)
    if under:
        meek = highest(under)
        meek_merit = _relief(meek, suit, hand, out)
    elif position.behind and (meek := lowest(over)) != bold:
        meek_merit = _relief(meek, suit, hand, out) - _risk(position, meek, suit, out)
    else:
        return bold
    return bold if _relief(bold, suit, hand, out) - _risk(position, bold, suit, out) > meek_merit else meek


def _discard(position: Position, cards: int, hand: int, out: int) -> int:
    if cards & QUEEN:
        return QUEEN
    cards &= ~position.jack
    if position.threat is not None and position.threat != position.turn and cards & HEARTS:
        # Keep high hearts to stop the moon with, and give a low one to anybody else.
        if position.taker != position.threat:
            return lowest(cards & HEARTS)
        cards = cards & ~HEARTS or lowest(cards)
    return _most_wanted_gone(cards, hand, out)


def _most_wanted_gone(cards: int, hand: int, out: int) -> int:
    best, best_relief = 0, _WORST
    for suit in SUITS:
        if held := cards & suit:
            card = held & QUEEN or highest(held)
            if (relief := _relief(card, suit, hand, out)) > best_relief:
                best, best_relief = card, relief
    return best


def _relief(card: int, suit: int, hand: int, out: int) -> float:
    """High cards are a burden, the more so with no low card beside them, and a short suit is worth emptying."""
    held, others = hand & suit, out & suit
    rivals = others.bit_count() + 0.5
    height = (others & (card - 1)).bit_count() / rivals
    if suit == SPADES and (held | others) & QUEEN:
        guards = (held & LOW_SPADES).bit_count()
        if card == QUEEN:
            return 5.0 - 0.6 * guards
        if card > QUEEN:
            return 5.8 / (guards + 1) if others & QUEEN else 0.0
        return 1.3 * height - (1.1 / guards if held >= QUEEN else 0.0)
    exposure, length = (others & (lowest(held) - 1)).bit_count() / rivals, held.bit_count()
    if suit == HEARTS:
        return height * (1.1 + 3.3 * exposure) + 1.7 / length
    return height * (1.3 * exposure + 2.2 / length) + 1.3 / length


def _risk(position: Position, card: int, suit: int, out: int) -> float:
    """The chance that a card which tops the trick so far will take it, times what the trick may then hold."""
    others, behind = out & suit, position.behind
    stake = 0.4 + position.points(position.pile | card)
    if not behind:
        return stake
    if suit == HEARTS:
        stake += 0.8 * behind
    elif card > QUEEN and others & QUEEN:
        stake += 5.5 * behind
    if not position.is_first_trick:
        discarding = _void_chance(behind, others.bit_count())
        for step in range(1, behind + 1):
            if position.lacks[(position.turn + step) % SEATS] & suit:
                discarding = 1.0
        stake += discarding * (15.0 if out & QUEEN and suit != SPADES else 2.7)
    return stake * _holding_chance(behind, (others & (card - 1)).bit_count(), (others & -card).bit_count())


@cache
def _void_chance(players: int, cards: int) -> float:
    """Roughly, that one of some players has none of `cards`, each of which lies in any of three hands."""
    return 1 - (1 - (2 / 3) ** cards) ** players


@cache
def _holding_chance(players: int, lower: int, higher: int) -> float:
    """That none of some players is forced to play higher, by having higher cards and no lower. Inclusion-exclusion."""
    return sum(
        (-1.0) ** (forced + bare)
        * comb(players, forced)
        * comb(forced, bare)
        * (1 - forced / 3) ** lower
        * (1 - bare / 3) ** higher
        for forced in range(players + 1)
        for bare in range(forced + 1)
    )
