"""Trying plans on the same imagined deals, so that luck cancels."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from rules.kit.search.bits import Floats, Ints
from rules.kit.search.deals import Deals, Policy
from rules.kit.search.imagining import drawn

PlanT = TypeVar("PlanT", bound=Hashable)

_FINALISTS = 5
_HEAT = 0.4  # of the work, where there are more plans than that
_FEWEST_DEALS = 8
_DOUBT = 0.7  # standard errors by which a plan must beat the habitual one, so that mere noise seldom overrules it
_HAIR = 1e-3  # points, which settle a tie


@dataclass(frozen=True)
class Trial(Generic[PlanT]):
    weights: Floats  # of the imagined deals
    begin: Callable[[PlanT, Ints], Deals]  # some of them, by index, once the plan is under way
    policy: Policy
    worth: Callable[[Deals], Floats]  # once they are played out
    random: np.random.Generator

    def race(self, plans: Sequence[PlanT], habit: PlanT, playouts: float) -> dict[PlanT, float]:
        """Each plan's worth. `habit` is among them."""
        if len(plans) <= _FINALISTS:
            return self._round(plans, habit, playouts)
        heat = self._round(plans, habit, playouts * _HEAT)
        ranked = sorted(plans, key=lambda plan: (plan != habit, -heat[plan]))[: max(_FINALISTS - 1, len(plans) // 6)]
        final = self._round(ranked, habit, playouts * (1 - _HEAT))
        best = max(final, key=final.__getitem__)
        return {plan: final.get(plan, final[best] + min(heat[plan] - heat[best], -_HAIR)) for plan in plans}

    def _round(self, plans: Sequence[PlanT], habit: PlanT, playouts: float) -> dict[PlanT, float]:
        indexes, shares = drawn(self.weights, max(int(playouts / len(plans)), _FEWEST_DEALS), self.random)
        deals = Deals.joined([self.begin(plan, indexes) for plan in plans])
        deals.play_out(self.policy)
        worths = self.worth(deals).reshape(len(plans), -1)
        gaps = worths - worths[plans.index(habit)]
        errors = np.sqrt((((gaps - (gaps * shares).sum(axis=1, keepdims=True)) * shares) ** 2).sum(axis=1))
        means = (worths * shares).sum(axis=1) - _DOUBT * errors
        return {plan: float(mean + _HAIR if plan == habit else mean) for plan, mean in zip(plans, means, strict=True)}
