"""Taking a trick and avoiding one where there are trumps: the rules of thumb by which imagined deals are played."""

from rules.kit.search.bits import (
    Flags,
    Ints,
    beaten_by,
    first,
    highest,
    highest_rank,
    lowest,
    lowest_rank,
    only,
    shortest_suit,
)
from rules.kit.search.deals import Deals


def masters(deals: Deals, hand: Ints) -> Ints:
    """Its cards that no unseen card of their suit beats."""
    return hand & ~beaten_by(deals.live & ~hand)


def lead_to_win(deals: Deals, hand: Ints, cards: Ints, rivals: range, draws_trumps: Flags | bool) -> Ints:
    """`cards` are those that may be led. `rivals` are counted in steps to the left."""
    top, are_trumps_out = masters(deals, hand) & cards, deals.live & ~hand & deals.trumps != 0
    trumped = only(False, hand)
    for step in rivals:
        lacks = deals.of(deals.lacks, deals.seat(step))
        trumped |= only(lacks & deals.trumps == 0, lacks)
    trumps, plain = cards & deals.trumps, cards & ~deals.trumps
    safe, draws = plain & ~only(are_trumps_out, trumped), are_trumps_out & draws_trumps
    return first(
        only(draws, first(highest(top & trumps), only(trumps & trumps - 1 != 0, lowest(trumps)))),
        highest_rank(top & safe),
        lowest(shortest_suit(first(safe, plain))),
        highest(top),
        lowest(trumps),
    )


def lead_to_lose(deals: Deals, hand: Ints, cards: Ints) -> Ints:
    beatable = cards & beaten_by(deals.live & ~hand)
    return lowest_rank(first(beatable & ~deals.trumps, beatable, cards & ~deals.trumps, cards))


def follow_to_win(
    deals: Deals, hand: Ints, is_partners: Flags | bool, is_last: Flags | bool, plays_low: Flags | bool
) -> Ints:
    """With `plays_low`, it leaves a trick that it can't be sure of to a partner who is still to play."""
    suit, out = hand & deals.led, deals.live & ~hand & deals.led
    cards = first(suit, hand)
    winners, sure = cards & deals.beating(), ~beaten_by(out)
    is_safe = is_partners & (is_last | (deals.top & sure != 0))
    attempt = first(
        lowest(first(only(is_last | (suit == 0), winners), winners & sure)), only(plays_low ^ True, highest(winners))
    )
    return first(only(is_safe ^ True, attempt), lowest_rank(first(cards & ~deals.trumps, cards)))


def follow_to_lose(deals: Deals, hand: Ints) -> Ints:
    cards = first(hand & deals.led, hand)
    losers = cards & ~deals.beating()
    forced = lowest(cards) if deals.behind else highest(cards)
    return first(highest(losers & deals.trumps), highest_rank(losers), forced)
