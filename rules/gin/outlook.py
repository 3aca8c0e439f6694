"""What a hand of Gin Rummy promises, in points of this deal's score. docs/computers.md says how this was fitted."""

from itertools import combinations
from math import exp, prod

from rules.gin.habits import Memory
from rules.gin.melds import (
    MOST_TO_KNOCK,
    POINTS,
    beside,
    deadwood,
    each,
    highest,
    joins_a_meld,
    loose_in,
    melding_with,
    points,
    same_rank,
)
from rules.gin.play import HAND_SIZE, NEVER_DRAWN, GinView, turns_taken

# In points of score.
_A_POINT = 0.23  # of deadwood
_A_LOOSE_CARD = 4.6  # whatever it counts
_A_HOPE_OF_GIN = 2.2  # for a loose card that is sure to meld, in a hand that could knock
_NO_KNOCK = 5.0  # for a hand that will not be able to knock soon
_FEEDING = 4.8  # for a discard that melds in the other's hand
_MELDING_NOW = 1.5  # for taking a card that melds
_A_DRAW = 0.06  # the share of a hand's burden that an unseen card lifts
_MOST_TO_TAKE_LOOSE, _SPECULATING = 6, 0.5  # the count of a card, and the least that taking a higher one costs
_MOST_LIKELY = 0.9
_SURE_WIN = 10.0  # what playing on costs when any knock would win the game, since it loses more deals


class GinOutlook:
    def __init__(self, view: GinView) -> None:
        self._view, self._memory, self._round = view, Memory.of(view), turns_taken(view.moves) // 2
        self._held = self._chances_of_being_held()
        # Early on, a hand has time to wait for a card, and the other is still shedding high ones.
        draws, shedding = max(2.6 - 0.7 * self._round, 0.5), max(0.048 - 0.0094 * self._round, 0.0)
        self._coming = {
            card: min((1 - held) * draws / view.in_pack + held * shedding * POINTS[card], _MOST_LIKELY)
            for card, held in self._held.items()
        }
        self._held |= dict.fromkeys(each(self._memory.theirs), 1.0)

    def burden(self, hand: int) -> float:
        """Of ten cards: each loose one, by the chance that none of the cards that would meld it comes."""
        loose, burden, no_knock = loose_in(hand), 0.0, 1.0
        stays = dict.fromkeys(each(loose), 1.0)
        for hope in each(melding_with(hand) & self._memory.unseen):
            if (left := loose_in(hand | hope)) & hope:
                continue
            chance = self._coming[hope]
            for card in each(loose & ~left):
                stays[card] *= 1 - chance
            burden += chance * sum(map(_weight, each(left & ~loose)))
            if not left or points(left ^ highest(left)) <= MOST_TO_KNOCK:
                no_knock *= 1 - chance
        burden += sum(chance * _weight(card) for card, chance in stays.items())
        if points(loose) <= MOST_TO_KNOCK:
            return burden - _A_HOPE_OF_GIN * (len(stays) - sum(stays.values()))
        return burden + _NO_KNOCK * no_knock

    def danger(self, card: int) -> float:
        """The chance that the other holds two cards that it would meld with."""
        row = (card >> 2, card >> 1, card << 1, card << 2)
        pairs = (*combinations(each(same_rank(card) ^ card), 2), row[:2], row[1:3], row[2:])
        return 1 - prod([1 - self._held.get(one, 0.0) * self._held.get(other, 0.0) for one, other in pairs])

    def after_discarding(self, hand: int, card: int) -> float:
        return -self.burden(hand ^ card) - _FEEDING * self.danger(card)

    def after_drawing(self, hand: int) -> float:
        return -self.burden(hand) * (1 - _A_DRAW)

    def after_taking(self, hand: int, top: int) -> float:
        loose = loose_in(hand | top)
        discards = loose & hand if (loose & hand).bit_count() > 1 else hand
        worth = max(self.after_discarding(hand | top, card) for card in each(discards))
        if joins_a_meld(top, hand):
            return worth + _MELDING_NOW
        # The burden flatters a high card's hopes, and taking one tells the other what to hold back.
        return worth if POINTS[top] <= _MOST_TO_TAKE_LOOSE else min(worth, self.after_drawing(hand) - _SPECULATING)

    def for_playing_on(self, hand: int) -> float:
        """What ten cards that could knock gain by waiting for gin or an undercut."""
        view = self._view
        if view.in_pack <= NEVER_DRAWN + 1:
            return -3.0
        hopes = each(melding_with(hand) & self._memory.unseen)
        for_gin = sum(loose_in(hand | hope).bit_count() <= 1 for hope in hopes)
        gain = 1.7 * min(self._round, 8) + 2.25 * for_gin + 2.3 * self._memory.theirs.bit_count()
        gain += 0.5 * max(14 - view.in_pack, 0) - 0.2 * deadwood(hand) - 5
        needed = int(view.options["target"]) - view.scores[view.acting[0]]
        finish = min(max((20 - needed) / 15, 0.0), 1.0)
        return (1 - finish) * gain - finish * _SURE_WIN

    def _chances_of_being_held(self) -> dict[int, float]:
        """Of each unseen card. The other keeps low cards, and is short of those like the ones that they shunned."""
        unseen, theirs, shunned = self._memory
        weights = {card: exp(-0.02 * self._round * POINTS[card]) for card in each(unseen)}
        for alike, share in ((same_rank(shunned), 0.73), (beside(shunned), 0.9)):
            for card in each(unseen & alike):
                weights[card] *= share
        scale = (HAND_SIZE - theirs.bit_count()) / sum(weights.values())
        return {card: min(weight * scale, _MOST_LIKELY) for card, weight in weights.items()}


def _weight(card: int) -> float:
    return _A_LOOSE_CARD + _A_POINT * POINTS[card]
