"""The betting of one deal. All of it is public."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from rules.state import put

BOARD_SIZES = (0, 3, 4, 5)  # by street
RIVER = 3
_FIRST_BIG_BLIND, _DEALS_A_LEVEL = 4, 5


class Action(NamedTuple):
    seat: int
    verb: str  # of a move, or "blind"
    street: int
    to: int  # all that the seat has now put in on this street
    owed: int = 0  # before it, like `pot` and `highest`
    pot: int = 0
    highest: int = 0
    is_all_in: bool = False


def big_blind(number: int) -> int:
    return _FIRST_BIG_BLIND << (number - 1) // _DEALS_A_LEVEL


@dataclass(frozen=True, kw_only=True)
class Betting:
    blind: int  # the big one
    live: tuple[int, ...]  # dealt in and not folded, from the dealer's left
    stacks: tuple[int, ...]  # not yet put in
    paid: tuple[int, ...]  # in the whole deal
    bets: tuple[int, ...]  # the part of that which was put in on this street
    least_raise: int
    street: int = 0
    waiting: tuple[int, ...] = ()  # still to speak on this street, in turn
    spoken: tuple[int, ...] = ()  # since the last full raise
    actions: tuple[Action, ...] = ()

    @classmethod
    def with_blinds(cls, chips: tuple[int, ...], order: tuple[int, ...], blind: int) -> Self:
        nothing = (0,) * len(chips)
        betting = cls(blind=blind, live=order, stacks=chips, paid=nothing, bets=nothing, least_raise=blind)
        small, big = order[::-1] if len(order) == 2 else order[:2]
        for seat, due in ((small, blind // 2), (big, blind)):
            betting = betting._noted(seat, "blind", min(due, chips[seat]))
        return replace(betting, waiting=(*betting._after(big), big))

    @property
    def pot(self) -> int:
        return sum(self.paid)

    @property
    def highest(self) -> int:
        return max(self.bets)

    @property
    def raisers(self) -> tuple[int, ...]:
        """On this street, once for each raise."""
        return tuple(each.seat for each in self.actions if each.verb == "raise" and each.street == self.street)

    @property
    def speaker(self) -> int | None:
        """Who is to act, or None if this street's betting is over."""
        return next((seat for seat in self.waiting if self._has_a_choice(seat)), None)

    def rivals(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.live if other != seat)

    def owed(self, seat: int) -> int:
        """What a call would cost."""
        return min(self.highest - self.bets[seat], self.stacks[seat])

    def all_in(self, seat: int) -> int:
        return self.bets[seat] + self.stacks[seat]

    def raises(self, seat: int) -> range:
        """The amounts that the seat may raise to."""
        highest, most = self.highest, self.all_in(seat)
        if seat in self.spoken or min(most, max(map(self.all_in, self.rivals(seat)))) <= highest:
            return range(0)
        return range(min(highest + self.least_raise, most), most + 1)

    def raise_of(self, seat: int, share: float) -> int:
        """The legal raise that is nearest to this share of the pot, as it would stand after a call."""
        allowed, wanted = self.raises(seat), self.highest + int(share * (self.pot + self.owed(seat)))
        return min(max(wanted, allowed[0]), allowed[-1])

    def after(self, seat: int, move: str) -> Self:
        verb, _, amount = move.partition(":")
        if verb == "raise":
            by, raised = int(amount) - self.highest, self._noted(seat, verb, int(amount))
            spoken = (seat,) if by >= self.least_raise else (*self.spoken, seat)
            return replace(raised, waiting=self._after(seat), spoken=spoken, least_raise=max(by, self.least_raise))
        return replace(
            self._noted(seat, verb, self.bets[seat] + (self.owed(seat) if verb == "call" else 0)),
            live=self.rivals(seat) if verb == "fold" else self.live,
            waiting=tuple(other for other in self.waiting if other != seat),
            spoken=(*self.spoken, seat),
        )

    def next_street(self) -> Self:
        nothing = (0,) * len(self.bets)
        return replace(self, street=self.street + 1, bets=nothing, least_raise=self.blind, waiting=self.live, spoken=())

    def closed(self) -> Self:
        """With whatever nobody matched given back."""
        *_, matched, most = sorted(self.paid)
        seat = self.paid.index(most)
        stacks = put(self.stacks, seat, self.stacks[seat] + most - matched)
        return replace(self, stacks=stacks, paid=put(self.paid, seat, matched))

    def _after(self, seat: int) -> tuple[int, ...]:
        place = self.live.index(seat)
        return self.live[place + 1 :] + self.live[:place]

    def _has_a_choice(self, seat: int) -> bool:
        return bool(self.stacks[seat] and (self.owed(seat) or any(self.stacks[other] for other in self.rivals(seat))))

    def _noted(self, seat: int, verb: str, to: int) -> Self:
        more = to - self.bets[seat]
        left = self.stacks[seat] - more
        action = Action(seat, verb, self.street, to, self.owed(seat), self.pot, self.highest, not left)
        return replace(
            self,
            stacks=put(self.stacks, seat, left),
            paid=put(self.paid, seat, self.paid[seat] + more),
            bets=put(self.bets, seat, to),
            actions=(*self.actions, action),
        )
