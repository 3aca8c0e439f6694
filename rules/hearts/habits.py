"""Rules of thumb for Hearts: `normal` plays by them.

A card is weighed as the relief of being rid of it, less the risk of taking the trick with it, both roughly in points.
The weights are rounded from a fit in self-play. Each function sees one hand and the public position, and no more.
"""

from functools import cache
from math import comb

from rules.hearts.play import PASSED
from rules.hearts.position import (
    DIAMONDS,
    HEARTS,
    LEADING,
    LOW_SPADES,
    PENALTIES,
    QUEEN,
    SUITS,
    Position,
    bits,
    highest,
    lowest,
    points,
)
from rules.hearts.tricks import TRICKS

_HUNTING = 3.5  # the worth of a spade lead that may force out the queen
_COST_OF_THE_LEAD = 0.4
_WORTH_THE_QUEEN = 5  # hearts that a rival has taken, before stopping their moon is worth 13 points
_STOPPERS = bits(("JH", "QH", "KH", "AH"))
_MIDDLING_HEARTS = bits(("6H", "7H", "8H", "9H", "10H", "JH"))


def card_to_pass(position: Position, hand: int) -> int:
    # The last is a heart that can be beaten, so that the high cards do not hand its taker a moon.
    if hand.bit_count() == TRICKS - PASSED + 1 and hand & _MIDDLING_HEARTS and not hand & QUEEN:
        return highest(hand & _MIDDLING_HEARTS)
    return _most_wanted_gone(hand & ~position.jack, position.live ^ hand)


def card_to_play(position: Position, hand: int) -> int:
    cards = position.playable(hand)
    if not cards & (cards - 1):
        return cards
    if (threat := position.threat) is not None and threat != position.turn:
        return _defend(position, threat, cards, position.live ^ hand)
    if position.behind == LEADING:
        return _lead(position, cards, position.live ^ hand)
    if cards & position.suit:
        return _follow(position, cards, position.live ^ hand)
    return _discard(position, cards, position.live ^ hand)


def gifts_to_a_shooter(position: Position, hand: int) -> int:
    """The cards that would throw away a heart that might stop a moon, or pass up a cheap and certain end to one."""
    if position.behind != LEADING and not hand & position.suit and hand & HEARTS and _is_wary(position):
        return hand & HEARTS if position.threat == position.taker else highest(hand & HEARTS) & _STOPPERS
    cards = hand & position.suit & ~QUEEN
    is_cheap = position.pile & HEARTS and not position.pile & QUEEN
    is_certain = position.threat == position.taker and not position.behind and cards > position.top
    return cards & (position.top - 1) if is_cheap and is_certain else 0


def _defend(position: Position, threat: int, cards: int, out: int) -> int:
    """Against a moon: see that a point goes to somebody else, and until then keep the high cards."""
    if position.behind == LEADING:
        if cards & HEARTS > out & HEARTS:
            return highest(cards & HEARTS)
        return _lead(position, cards & ~HEARTS or cards, out)
    is_open = position.taker == threat or position.is_behind(threat)
    if not cards & position.suit:
        if not is_open and cards & PENALTIES:
            return cards & QUEEN or lowest(cards & HEARTS)
        if position.taker != threat and (cards & HEARTS).bit_count() > 1:
            return lowest(cards & HEARTS)
        plain = cards & ~PENALTIES
        return _least_use(plain & position.lacks[threat] or plain or cards & ~QUEEN, out)
    risks_queen = position.pile & QUEEN or (position.behind and out & position.suit & QUEEN)
    if not is_open or (risks_queen and (position.won[threat] & HEARTS).bit_count() < _WORTH_THE_QUEEN):
        return _follow(position, cards, out)
    best = highest(cards & ~QUEEN)
    return best if best > position.top and (position.pile & PENALTIES or position.behind) else lowest(cards & ~QUEEN)


def _is_wary(position: Position) -> bool:
    """Whether to keep the highest heart, against a moon."""
    return position.suspect not in (None, position.turn)


def _least_use(cards: int, out: int) -> int:
    """The card that most others beat."""
    lows = ((lowest(cards & suit), suit) for suit in SUITS if cards & suit)
    return max(lows, key=lambda low: (out & low[1] & -low[0]).bit_count())[0]


def _lead(position: Position, cards: int, out: int) -> int:
    """`out` is what the other three hold between them."""
    lacking, queen, jack = position.lacking(), out & QUEEN, position.jack
    if cards & jack > out & DIAMONDS:
        return jack
    cards &= ~jack
    return max([_lead_of_suit(held, out & suit, queen, lacking & suit) for suit in SUITS if (held := cards & suit)])[1]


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
    if not over and position.suit == HEARTS and _is_wary(position):
        return highest(under ^ highest(under))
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
    if cards & HEARTS and _is_wary(position):
        cards = cards ^ highest(cards & HEARTS) or cards
    return _most_wanted_gone(cards, out)


def _most_wanted_gone(cards: int, out: int) -> int:
    return max([_worst_of_suit(held, out & suit) for suit in SUITS if (held := cards & suit)])[1]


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
