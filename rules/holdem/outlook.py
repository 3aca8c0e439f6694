"""What a move is likely to bring, over many guesses at the rivals' cards and the rest of the board."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from rules.cards import PACK, Cards
from rules.holdem.betting import BOARD_SIZES
from rules.holdem.play import HoldemView
from rules.holdem.ranking import code_of, power
from rules.holdem.ratings import HOLDINGS, rating
from rules.holdem.reads import noted, raising_share, staying_share

_BLUFFING = 0.25  # how readily a player raises on a poor hand, as a part of how often they raise at all
_TRAPPING = 0.25  # how readily they only check or call on a hand that is good enough to raise
_DRIFTING = 0.08  # how readily they call on a hand that is too poor
_BLUR = 0.12  # nobody's line between two moves is sharper than this, in ratings


class Holding(NamedTuple):
    """A guess at one rival's cards."""

    rating: float
    edge: int  # above 0 if they would win a showdown against the viewer, and 0 if they would tie


class Outlook:
    def __init__(self, view: HoldemView, random: Random, guesses: int) -> None:
        self._view, self._betting, self._seat = view, view.betting, view.mover
        self._rivals = view.betting.rivals(view.mover)
        self._habits = noted(view.habits, view.betting.actions)
        self._worlds = list(self._imagined(random, guesses))

    def of_folding(self) -> float:
        return -self._betting.paid[self._seat]

    def of_betting(self, to: int) -> float:
        """The viewer's gain from the deal, if they check, call or raise to this."""
        betting, seat = self._betting, self._seat
        own, highest = betting.paid[seat] + to - betting.bets[seat], max(to, betting.highest)
        pot, paid, lines = betting.pot + to - betting.bets[seat], list(betting.paid), []
        paid[seat] = own
        for rival in self._rivals:
            owed = min(highest - betting.bets[rival], betting.stacks[rival])
            matched = pot - max(highest - betting.all_in(rival), 0) if owed else pot
            stays = staying_share(self._habits[rival].on(betting.street), owed, matched, betting.blind)
            lines.append((rival, 1 - stays, betting.paid[rival] + owed))
        total = 0.0
        for world in self._worlds:
            stakes, lost, sharing = paid.copy(), 0, 1
            for (rival, line, called), (looks, edge) in zip(lines, world, strict=True):
                if looks >= line:
                    stakes[rival] = called
                    if edge > 0:
                        lost = max(lost, called)
                    elif edge == 0:
                        sharing += 1
            if lost < own:
                total += sum([min(stake, own) - lost for stake in stakes if stake > lost]) / sharing
        return total / len(self._worlds) - own

    def _imagined(self, random: Random, guesses: int) -> Iterator[list[Holding]]:
        view = self._view
        seen = {*view.hand, *view.board}
        unseen = [card for card in PACK if card not in seen]
        possible = [holding for holding in HOLDINGS if seen.isdisjoint(holding)]
        pool = random.sample(possible, min(guesses, len(possible)))
        boards = (view.board[:size] for size in BOARD_SIZES[: self._betting.street + 1])
        looks = [[rating(holding, board) for holding in pool] for board in boards]
        picks = [random.choices(range(len(pool)), self._weights(rival, looks), k=guesses) for rival in self._rivals]
        own, common, to_come = code_of(view.hand), code_of(view.board), 5 - len(view.board)
        for picked in zip(*picks, strict=True):
            # Two rivals may be given the same card. That matters little, and to rule it out would waste most guesses.
            held: list[Cards] = [pool[index] for index in picked]
            taken = {card for holding in held for card in holding}
            coming = [card for card in random.sample(unseen, to_come + len(taken)) if card not in taken][:to_come]
            board = common + code_of(coming)
            to_beat = power(board + own)
            yield [Holding(looks[-1][index], power(board + code_of(pool[index])) - to_beat) for index in picked]

    def _weights(self, rival: int, looks: list[list[float]]) -> list[float]:
        """How likely the rival would be to have bet as they did, with each holding."""
        weights, raises = [1.0] * len(looks[0]), [0] * len(BOARD_SIZES)
        for action in self._betting.actions:
            if action.seat == rival and action.verb != "blind":
                turns = self._habits[rival].on(action.street)
                raising = raising_share(turns, raises[action.street])
                if action.verb == "raise":
                    size = (action.to - action.highest) / (action.pot + action.owed)
                    likelihood = _of_a_raise(raising ** max(size, 1) ** 0.3)
                else:
                    likelihood = _of_a_call(raising, staying_share(turns, action.owed, action.pot, self._betting.blind))
                weights = [
                    weight * likelihood(each) for weight, each in zip(weights, looks[action.street], strict=True)
                ]
            if action.verb == "raise":
                raises[action.street] += 1
        return weights


def _of_a_raise(raising: float) -> Callable[[float], float]:
    return lambda looks: _BLUFFING * raising + _among_best(raising, looks)


def _of_a_call(raising: float, staying: float) -> Callable[[float], float]:
    return lambda looks: (_DRIFTING + _among_best(staying, looks)) * (1 - (1 - _TRAPPING) * _among_best(raising, looks))


def _among_best(share: float, looks: float) -> float:
    """From 0 to 1, how surely a rating is in this top share."""
    return min(max(0.5 + (looks + share - 1) / min(_BLUR, share), 0.0), 1.0)
