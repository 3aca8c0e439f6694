"""Pegging by rule of thumb, on ranks alone, and playing a deal's cards out that way."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import inf

from rules.cards import KING
from rules.cribbage.scoring import COUNT, LIMIT, Ranks, count_of, pegged, total

ALL_RANKS = range(1, KING + 1)
_HOLDS_A_RANK = 0.2  # the chance that the next player has a card of any one rank


@lru_cache(maxsize=16384)
def judged(pile: Ranks) -> tuple[float, int]:
    """How good the pile's last card looks, and what it scores."""
    points = total(pegged(pile))
    return points - _risk(pile[-2:], count_of(pile)), points


def replies(pile: Ranks) -> list[int]:
    """The ranks that would score on this pile."""
    room = LIMIT - count_of(pile)
    return [rank for rank in ALL_RANKS if COUNT[rank] <= room and pegged((*pile, rank))]


@cache
def _risk(latest: Ranks, count: int) -> float:
    """What the next player may expect from the best reply, less a little for a count that is hard to follow."""
    answers = []
    for rank in ALL_RANKS:
        if (after := count + COUNT[rank]) <= LIMIT:
            matches = total(tuple(score for score in pegged((*latest, rank)) if score.kind in ("alike", "run")))
            answers.append(matches + 2 if after in (15, LIMIT) else matches)
    risk = 0.0
    for points in sorted(answers):
        risk += _HOLDS_A_RANK * (points - risk)
    return risk - (1 - _HOLDS_A_RANK) ** len(answers)


def favourite(hand: Sequence[int], pile: Ranks, room: int) -> int:
    """The rank to play, or 0 if none fits. Low cards are saved for the end of a pile, and pairs invite a third."""
    if len(hand) == 1:
        return hand[0] if COUNT[hand[0]] <= room else 0
    best, most = 0, -inf
    for rank in hand:
        if COUNT[rank] <= room:
            merit = judged((*pile, rank))[0] + 0.03 * rank + (0.3 if hand.count(rank) > 1 else 0.0)
            if merit > most:
                best, most = rank, merit
    return best


def play_out(hands: Sequence[list[int]], pile: Ranks, seat: int, rank: int) -> Iterator[tuple[int, int]]:
    """Each seat that scores, with its points, once `seat` has played `rank`. The hands are used up."""
    size, room = len(hands), LIMIT - count_of(pile)
    while rank:
        hands[seat].remove(rank)
        pile, room, player = (*pile, rank), room - COUNT[rank], seat
        if points := judged(pile)[1]:
            yield player, points
        for step in range(1, 2 * size + 1):
            if step == size + 1:  # nobody can play, so go round again from zero
                if room:
                    yield player, 1
                pile, room = (), LIMIT
            seat = (player + step) % size
            if rank := favourite(hands[seat], pile, room):
                break
