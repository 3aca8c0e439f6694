"""Computer players for Hearts. A move's worth is minus the points that the deal is expected to cost after it."""

from random import Random

from rules.cards import card_of
from rules.hearts import habits, search
from rules.hearts.ideas import idea
from rules.hearts.play import HeartsView, playable
from rules.hearts.position import Position, bits, named
from rules.hearts.wording import HeartsWording
from rules.kit.computers import TrickComputers
from rules.kit.trumps import HEIGHT


class HeartsComputers(TrickComputers[HeartsView]):
    wording = HeartsWording()
    least_cost = 2.0  # a move that dropped out of the search early may be misjudged by a point or so

    def easy(self, view: HeartsView) -> str:
        if not view.trick:
            return view.move(max(view.hand, key=HEIGHT.__getitem__))
        return view.move(min(playable(view), key=HEIGHT.__getitem__))

    def normal(self, view: HeartsView) -> str:
        choose = habits.card_to_play if view.trick else habits.card_to_pass
        return view.move(named(choose(Position.of(view), bits(view.hand))))

    def appraise(self, view: HeartsView, random: Random) -> dict[str, float]:
        costs = search.play_costs(view, random) if view.trick else search.pass_costs(view, random)
        return {view.move(named(card)): -cost for card, cost in costs.items()}

    def merit(self, view: HeartsView, best: str, other: str) -> str:
        return idea(view, card_of(best), card_of(other))
