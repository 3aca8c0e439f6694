"""Rules of thumb for Hearts: `normal` plays by them, and `hard` imagines that everyone does.

A card is weighed as the relief of being rid of it, less the risk of taking the trick with it, both roughly in points.
The weights are rounded from a fit in self-play. Each function sees one hand and the public position, and no more.
"""

from functools import cache, lru_cache
from math import comb

from rules.hearts.position import (
    DIAMONDS,
    HEARTS,
    LEADING,
    LOW_SPADES,
    QUEEN,
    SUITS,
    Position,
    each,
    highest,
    lowest,
    points,
    suit_of,
)

_HUNTING = 3.5  # the worth of a spade lead that may force out the queen
_JACK_KEPT = 1.0  # the worth of keeping J♦ at the pass, where it counts
_COST_OF_THE_LEAD = 0.4
_REMEMBERED = 4096  # holdings of a suit, which recur throughout one search


def card_to_pass(position: Position, hand: int) -> int:
    return _most_wanted_gone(hand & ~position.jack, position.live ^ hand)


def relief_of_pass(position: Position, hand: int, cards: int) -> float:
    relief = 0.0
    for card in reversed(each(cards)):
        suit = suit_of(card)
        relief += -_JACK_KEPT if card == position.jack else _relief(card, hand & suit, suit & ~hand)
        hand ^= card
    return relief


def card_to_play(position: Position, hand: int) -> int:
    cards = position.playable(hand)
    if not cards & (cards - 1):
        return cards
    if position.behind == LEADING:
        return _lead(position, cards, position.live ^ hand)
    if cards & position.suit:
        return _follow(position, cards, position.live ^ hand)
    return _discard(position, cards, position.live ^ hand)


def _lead(position: Position, cards: int, out: int) -> int:
    """`out` is what the other three hold between them."""
    lacking, queen, jack = position.lacking(), out & QUEEN, position.jack
    if cards & jack > out & DIAMONDS:
        return jack
    cards &= ~jack
    return max([_lead_of_suit(held, out & suit, queen, lacking & suit) for suit in SUITS if (held := cards & suit)])[1]


@lru_cache(_REMEMBERED)
def _lead_of_suit(held: int, others: int, queen: int, lacking: int) -> tuple[float, int]:
    """The merit of the best lead from one suit, and the card."""
    discards = _discards(LEADING, others, queen, lacking)
    if held == QUEEN:
        return -_risk(QUEEN, others, LEADING, points(QUEEN)), QUEEN
    hunt = _HUNTING if others & QUEEN and held < QUEEN else 0.0
    return max(
        (hunt + _relief(card, held, others) - _risk(card, others, LEADING, points(card) + discards), card)
        for card in {lowest(held & ~QUEEN), highest(held & LOW_SPADES or held & ~QUEEN)}
    )


def _follow(position: Position, held: int, out: int) -> int:
    top, jack, behind, others = position.top, position.jack, position.behind, out & position.suit
    if held & QUEEN and top > QUEEN:
        return QUEEN
    if held & jack > top and (not behind or jack > others):
        return jack
    cards = held & ~(QUEEN | jack)
    under = cards & (top - 1)
    over = cards ^ under
    if position.threat == position.taker and position.pile & HEARTS and not position.pile & QUEEN:
        # Stop the moon now, or keep the cards that may stop it later.
        return highest(over) if over else lowest(under)
    if not over:
        return highest(under)
    bold = highest((behind and others & QUEEN and over & LOW_SPADES) or over)
    meek = highest(under) if under else lowest(over)
    if meek == bold or not (under or behind):
        return bold
    pot: float = points(position.pile | bold, jack)
    if behind and not position.is_first_trick:
        pot += _discards(behind, others, out & QUEEN, position.lacking() & position.suit)
    gain = _relief(bold, held, others) - _relief(meek, held, others)
    added_risk = _risk(bold, others, behind, pot) - (0.0 if under else _risk(meek, others, behind, pot))
    return bold if gain > added_risk else meek


def _discard(position: Position, cards: int, out: int) -> int:
    if cards & QUEEN:
        return QUEEN
    cards &= ~position.jack
    if position.threat not in (None, position.turn) and cards & HEARTS:
        # Keep high hearts to stop the moon with, and give a low one to anybody else.
        if position.taker != position.threat:
            return lowest(cards & HEARTS)
        cards = cards & ~HEARTS or lowest(cards)
    return _most_wanted_gone(cards, out)


def _most_wanted_gone(cards: int, out: int) -> int:
    return max([_worst_of_suit(held, out & suit) for suit in SUITS if (held := cards & suit)])[1]


@lru_cache(_REMEMBERED)
def _worst_of_suit(held: int, others: int) -> tuple[float, int]:
    card = held & QUEEN or highest(held)
    return _relief(card, held, others), card


def _relief(card: int, held: int, others: int) -> float:
    """High cards are a burden, the more so with no low card beside them, and a short suit is worth emptying.

    `held` and `others` are the cards of its suit, in this hand and in the other three.
    """
    rivals = others.bit_count() + 0.5
    height = (others & (card - 1)).bit_count() / rivals
    if (held | others) & QUEEN:
        guards = (held & LOW_SPADES).bit_count()
        if card == QUEEN:
            return 5.0 - 0.6 * guards
        if card > QUEEN:
            return 5.8 / (guards + 1) if others & QUEEN else 0.0
        return 1.3 * height - (1.1 / guards if held >= QUEEN else 0.0)
    exposure, length = (others & (lowest(held) - 1)).bit_count() / rivals, held.bit_count()
    if card & HEARTS:
        return height * (1.1 + 3.3 * exposure) + 1.7 / length
    return height * (1.3 * exposure + 2.2 / length) + 1.3 / length


def _risk(card: int, others: int, behind: int, pot: float) -> float:
    """The chance that a card which tops the trick so far will take it, times what the trick may then hold."""
    if card & HEARTS:
        pot += 0.8 * behind
    elif card > QUEEN and others & QUEEN:
        pot += 5.5 * behind
    return taking_chance(card, others, behind) * (pot + _COST_OF_THE_LEAD)


def taking_chance(card: int, others: int, behind: int) -> float:
    """That a card stays on top, if those behind play under it whenever they can."""
    return _holding_chance(behind, (others & (card - 1)).bit_count(), (others & -card).bit_count())


def _discards(behind: int, others: int, queen: int, lacking: int) -> float:
    """The points to expect from those still to play who can't follow suit. `queen` is set if another holds it."""
    chance = 1.0 if lacking else 1 - (1 - (2 / 3) ** others.bit_count()) ** behind
    return chance * (15.0 if queen & ~others else 2.7)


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
