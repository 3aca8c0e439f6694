"""The best that can be made of a hand of Sweet Sixteen, by dynamic programming over the hands it may become."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from rules.sixteen.payments import GOAL, POINTS, PRIZE_CARD, SIXTEEN_PACK
from rules.sixteen.play import SixteenView
from rules.sixteen.stakes import Ending

Points: TypeAlias = tuple[int, ...]  # of the cards in a hand, lowest first

_PRIZE_POINTS = POINTS[PRIZE_CARD]  # no other card has them
_MOST_EXCHANGES = 10  # looked ahead; further on, the waste has changed the pack too much to plan for
_KEPT_FOR_DRAWS = 4


class Prospects:
    """Counts the cards thrown away so far, but not those that an imagined exchange would throw away."""

    def __init__(self, view: SixteenView, stakes: Mapping[Ending, float]) -> None:
        self.stakes, self.may_draw, self.pack_size = stakes, bool(view.options["draws"]), view.pack_size
        self.hand = tuple(sorted(POINTS[card] for card in view.hand))
        self.unseen = Counter(POINTS[card] for card in SIXTEEN_PACK if card not in view.hand + view.waste)
        most = int(view.options["exchanges"])
        allowed = most - view.turns[-1].exchanged if most else _MOST_EXCHANGES
        self.exchanges = max(min(allowed, _MOST_EXCHANGES, view.pack_size - _KEPT_FOR_DRAWS), 1)
        self._after_draw: dict[tuple[Points, int], float] = {}
        self._after_exchange: dict[tuple[Points, int], float] = {}
        self._next_cards: dict[Points, list[tuple[int, float]]] = {}

    def if_standing(self) -> float:
        return self._stand(self.hand)

    def if_drawing(self) -> float:
        return self._draw(self.hand, self.pack_size)

    def if_exchanging(self, points: int) -> float:
        return self._exchange(self.hand, sum(self.hand) - points, self.exchanges)

    def _stand(self, hand: Points) -> float:
        total = sum(hand)
        return self.stakes[total, total == GOAL and _PRIZE_POINTS in hand]

    def _draw(self, hand: Points, pack_size: int) -> float:
        worth = 0.0
        for points, chance in self._chances(hand):
            worth += chance * self._draw_or_stand(tuple(sorted((*hand, points))), pack_size - 1)
        return worth

    def _draw_or_stand(self, hand: Points, pack_size: int) -> float:
        draws = min(pack_size, GOAL - sum(hand))
        if draws <= 0 or not self.may_draw:
            return self._stand(hand)
        if (hand, draws) not in self._after_draw:
            self._after_draw[hand, draws] = max(self._stand(hand), self._draw(hand, draws))
        return self._after_draw[hand, draws]

    def _exchange(self, hand: Points, kept: int, exchanges: int) -> float:
        worth = 0.0
        for points, chance in self._chances(hand):
            worth += chance * self._play_on((kept, points) if kept < points else (points, kept), exchanges - 1)
        return worth

    def _play_on(self, hand: Points, exchanges: int) -> float:
        if (hand, exchanges) not in self._after_exchange:
            worth = self._draw_or_stand(hand, self.pack_size - self.exchanges)
            if exchanges and sum(hand) < GOAL:
                worth = max(worth, *(self._exchange(hand, kept, exchanges) for kept in hand))
            self._after_exchange[hand, exchanges] = worth
        return self._after_exchange[hand, exchanges]

    def _chances(self, hand: Points) -> list[tuple[int, float]]:
        """Of each next card, once the cards that `hand` has gained are out of the pack."""
        if hand not in self._next_cards:
            left = dict(self.unseen)
            for points in left.keys() & hand:
                left[points] = max(left[points] - max(hand.count(points) - self.hand.count(points), 0), 0)
            cards = sum(left.values())
            self._next_cards[hand] = [(points, copies / cards) for points, copies in left.items() if copies]
        return self._next_cards[hand]
