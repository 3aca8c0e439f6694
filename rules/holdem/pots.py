"""The main pot and the side pots, and who is paid what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.holdem.betting import Betting


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # who can win it or, once it is awarded, who did; from the dealer's left


def pots_of(betting: Betting) -> tuple[Pot, ...]:
    """The main pot first. Each all in that others have passed closes one."""
    paid, pots, floor = betting.paid, [], 0
    for cap in sorted({max(paid), *(paid[seat] for seat in betting.live if not betting.stacks[seat])}):
        seats = tuple(seat for seat in betting.live if betting.stacks[seat] or paid[seat] >= cap)
        pots.append(Pot(sum(min(each, cap) - floor for each in paid if each > floor), seats))
        floor = cap
    return tuple(pots)


def awarded(pots: Sequence[Pot], powers: Mapping[int, int]) -> tuple[Pot, ...]:
    def winners(pot: Pot) -> tuple[int, ...]:
        best = max(powers[seat] for seat in pot.seats)
        return tuple(seat for seat in pot.seats if powers[seat] == best)

    return tuple(Pot(pot.chips, winners(pot)) for pot in pots)


def paid_out(stacks: Sequence[int], pots: Sequence[Pot]) -> tuple[int, ...]:
    chips = list(stacks)
    for pot in pots:
        share, odd = divmod(pot.chips, len(pot.seats))
        chips[pot.seats[0]] += odd
        for seat in pot.seats:
            chips[seat] += share
    return tuple(chips)
