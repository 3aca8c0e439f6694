"""How a sound player plays Ranter: the whole of `normal`, and what `hard` expects of everyone else."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.cards import KING
from rules.ranter.play import RanterEvent

SLIP = 0.01  # the chance of a plainly wrong move
_LIMIT_BY_RIVALS = (7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 3, 3, 3, 2)
_RIVALS_PER_SUSPECT = 4


class Habit(NamedTuple):
    """One player's way of deciding whether to change their card, by a swap or a draw."""

    limit: int  # the highest rank they change
    limit_if_handed: int  # the same, when a swap has left them no better off
    safe_above: int  # the lowest rank that has been cried
    doubt: float  # the chance of going the other way on a rank next to the limit

    def highest_changed(self, handed: bool) -> int:
        return min(self.limit_if_handed if handed else self.limit, self.safe_above)

    def change_chance(self, rank: int, handed: bool) -> float:
        if rank > self.safe_above:
            return SLIP
        limit = self.limit_if_handed if handed else self.limit
        if rank <= limit:
            return 1 - max(SLIP, self.doubt ** (limit - rank + 1))
        return max(SLIP, self.doubt ** (rank - limit))


def habit_at(place: int, players: int, events: Sequence[RanterEvent]) -> Habit:
    """For the player at `place` in the playing order, after `events`."""
    safe_above = min((event.cry for event in events if event.cry), default=KING)
    if players == 2:
        # Best play is known here, and a dealer who has been swapped with knows both cards.
        return Habit(9 if place else 7, KING - 1, safe_above, doubt=0.08)
    # Someone is probably stuck with a low card if their swap was blocked or left the neighbour content.
    suspects = sum(event.kind == "blocked" for event in events) + sum(
        (first.kind, second.kind) == ("swapped", "stood") for first, second in pairwise(events)
    )
    rivals = players - 1 - place + place // 2 + _RIVALS_PER_SUSPECT * suspects
    limit = _LIMIT_BY_RIVALS[min(rivals, len(_LIMIT_BY_RIVALS) - 1)]
    return Habit(limit, limit, safe_above, doubt=0.35)
