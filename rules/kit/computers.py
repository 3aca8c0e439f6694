"""What the computers of every game of tricks have in common."""

from abc import abstractmethod
from collections.abc import Mapping

from rules.game import Computers
from rules.state import V
from rules.text import decimal, joined, tr
from rules.wording import SceneWording


class TrickComputers(Computers[V]):
    """A move's worth is in points, weighed by what they would do to the chance of winning the game."""

    wording: SceneWording[V]

    @abstractmethod
    def merit(self, view: V, best: str, other: str) -> str:
        """One sentence that is true of `best`, or none."""

    def idea(self, view: V, best: str, other: str) -> str:
        merit = self.merit(view, best, other)
        return "" if merit == self.merit(view, other, best) else merit

    def compare(self, view: V, worths: Mapping[str, float], best: str, other: str) -> str:
        odds = tr(
            "With the scores as they stand, it is worth about {points} points more than “{move}”.",
            points=decimal(worths[best] - worths[other]),
            move=self.wording.move_name(other),
        )
        return joined(" ", (self.idea(view, best, other), odds))
