"""Computer players for Hearts. A move's worth is minus the points that the deal is expected to cost after it."""

from collections.abc import Mapping
from random import Random

from rules.cards import name
from rules.game import Computers
from rules.hearts import habits, search
from rules.hearts.ideas import idea
from rules.hearts.play import HeartsView, playable
from rules.hearts.position import named
from rules.hearts.tricks import HEIGHT, card_of
from rules.text import joined, tr


class HeartsComputers(Computers[HeartsView]):
    least_cost = 1.0  # smaller gaps are within the noise of the search

    def easy(self, view: HeartsView) -> str:
        if not view.trick:
            return view.move(max(view.hand, key=HEIGHT.__getitem__))
        return view.move(min(playable(view), key=HEIGHT.__getitem__))

    def normal(self, view: HeartsView) -> str:
        return view.move(named(habits.card_for(view)))

    def appraise(self, view: HeartsView, random: Random) -> dict[str, float]:
        return {view.move(card): -cost for card, cost in search.costs(view, random).items()}

    def compare(self, view: HeartsView, worths: Mapping[str, float], best: str, other: str) -> str:
        card, rival, gap = card_of(best), card_of(other), round(worths[best] - worths[other], 1)
        if gap:
            odds = tr("On average it does about {points} points better than {card}.", points=gap, card=name(rival))
        else:
            odds = tr("{card} does about as well.", card=name(rival))
        return joined(" ", (idea(view, card, rival, -worths[best]), odds))
