"""What anyone at the table could make of a player from their betting."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.holdem.betting import Action

_PRIOR_TURNS = 3  # what is usual counts for as much as this many of a player's own turns
_USUAL_RAISING, _USUAL_FOLDING = 0.2, 0.4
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


def raising_share(turns: Turns, earlier_raises: int) -> float:
    """Of all hands, the share with which the player is expected to raise."""
    usually = (turns.raised + _PRIOR_TURNS * _USUAL_RAISING) / (turns.taken + _PRIOR_TURNS)
    return float(usually ** (1 + 0.8 * earlier_raises))


def staying_share(turns: Turns, owed: int, pot: int, blind: int) -> float:
    """Likewise, the share that they are expected not to fold. A poor price and a large sum both narrow it."""
    if not owed:
        return 1.0
    usually = 1 - (turns.folded + _PRIOR_TURNS * _USUAL_FOLDING) / (turns.owing + _PRIOR_TURNS)
    return float(usually ** (owed / (pot + owed) / _USUAL_PRICE * (owed / blind) ** 0.3))
