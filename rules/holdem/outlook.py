"""What a move is likely to bring, over many guesses at the rivals' cards and the rest of the board.

An array of guesses has a row for each rival and a column for each guess.
"""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.cards import PACK, Cards
from rules.holdem.betting import BOARD_SIZES, RIVER
from rules.holdem.play import HoldemView
from rules.holdem.ranking import CODE, code_of, power
from rules.holdem.ratings import HOLDINGS, rating
from rules.holdem.reads import Read, noted, read_of

Array: TypeAlias = NDArray[Any]

_BLUFFING = 0.25  # how readily a player raises on a poor hand, as a part of how often they raise at all
_TRAPPING = 0.25  # how readily they only check or call on a hand that is good enough to raise
_DRIFTING = 0.08  # how readily they call on a hand that is too poor
_BLUR = 0.12  # nobody's line between two moves is sharper than this, in ratings
_GROWTH = (1.2, 1.0, 0.5, 0.0)  # by street, the pots' worth that a player who stays to the end has still to put in
_STUBBORNNESS = 0.5  # at 1, a raiser would call a raise only just often enough to make bluffing pointless
_DOUBT = 0.04  # of each chip that is raised, for the chance of being raised again or of having misread a rival

_PLACES = np.array([[PACK.index(card) for card in holding] for holding in HOLDINGS])
_CODES = np.array([CODE[card] for card in PACK], dtype=object)  # too wide for a machine's word
_HOLDING_CODES = _CODES[_PLACES].sum(axis=1)


class Gains(NamedTuple):
    by_seat: Array  # a row for each seat, and a column for each guess
    seat: int

    @property
    def chips(self) -> float:
        return float(self.by_seat[self.seat].mean())

    def chance_of_leading(self, scores: tuple[int, ...], swing: float) -> float:
        """When the game ends, if the deals still to come move chips by about `swing`."""
        chips = _column(scores) + self.by_seat
        weights = np.exp((chips - chips.max(axis=0)) / swing)
        return float((weights[self.seat] / weights.sum(axis=0)).mean())


class Prospects:
    def __init__(self, view: HoldemView, random: Random, guesses: int) -> None:
        self._betting, self._seat, self._rivals = view.betting, view.mover, view.betting.rivals(view.mover)
        self._habits = noted(view.habits, view.betting.actions)
        self._dealt_in = len([chips for chips in view.scores if chips])
        chance = np.random.default_rng(random.getrandbits(64))
        is_seen = np.array([card in view.hand + view.board for card in PACK])
        # Two rivals may be given the same card. That matters little, and to rule it out would waste most guesses.
        ranges = (self._range(rival, view.board) * ~is_seen[_PLACES].any(axis=1) for rival in self._rivals)
        held = np.array([chance.choice(len(HOLDINGS), guesses, p=each / each.sum()) for each in ranges])
        order = chance.random((guesses, len(PACK))) + is_seen
        order[np.arange(guesses)[:, None], _PLACES[held]] = 1
        to_come = 5 - len(view.board)
        boards = _CODES[order.argpartition(to_come)[:, :to_come]].sum(axis=1) + code_of(view.board)
        own = _powers(boards + code_of(view.hand))
        self._edges = np.array([_powers(boards + _HOLDING_CODES[each]) - own for each in held])
        self._looks, self._own_looks = _ratings(view.board)[held], rating(view.hand, view.board)
        self._standings = self._looks.argsort(kind="stable").argsort() / guesses  # within the rival's own range
        self._whims = chance.random(held.shape)

    def of_folding(self) -> Gains:
        paid = np.array(self._betting.paid)[:, None].repeat(self._edges.shape[1], axis=1)
        return self._settled(-paid, np.ones(self._edges.shape, dtype=bool))

    def of_betting(self, to: int) -> Gains:
        """If the viewer checks, calls or raises to this, and the rivals then call or fold."""
        betting, seat, rivals = self._betting, self._seat, list(self._rivals)
        more, highest = to - betting.bets[seat], max(to, betting.highest)
        pot = betting.pot + more
        owed = [min(highest, betting.all_in(rival)) - betting.bets[rival] for rival in rivals]
        shares = (
            self._read(rival, betting.street).staying(due, pot - max(to - betting.all_in(rival), 0), betting.blind)
            for rival, due in zip(rivals, owed, strict=True)
        )
        stays = self._whims < _among_best(_column(shares), self._looks)
        # Whoever has raised does not give up much of what they would raise with, however narrow that is.
        defence = (betting.pot / (betting.pot + max(to - betting.highest, 0))) ** _STUBBORNNESS
        stays |= _column(rival in betting.raisers for rival in rivals) & (self._standings >= 1 - defence)
        stakes = _column(betting.paid).repeat(stays.shape[1], axis=1).astype(float)
        stakes[rivals] += stays * _column(owed)
        stakes[seat] += more
        # What is lost to a better hand that is all in leaves the side pots to be won.
        own = stakes[seat]
        lost = np.minimum((stakes[rivals] * (stays & (self._edges > 0))).max(axis=0), own)
        won = np.maximum(np.minimum(stakes, own) - lost, 0).sum(axis=0) / (1 + (stays & (self._edges == 0)).sum(axis=0))
        left = _column(betting.stacks[rival] for rival in rivals) - _column(owed)
        later = self._later(stakes.sum(axis=0), np.minimum(left, betting.stacks[seat] - more) * stays, lost > 0)
        gains = -stakes
        gains[seat] += won + later - _DOUBT * min(more, max(owed))
        return self._settled(gains, stays)

    def _settled(self, gains: Array, stays: Array) -> Gains:
        """Whatever the viewer does not win goes to the best of the rivals who stay."""
        takers = np.array(self._rivals)[np.where(stays, self._edges, -np.inf).argmax(axis=0)]
        gains[takers, np.arange(len(takers))] -= gains.sum(axis=0)
        return Gains(gains, self._seat)

    def _read(self, rival: int, street: int) -> Read:
        return read_of(self._habits[rival], street, self._dealt_in - 1)

    def _later(self, pot: Array, behind: Array, is_beaten: Array) -> Array:
        """Roughly what the betting still to come adds: a fair hand pays a better one, and a poor one is driven out."""
        street, own = self._betting.street, self._own_looks
        reads = [self._read(rival, RIVER) for rival in self._rivals]
        folding, raising = _column(read.folding for read in reads), _column(read.raising for read in reads)
        at_stake = np.minimum(behind, _GROWTH[street] * pot)
        contested = np.minimum(at_stake, pot)
        paid_off = (at_stake * self._looks ** (4 * folding)).max(axis=0) * (0.3 + 0.5 * own)
        paying = (at_stake * (0.3 + 0.5 * self._looks)).max(axis=0) * own**2
        driven_out = (contested * raising).max(axis=0) * (1 - own)
        driving_out = (contested * 0.5 * folding * (1 - self._looks)).mean(axis=0)
        return np.asarray(np.where(is_beaten, driving_out - paying, paid_off - driven_out))

    def _range(self, rival: int, board: Cards) -> Array:
        """How likely the rival would be to have bet as they did, with each holding."""
        betting, weights, raises = self._betting, np.ones(len(HOLDINGS)), [0] * len(BOARD_SIZES)
        for action in betting.actions:
            if action.seat == rival and action.verb != "blind":
                looks = _ratings(board[: BOARD_SIZES[action.street]])
                read = self._read(rival, action.street)
                raising = read.raising_after(raises[action.street])
                if action.verb == "raise":
                    raising **= max((action.to - action.highest) / (action.pot + action.owed), 1) ** 0.3
                    weights *= _BLUFFING * raising + _among_best(raising, looks)
                else:
                    weights *= _DRIFTING + _among_best(read.staying(action.owed, action.pot, betting.blind), looks)
                    weights *= 1 - (1 - _TRAPPING) * _among_best(raising, looks)
            if action.verb == "raise":
                raises[action.street] += 1
        return weights


def _among_best(share: Array | float, looks: Array) -> Array:
    """From 0 to 1, how surely each rating is in this top share."""
    blur = np.minimum(_BLUR, 2 * np.minimum(share, 1 - share)) + 1e-9
    return np.asarray(0.5 + (looks + share - 1) / blur).clip(0, 1)


def _column(values: Iterable[float]) -> Array:
    return np.array(list(values))[:, None]


def _powers(codes: Array) -> Array:
    return np.fromiter(map(power, codes), np.int64)


@lru_cache(maxsize=64)
def _ratings(board: Cards) -> Array:
    on_board = set(board)
    return np.array([rating(holding, board) if on_board.isdisjoint(holding) else 0 for holding in HOLDINGS])
