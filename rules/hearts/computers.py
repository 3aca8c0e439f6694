"""Computer players for Hearts. A move's worth is minus the points that the deal is expected to cost after it."""

from collections.abc import Mapping
from random import Random

from rules.cards import card_of, name
from rules.game import Computers
from rules.hearts import habits, search
from rules.hearts.ideas import idea
from rules.hearts.play import HeartsView, playable
from rules.hearts.position import Position, bits, named
from rules.kit.trumps import HEIGHT
from rules.text import decimal, joined, tr

_LEAST_TOLD = 0.3  # points; a smaller gap is within the noise of the search


class HeartsComputers(Computers[HeartsView]):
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

    def compare(self, view: HeartsView, worths: Mapping[str, float], best: str, other: str) -> str:
        card, rival, gap = card_of(best), card_of(other), round(worths[best] - worths[other], 1)
        if gap >= _LEAST_TOLD:
            odds = tr(
                "On average it does about {points} points better than {card}.", points=decimal(gap), card=name(rival)
            )
        else:
            odds = tr("{card} does about as well.", card=name(rival))
        return joined(" ", (idea(view, card, rival, -worths[best]), odds))
