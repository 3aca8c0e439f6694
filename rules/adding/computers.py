"""Computer players for the adding games."""

from collections.abc import Mapping
from random import Random

from rules.adding.play import COUNT, AddingView
from rules.game import Computers


class AddingComputers(Computers[AddingView]):
    def easy(self, view: AddingView) -> str:
        legal = (card for card in view.hand if view.total + COUNT[card] <= view.limit)
        return f"play:{max(legal, key=COUNT.__getitem__)}"

    def normal(self, view: AddingView) -> str:
        return self.easy(view)

    def appraise(self, view: AddingView, random: Random) -> dict[str, float]:
        raise NotImplementedError

    def compare(self, view: AddingView, worths: Mapping[str, float], best: str, other: str) -> str:
        raise NotImplementedError


class TwentyOneComputers(AddingComputers):
    pass


class TwentyNineComputers(AddingComputers):
    pass
