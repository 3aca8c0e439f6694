"""What anyone at the table could make of a player from their betting."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.holdem.betting import Action

_PRIOR_TURNS = 3  # what is usual counts for as much as this many of a player's own turns
_CARRIED = 0.7
_USUAL_PRICE = 0.3


class Turns(NamedTuple):
    taken: int = 0
    raised: int = 0
    owing: int = 0
    folded: int = 0


class Habits(NamedTuple):
    before_flop: Turns = Turns()
    later: Turns = Turns()

    def on(self, street: int) -> Turns:
        return self.later if street else self.before_flop


def noted(habits: tuple[Habits, ...], actions: Iterable[Action]) -> tuple[Habits, ...]:
    known = list(habits)
    for action in actions:
        if action.verb in ("fold", "check", "call", "raise"):
            taken, raised, owing, folded = known[action.seat].on(action.street)
            turns = Turns(
                taken + 1,
                raised + 1 if action.verb == "raise" else raised,
                owing + 1 if action.owed else owing,
                folded + 1 if action.verb == "fold" else folded,
            )
            known[action.seat] = known[action.seat]._replace(**{"later" if action.street else "before_flop": turns})
    return tuple(known)


class Read(NamedTuple):
    """What is expected of a player on one street, as shares of all the hands that they might hold."""

    raising: float  # when nobody has raised yet
    folding: float  # to a usual bet
    dread: float  # how much the sheer size of a bet puts them off

    def raising_after(self, raises: int) -> float:
        return float(self.raising ** (1 + 0.8 * raises))

    def staying(self, owed: int, pot: int, blind: int) -> float:
        """A poor price and a large sum both narrow it, unless the player hardly ever folds."""
        if not owed:
            return 1.0
        appeal = (_USUAL_PRICE * (pot + owed) / owed) ** 0.5 * (blind / owed) ** self.dread
        return min(float((1 - self.folding) * appeal ** min(3 * self.folding, 1)), 1.0)


def read_of(habits: Habits, street: int, rivals: int) -> Read:
    """`rivals` is how many they were dealt in against: the more, the choosier a player usually is before the flop."""
    usual = Read(raising=0.35 / rivals**0.5, folding=1 - 0.7 / rivals**0.5, dread=0.4)
    opening = _given(habits.before_flop, usual)
    if not street:
        return opening
    # Whoever is wilder than usual before the flop is likely to be so after it.
    raising = _LATER.raising + _CARRIED * max(opening.raising - usual.raising, 0)
    folding = _LATER.folding * min(opening.folding / usual.folding, 1) ** _CARRIED
    return _given(habits.later, Read(raising, folding, _LATER.dread))


_LATER = Read(raising=0.27, folding=0.45, dread=0.12)


def _given(turns: Turns, usual: Read) -> Read:
    return usual._replace(
        raising=(turns.raised + _PRIOR_TURNS * usual.raising) / (turns.taken + _PRIOR_TURNS),
        folding=(turns.folded + _PRIOR_TURNS * usual.folding) / (turns.owing + _PRIOR_TURNS),
    )
