"""The chance of ending a deal of Ranter with the lowest card, calculated from what one seat has seen.

With two players it is exact for an opponent who follows `habits`. With more, the hidden cards are treated
as independent, except that each one known to be high leaves one high card fewer in the pack.
"""

from itertools import accumulate
from typing import NamedTuple

from rules.cards import KING, RANK
from rules.ranter.habits import SLIP, habit_at
from rules.ranter.play import HIGHEST_CRY, RanterView

RANKS = range(1, KING + 1)
FLOORS = range(KING + 2)  # lists by floor say how likely some cards are to be of that rank or higher


class Margins(NamedTuple):
    """How far above the seat's card the others must be, for it to count as lowest."""

    earlier: int
    later: int


LAST_OF_TIE = Margins(earlier=0, later=1)
ANY_OF_TIE = Margins(earlier=0, later=0)
OUTRIGHT = Margins(earlier=1, later=1)


class Odds:
    def __init__(self, view: RanterView) -> None:
        self.view = view
        self.place, self.players, self.rank = len(view.events), len(view.order), RANK[view.hand[0]]
        self.habits = [habit_at(place, self.players, view.events[:place]) for place in range(self.players)]
        self.known = _known_ranks(view)
        self.unseen = [0, *(4 - list(self.known.values()).count(rank) for rank in RANKS)]
        self.hidden_earlier = self.place + 1 - len(self.known)
        self.earlier_from = self._earlier_from()

    def if_standing(self, margins: Margins) -> float:
        return self.earlier_from[self.rank + margins.earlier] * self._later_from(self.rank + margins.later)

    def if_changing(self, margins: Margins) -> float:
        is_dealer, chance = self.place == self.players - 1, 0.0
        for rank in RANKS:
            # An earlier player's hidden card of the same rank is one fewer to come.
            level = self.earlier_from[rank + margins.earlier] - self.earlier_from[rank + 1]
            copies_left = self.unseen[rank] if rank in self._known_earlier() else max(self.unseen[rank] - 1, 0)
            ways = self.earlier_from[rank + 1] * self.unseen[rank] + level * copies_left
            if rank == KING and self.view.options["kings"]:
                later = self._later_from(self.rank + margins.later, got=rank, blocked=True)
                chance += self.unseen[rank] * self.earlier_from[self.rank + margins.earlier] * later
            elif ways:
                chance += ways * (1.0 if is_dealer else self._later_from(rank + margins.later, got=rank))
        return min(chance / (sum(self.unseen) - self.hidden_earlier), 1.0)

    def _known_earlier(self) -> list[int]:
        ranks = list(self.known.values())
        ranks.remove(self.rank)
        return ranks

    def _dealt(self, place: int) -> list[int]:
        """Weights by rank for the card first dealt to `place`."""
        if place in self.known:
            return [rank == self.known[place] for rank in range(KING + 1)]
        return self.unseen

    def _earlier_from(self) -> list[float]:
        """By floor, for the cards that the players before this seat are left with."""
        chances, start = [1.0] * len(FLOORS), 0
        while start < self.place:
            end = start
            while end < self.place and self.view.events[end].kind == "swapped":
                end += 1
            chances = [so_far * chance for so_far, chance in zip(chances, self._run_from(start, end), strict=True)]
            start = end + 1
        return chances

    def _run_from(self, start: int, end: int) -> list[float]:
        """By floor, for a run of players who passed the card of `start` along until it stopped with `end`."""
        totals = [0.0] * len(FLOORS)
        for passed, copies in enumerate(self._dealt(start)):
            if not copies:
                continue
            weights = [copies * self._likelihood(start, passed, None)] * len(FLOORS)
            for place in range(start + 1, end + 1):
                taken = [
                    count and count * self._likelihood(place, passed, rank)
                    for rank, count in enumerate(self._dealt(place))
                ]
                taken_from = list(accumulate(reversed(taken), initial=0.0))[::-1]
                weights = [weight * share for weight, share in zip(weights, taken_from, strict=True)]
            for floor in FLOORS if end == self.place else range(passed + 1):
                totals[floor] += weights[floor]
        return [total / totals[0] for total in totals]

    def _likelihood(self, place: int, held: int, parted_with: int | None) -> float:
        """Of what the table saw of the player at `place`, if they came to their turn with these ranks."""
        options, events = self.view.options, self.view.events
        if parted_with is not None:
            would_cry = bool(options["cry"]) and parted_with <= HIGHEST_CRY and held > parted_with
            if would_cry != bool(events[place - 1].cry) or (options["kings"] and parted_with == KING):
                return 0.0
        if place == self.place:
            return 1.0
        is_safe = parted_with is not None and parted_with < held
        changes = SLIP if is_safe else self.habits[place].change_chance(held, handed=parted_with is not None)
        return 1 - changes if events[place].kind == "stood" else changes

    def _later_from(self, floor: int, got: int | None = None, blocked: bool = False) -> float:
        """The chance that everyone still to play ends on `floor` or higher, given that all before did.

        `got` is the rank found in the neighbour's hand, if this seat tries a swap.
        """
        if self.place == self.players - 1:
            return 1.0
        unseen = [count - 1 if rank == got and count > 0 else count for rank, count in enumerate(self.unseen)]
        first_hidden = self.place + (1 if got is None else 2)
        kings = bool(self.view.options["kings"])
        is_cried = self.view.options["cry"] and got is not None and got <= HIGHEST_CRY and got < self.rank
        safe_above = got if is_cried and got else KING
        kept = [1.0 if rank >= floor else 0.0 for rank in range(KING + 1)]

        # Backwards from the pack, which the dealer swaps with as if it were one more player.
        if_handed = if_safe = [1.0] * (KING + 1)
        if_left_alone = after_next = 1.0
        for place in range(self.players - 1, self.place, -1):
            taken = _chances(unseen, floor, self.hidden_earlier + place + 1 - first_hidden)
            refused = taken[KING] if kings else 0.0
            high_enough = sum(taken[floor:]) - refused * kept[KING]
            habit, lower = self.habits[place], 0.0
            stands, changes = [chance * if_left_alone for chance in kept], [0.0]
            for rank in RANKS:
                swapped = lower * if_safe[rank] + (high_enough - lower) * if_handed[rank]
                changes.append(swapped + refused * kept[rank] * after_next)
                lower += taken[rank] * kept[rank]

            if_safe = [stand + SLIP * (change - stand) for stand, change in zip(stands, changes, strict=True)]
            if_handed, untouched = if_safe.copy(), if_safe.copy()
            for rank in range(1, safe_above + 1):
                gain = changes[rank] - stands[rank]
                if_handed[rank] = stands[rank] + gain * habit.change_chance(rank, handed=True)
                untouched[rank] = stands[rank] + gain * habit.change_chance(rank, handed=False)
            dealt = _chances(unseen, floor, max(self.hidden_earlier + place - first_hidden, 0))
            after_next = if_left_alone
            if_left_alone = sum(chance * outcome for chance, outcome in zip(dealt, untouched, strict=True))

        if got is None:
            return if_left_alone
        if blocked:
            return kept[KING] * after_next
        return if_safe[self.rank] if got < self.rank else if_handed[self.rank]


def _chances(unseen: list[int], floor: int, gone: int) -> list[float]:
    """By rank, for the next hidden card, once `gone` others have proved to be `floor` or higher."""
    low, high = sum(unseen[:floor]), sum(unseen[floor:])
    high_left = max(high - gone, high / 4)  # never none, since a low card may have gone to the dealer instead
    share, cards = high_left / high if high else 0.0, low + high_left
    return [count * (share if rank >= floor else 1) / cards for rank, count in enumerate(unseen)]


def _known_ranks(view: RanterView) -> dict[int, int]:
    """The ranks that the seat on turn has seen or heard, by the place they were dealt to."""
    known = {
        place + 1: KING if event.king else event.cry or 0
        for place, event in enumerate(view.events)
        if event.king or event.cry
    }
    origin = len(view.events)
    if view.parted_with:
        known[origin] = RANK[view.parted_with[0]]
    while origin and view.events[origin - 1].kind == "swapped":
        origin -= 1
    return known | {origin: RANK[view.hand[0]]}
