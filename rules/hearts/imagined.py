"""How imagined players of Hearts pass and play: the rules of thumb, simplified to run on many deals at once."""

import numpy as np

from rules.hearts import position
from rules.hearts.habits import taking_chance
from rules.hearts.position import HEARTS, LEADING, LOW_SPADES, OPENER, PENALTIES, QUEEN, SPADES
from rules.hearts.tricks import TRICKS
from rules.kit.search.bits import (
    SUITS,
    WIDTH,
    Flags,
    Ints,
    beaten_by,
    count,
    first,
    highest,
    lowest,
    lowest_rank,
    only,
)
from rules.kit.search.deals import Deals

SHOOTS = 1  # the aim of a seat that tries for the moon
_ALARM = 4  # hearts that make a threat of the only seat to have scored
_TELLING_TRICKS = 2  # after which a try for the moon is noticed, since one that needs careless rivals is a poor bet
_PLENTY = 8  # cards of a suit in the other hands, for all three to be likely to follow
_BY_SUIT = np.array(SUITS)[:, None]
_HIGH_SPADES = SPADES & -2 * QUEEN
_CARD_BITS = 4 * WIDTH
# In hundredths, by how many lower and higher cards of the suit are out.
_TAKING = np.array(
    [
        [
            round(100 * taking_chance(1 << lower, (2 << lower + higher) - 1 ^ 1 << lower, LEADING))
            for higher in range(WIDTH + 1)
        ]
        for lower in range(WIDTH + 1)
    ]
)


def card_to_pass(hands: Ints, aims: Ints, jack: int) -> Ints:
    is_exposed = count(hands & LOW_SPADES) < 4
    return first(
        only(aims == SHOOTS, lowest_rank(hands)),
        highest(only(is_exposed, hands & (QUEEN | _HIGH_SPADES))),
        _worst(hands & ~SPADES & ~jack, position.ALL ^ hands),
        highest(hands),
    )


def card_to_play(deals: Deals, hand: Ints, jack: int, breakers: int, viewer: int) -> Ints:
    out, is_first = deals.live & ~hand, deals.tricks_left == TRICKS
    scored = PENALTIES & ~(deals.live | deals.pile if deals.place else deals.live)
    has_all = deals.won & PENALTIES == scored
    shoots = deals.of(has_all & (deals.aims == SHOOTS), deals.turn)
    if not deals.place:
        cards = first(hand & OPENER, only(deals.live & breakers == breakers, hand & ~HEARTS), hand)
        card = _lead(deals, cards, out, jack)
        if (some := shoots.nonzero()[0]).size:
            card[some] = _lead_for_moon(cards[some], out[some])
        return card
    cards = first(hand & deals.led, hand & ~PENALTIES, hand) if is_first else first(hand & deals.led, hand)
    card = _follow(deals, cards & deals.led, out, jack)
    void = (card == 0).nonzero()[0]
    card[void] = _discard(cards[void], out[void], jack)
    is_alarming = count(scored & HEARTS) >= _ALARM
    is_shooting = (deals.aims == SHOOTS) & ((scored != 0) | (deals.taken >= _TELLING_TRICKS))
    # The viewer counts on nobody else to stop a moon early, nor on getting away with its own.
    is_shooting &= (deals.turn == viewer) | (np.arange(deals.size)[:, None] == viewer)
    threats = has_all & (is_alarming | is_shooting)
    if (some := (threats.any(axis=0) & ~deals.of(threats, deals.turn)).nonzero()[0]).size:
        card[some] = first(_defend(deals.picked(some), cards[some], threats.take(some, axis=1)), card[some])
    if (some := shoots.nonzero()[0]).size:
        card[some] = _follow_for_moon(deals, cards[some], some)
    return card


def _lead(deals: Deals, cards: Ints, out: Ints, jack: int) -> Ints:
    held, others = cards & ~jack & ~QUEEN & _BY_SUIT, out & _BY_SUIT
    low, outstanding = lowest(held), count(others)
    lower = count(others & low - 1)
    lacking = np.bitwise_or.reduce(deals.lacks) & _BY_SUIT != 0
    is_followed = (outstanding >= _PLENTY) & ~lacking
    risk = _TAKING.take(lower * (WIDTH + 1) + outstanding - lower, mode="clip")
    merits = 400 - only(~is_followed, 2 * risk) - risk // 2 - 12 * count(held)
    merits[3] -= 20 + risk[3]
    is_queen_out = out & QUEEN != 0
    hunts = is_queen_out & (held[2] < QUEEN)
    merits[2] += only(hunts, 150) - only((cards & QUEEN != 0) | (is_queen_out & ~hunts), 70)
    merits[2] -= only(is_queen_out & (low[2] > QUEEN), 150)
    low[:2] = first(only(is_followed[:2], highest(held[:2])), low[:2])
    best = _best(np.maximum(merits, 1), low)
    return first(cards & jack & ~beaten_by(out), best, lowest(cards)) if jack else first(best, cards)


def _follow(deals: Deals, held: Ints, out: Ints, jack: int) -> Ints:
    cards = held & ~QUEEN & ~jack
    under, best = cards & deals.top - 1, highest(cards)
    has_points = deals.pile & PENALTIES != 0
    if deals.behind:
        lacking = np.bitwise_or.reduce(deals.lacks) & deals.led
        is_safe = (count(out & deals.led) >= _PLENTY - deals.place) & (lacking == 0) & (deals.led & HEARTS == 0)
        bold = only(is_safe | (deals.tricks_left == TRICKS), highest(cards & ~only(out & QUEEN != 0, _HIGH_SPADES)))
        forced = lowest(cards)
    else:
        bold = forced = best
    card = first(held & QUEEN & deals.top - 1, only(~has_points, bold), highest(under), forced, held)
    if jack:
        wins_jack = held & jack & deals.beating()
        wins_jack = wins_jack & ~beaten_by(out) if deals.behind else wins_jack
        return first(wins_jack, only((deals.pile & jack != 0) & (best > deals.top), best), card)
    return card


def _discard(cards: Ints, out: Ints, jack: int) -> Ints:
    spare = first(cards & ~jack, cards)
    return first(cards & QUEEN, highest(only(out & QUEEN != 0, cards & _HIGH_SPADES)), _worst(spare, out))


def _defend(deals: Deals, cards: Ints, threats: Flags) -> Ints:
    """Against a moon: see that a point goes to somebody else, and until then keep the high cards. 0 leaves it open."""
    is_open = deals.of(threats, deals.taker)
    for step in range(deals.behind):
        is_open |= deals.of(threats, deals.seat(step + 1))
    spare = cards & ~QUEEN
    stopper = only((deals.pile & PENALTIES != 0) | bool(deals.behind), highest(spare & deals.beating()))
    gift = first(cards & QUEEN, lowest(cards & HEARTS)) & ~deals.led
    return first(only(is_open, first(stopper, lowest_rank(first(cards & ~PENALTIES, spare)))), gift)


def _worst(cards: Ints, out: Ints) -> Ints:
    """The top of the suit that is most likely to take tricks."""
    held, others = cards & _BY_SUIT, out & _BY_SUIT
    top = highest(held)
    height, exposure = np.bitwise_count(others & top - 1), np.bitwise_count(others & lowest(held) - 1)
    burdens = (height + 2 * exposure) * np.float32(100) / (np.bitwise_count(others) + np.float32(1))
    burdens[3] *= 1.5
    return _best((burdens + np.float32(90) / (np.bitwise_count(held) + np.float32(0.5))).astype(np.int64), top)


def _lead_for_moon(cards: Ints, out: Ints) -> Ints:
    top = highest(cards & _BY_SUIT)
    merits = 2 * (WIDTH - count(out & _BY_SUIT & -top))
    merits[3] -= 1
    return _best(merits + 2, top)


def _follow_for_moon(deals: Deals, cards: Ints, some: Ints) -> Ints:
    is_wanted = (deals.pile[some] & PENALTIES != 0) | bool(deals.behind and deals.tricks_left < TRICKS)
    return first(only(is_wanted, highest(cards & deals.beating()[some])), lowest_rank(first(cards & ~PENALTIES, cards)))


def _best(merits: Ints, cards: Ints) -> Ints:
    """Of a card or none from each suit, the one of most merit, which is from 0 to 2,000."""
    best: Ints = only(cards != 0, merits << _CARD_BITS | cards).max(axis=0) & position.ALL
    return best
