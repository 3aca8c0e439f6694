"""Many imagined deals, all at the same point of the same trick. The last axis of every array is the deal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np

from rules.kit.search.bits import Flags, Ints, only, suit_of

T = TypeVar("T", Ints, Flags)


@dataclass
class Deals:
    trumps: int  # their bits, or 0
    place: int  # how many have played to this trick
    tricks_left: int  # this one included

    # By seat. One that sits out has no cards, and plays 0.
    hands: Ints
    aims: Ints  # what it is playing for, as the game has it: a bid, or whether it made trumps or tries for the moon
    taken: Ints  # tricks
    won: Ints  # their cards
    lacks: Ints  # the suits that it has failed to follow

    live: Ints  # the cards of the pack that have not been played
    turn: Ints
    taker: Ints  # so far
    top: Ints
    led: Ints  # the suit
    pile: Ints

    @classmethod
    def dealt(cls, hands: Ints, aims: Ints, leader: Ints | int, pack: Ints | int, trumps: int, tricks: int) -> Self:
        def each(value: Ints | int) -> Ints:
            return np.full(hands.shape[1], value, dtype=np.int64)

        return cls(
            trumps=trumps,
            place=0,
            tricks_left=tricks,
            hands=hands.copy(),
            aims=np.broadcast_to(aims, hands.shape).astype(np.int64, order="C"),
            taken=np.zeros(hands.shape, np.int64),
            won=np.zeros(hands.shape, np.int64),
            lacks=np.zeros(hands.shape, np.int64),
            live=each(pack),
            turn=each(leader),
            taker=each(leader),
            top=each(0),
            led=each(0),
            pile=each(0),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        arrays: dict[str, Any] = {name: np.hstack([getattr(part, name) for part in parts]) for name in _ARRAYS}
        return replace(parts[0], **arrays)

    def picked(self, indexes: Ints) -> Self:
        """A copy of some of the deals."""
        return replace(self, **{name: getattr(self, name).take(indexes, axis=-1) for name in _ARRAYS})

    def __post_init__(self) -> None:
        self.size: int = self.hands.shape[0]
        self.count: int = self.hands.shape[1]
        self._columns = np.arange(self.count)
        self._round = np.arange(2 * self.size) % self.size

    @property
    def behind(self) -> int:
        """How many seats come after the one on turn."""
        return self.size - 1 - self.place

    def seat(self, steps: int) -> Ints:
        """This many to the left of the seat on turn."""
        return self._round.take(self.turn + steps) if steps else self.turn

    def of(self, by_seat: T, seat: Ints) -> T:
        """In each deal, the value for its own seat."""
        values: T = by_seat.take(seat * self.count + self._columns)
        return values

    def beating(self) -> Ints:
        """Every card that would top the trick."""
        return (self.led | self.trumps) & -2 * self.top

    def play(self, card: Ints) -> None:
        cells = self.turn * self.count + self._columns
        self.hands.ravel()[cells] ^= card
        self.live = self.live ^ card
        if self.place:
            is_better = card & self.beating() != 0
            self.top = np.maximum(self.top, only(is_better, card))
            self.taker = self.taker + only(is_better, self.turn - self.taker)
            self.lacks.ravel()[cells] |= only(card & self.led == 0, self.led)
            self.pile = self.pile | card
        else:
            self.top, self.led, self.pile, self.taker = card, suit_of(card), card, self.turn
        if self.behind:
            self.turn, self.place = self.seat(1), self.place + 1
            return
        cells = self.taker * self.count + self._columns
        self.taken.ravel()[cells] += 1
        self.won.ravel()[cells] |= self.pile
        self.turn, self.place, self.tricks_left = self.taker, 0, self.tricks_left - 1

    def play_out(self, policy: "Policy") -> None:
        while self.tricks_left:
            hand = self.of(self.hands, self.turn)
            self.play(policy(self, hand) if self.tricks_left > 1 else hand)


# The card that the seat on turn plays from its hand. It looks at no other hand, but to see who is sitting out.
Policy: TypeAlias = Callable[[Deals, Ints], Ints]
_ARRAYS = [field.name for field in fields(Deals) if field.type is not int]
