"""What each final hand of Sweet Sixteen is worth, against rivals whose hands are hidden."""

from collections import Counter
from random import Random
from typing import TypeAlias

from rules.sixteen.payments import BEST_HAND_PRIZE, GOAL, hand_payment
from rules.sixteen.play import SixteenTurn, SixteenView

Ending: TypeAlias = tuple[int, bool]  # a total, and whether the prize card is in the hand
TOTALS = range(2, GOAL + 10)  # from two aces to a ten drawn on 15
CHIPS_PER_WIN = 30  # puts a chance of winning on about the scale of the chips of earlier deals

_SHOWDOWNS = 300
_WORTH_OF_A_CHIP = 0.002  # when playing for the win: too little to show, but it settles ties

# Odds of where a rival ends, according to what the table saw them do. Those of an ordinary player lie between what
# `easy` and `normal` reach. Only someone who exchanges again and again is taken to be making the most of their hand.
_ENDINGS: tuple[Ending, ...] = ((16, True), *((total, False) for total in (16, 15, 14, 13, 12, 18, 21)))
_YET_TO_PLAY = (1, 14, 17, 19, 11, 8, 18, 12)
_DREW = (1, 14, 14, 14, 12, 4, 22, 19)
_KEPT_TWO = (0, 6, 18, 26, 10, 12, 20, 8)
_KEEN_DREW = (4, 40, 14, 12, 8, 4, 11, 7)
_KEEN_KEPT_TWO = (0, 18, 44, 18, 8, 5, 6, 1)
_KEEN_EXCHANGES = 4


def plays_for_the_win(view: SixteenView) -> bool:
    """In the last deal, while the game is still open, the chance of winning matters more than chips."""
    assert view.seat is not None
    best_rival = max(chips for seat, chips in enumerate(view.scores) if seat != view.seat)
    return view.number == view.size and abs(view.scores[view.seat] - best_rival) <= view.size + BEST_HAND_PRIZE


def stakes(view: SixteenView, random: Random) -> dict[Ending, float]:
    """Expected chips this deal, or if `plays_for_the_win`, the chance of winning times `CHIPS_PER_WIN`."""
    assert view.seat is not None
    showdowns, for_the_win, worths = _showdowns(view, random), plays_for_the_win(view), {}
    for total, has_prize_card in [(GOAL, True), *((total, False) for total in TOTALS)]:
        paid, chips, wins = hand_payment(total, has_prize_card, view.size).chips, 0.0, 0.0
        for (best, sharing, top_sharer, top_other), times in showdowns.items():
            if best < total <= GOAL:
                own_prize, their_prize = BEST_HAND_PRIZE, 0
            elif best == total <= GOAL:
                own_prize = their_prize = BEST_HAND_PRIZE // (sharing + 1)
            else:
                own_prize, their_prize = 0, BEST_HAND_PRIZE // max(sharing, 1)
            gain = paid + own_prize
            lead = view.scores[view.seat] + gain - max(top_sharer + their_prize, top_other)
            chips += times * gain
            if lead >= 0:
                wins += times if lead else times / 2
        worth = CHIPS_PER_WIN * wins + _WORTH_OF_A_CHIP * chips if for_the_win else chips
        worths[total, has_prize_card] = worth / _SHOWDOWNS
    return worths


def _odds(view: SixteenView, finished: SixteenTurn | None) -> tuple[int, ...]:
    if finished and finished.exchanged >= _KEEN_EXCHANGES:
        return _KEEN_DREW if finished.drew else _KEEN_KEPT_TWO
    if finished:
        return _DREW if finished.drew else _KEPT_TWO
    return _YET_TO_PLAY if view.options["draws"] else _KEPT_TWO


def _showdowns(view: SixteenView, random: Random) -> Counter[tuple[int, int, float, float]]:
    """The rivals' best total, how many have it, and the most chips with and without it before the bonus."""
    turns, columns = {turn.seat: turn for turn in view.turns}, []
    for seat, chips in enumerate(view.scores):
        if seat != view.seat:
            results = [
                (total if total <= GOAL else 0, chips + hand_payment(total, has_prize_card, view.size).chips)
                for total, has_prize_card in _ENDINGS
            ]
            columns.append(random.choices(results, _odds(view, turns.get(seat)), k=_SHOWDOWNS))
    showdowns: Counter[tuple[int, int, float, float]] = Counter()
    nobody = float("-inf")
    for rivals in zip(*columns, strict=True):
        best = max(rivals)[0] or 1
        sharers = [chips for total, chips in rivals if total == best]
        others = [chips for total, chips in rivals if total != best]
        showdowns[best, len(sharers), max(sharers, default=nobody), max(others, default=nobody)] += 1
    return showdowns
