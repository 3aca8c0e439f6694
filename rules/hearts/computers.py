"""Computer players for Hearts."""

from random import Random

from rules.cards import card_of
from rules.hearts import habits
from rules.hearts.ideas import idea
from rules.hearts.play import HeartsView, playable
from rules.hearts.position import Position, bits, each, named
from rules.hearts.wording import HeartsWording
from rules.kit.computers import TrickComputers
from rules.kit.trumps import HEIGHT


class HeartsComputers(TrickComputers[HeartsView]):
    wording = HeartsWording()
    least_cost = 1.0

    def easy(self, view: HeartsView) -> str:
        if not view.trick:
            return view.move(max(view.hand, key=HEIGHT.__getitem__))
        return view.move(min(playable(view), key=HEIGHT.__getitem__))

    def normal(self, view: HeartsView) -> str:
        choose = habits.card_to_play if view.trick else habits.card_to_pass
        return view.move(named(choose(Position.of(view), bits(view.hand))))

    def appraise(self, view: HeartsView, random: Random) -> dict[str, float]:
        from rules.hearts.search import HeartsSearch

        search = HeartsSearch(view, random, self.effort)
        if view.trick:
            gifts = habits.gifts_to_a_shooter(search.position, search.hand) & bits(playable(view))
            worths = search.card_worths(tuple(playable(view)), card_of(self.normal(view)), map(named, each(gifts)))
        else:
            worths = search.pass_worths()
        return {view.move(card): worth for card, worth in worths.items()}

    def merit(self, view: HeartsView, best: str, other: str) -> str:
        return idea(view, card_of(best), card_of(other))
