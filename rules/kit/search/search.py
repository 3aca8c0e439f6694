"""One seat's search. A game says how its deals begin, are played and are scored."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from rules.cards import Card, Cards
from rules.kit.sampling import Clues
from rules.kit.search.bits import Floats, Ints, as_bits
from rules.kit.search.deals import Deals
from rules.kit.search.imagining import Imagined, imagine, replay, tempered
from rules.kit.search.race import PlanT, Trial
from rules.kit.tricks import TrickView

ViewT = TypeVar("ViewT", bound=TrickView)

_FEWEST_IMAGINED = 100


class CardPlan(NamedTuple):
    card: Card
    aim: int | None = None  # the seat's from here on, if it changes


class Search(ABC, Generic[ViewT]):
    imagined = 2000  # deals, at full effort
    playouts = 4000
    counting: Cards = ()  # cards that differ from their neighbours in more than height

    def __init__(self, view: ViewT, bit_of: dict[Card, int], random: Random, effort: float) -> None:
        assert view.seat is not None
        self.view, self.seat, self.bit_of, self.effort = view, view.seat, bit_of, effort
        self.random = np.random.default_rng(random.getrandbits(64))

    @abstractmethod
    def clues(self) -> Clues: ...

    @abstractmethod
    def at_first_lead(self, hands: Ints) -> Deals:
        """Once play has begun."""

    @abstractmethod
    def policy(self, deals: Deals, hand: Ints) -> Ints:
        """See `Policy`."""

    @abstractmethod
    def worth(self, deals: Deals) -> Floats:
        """To the seat, of deals that are played out."""

    def evidence(self, hands: Ints) -> Floats:
        """How well each deal explains what the others did before the first lead."""
        return np.ones(hands.shape[1])

    def other_aims(self) -> Sequence[int]:
        """What else the seat might play for from here."""
        return ()

    def imagine(self) -> Imagined:
        number = max(int(self.imagined * self.effort), _FEWEST_IMAGINED)
        return imagine(self.clues(), self.view.begun, self.bit_of, number, self.random)

    def race(
        self,
        plans: Sequence[PlanT],
        habit: PlanT,
        weights: Floats,
        begin: Callable[[PlanT, Ints], Deals],
        work: float = 1,
    ) -> dict[PlanT, float]:
        trial = Trial(weights, begin, self.policy, self.worth, self.random)
        return trial.race(plans, habit, self.playouts * self.effort * work)

    def deals_so_far(self) -> tuple[Deals, Floats]:
        """Played up to the seat's turn, each with how likely it is."""
        hands, weights = self.imagine()
        deals = self.at_first_lead(hands)
        evidence = self.evidence(hands) * replay(deals, self.view.begun, self.bit_of, self.policy, self.seat)
        return deals, tempered(weights, evidence)

    def card_worths(self, playable: Cards, habit: Card, blunders: Iterable[Card]) -> dict[Card, float]:
        """`habit` comes first, and so wins a tie.

        Whatever `blunders` seem to gain among simple imagined players, they are worth no more than it.
        """
        deals, weights = self.deals_so_far()

        def begin(plan: CardPlan, indexes: Ints) -> Deals:
            branch = deals.picked(indexes)
            if plan.aim is not None:
                branch.aims[self.seat] = plan.aim
            branch.play(np.full(branch.count, self.bit_of[plan.card]))
            return branch

        stand_ins = self._stand_ins((habit, *playable))
        plans = [
            CardPlan(card, aim) for card in dict.fromkeys(stand_ins.values()) for aim in (None, *self.other_aims())
        ]
        worths = self.race(plans, CardPlan(habit), weights, begin)
        found = {card: max(worths[plan] for plan in plans if plan.card == tried) for card, tried in stand_ins.items()}
        return found | {card: min(found[card], found[habit]) for card in blunders}

    def _stand_ins(self, cards: Cards) -> dict[Card, Card]:
        """For each card, the first of its equals: those of its suit with no other player's card between them."""
        assert self.view.trick
        spent = {*self.view.hand, *self.view.gone} - set(self.view.trick.cards)
        others = as_bits((card for card in self.bit_of if card not in spent), self.bit_of)
        firsts: dict[object, Card] = {}

        def kind(card: Card) -> object:
            assert self.view.trick
            return (
                card
                if card in self.counting
                else (self.view.trick.trumps.suit_of(card), others & self.bit_of[card] - 1)
            )

        return {card: firsts.setdefault(kind(card), card) for card in cards}
