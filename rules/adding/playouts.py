"""Playing an imagined deal to its end, fast. This loop is nearly all of `hard`'s thinking time."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from rules.adding.unseen import COUNTS, Tally

Style: TypeAlias = Sequence[Sequence[int]]  # by total, the legal counts from most to least liked
Turn: TypeAlias = tuple[int, Tally, Style]  # a seat with its hand and style


def twenty_one_liking(total: int, count: int) -> float:
    """Make 21; or leave a total that two cards are needed to finish from; or else shed a high card."""
    room = 21 - total - count
    return {0: 10.0, 14: 0.5, 15: 0.5}.get(room, 0.0) + 0.1 * count


def twenty_nine_liking(total: int, count: int) -> float:
    """Make 29; or stay just out of the next player's reach; never leave 28, which any ace or court card finishes."""
    room = 29 - total - count
    if room <= 10:
        return {0: 10.0, 1: -2.0, 2: 0.0, 3: 0.2}.get(room, -0.04 * count)
    return {11: 1.4, 12: 0.6, 13: 1.0, 15: 0.9}.get(room, 0.5) + (0.2 if count == 1 else 0.0)


def hasty_twenty_nine_liking(total: int, count: int) -> float:
    """Make 29 and avoid 28, but otherwise shed a high card, as many people do."""
    room = 29 - total - count
    return {0: 10.0, 1: -0.5}.get(room, 0.0) + 0.1 * count


def styles(limit: int, liking: Callable[[int, int], float], noise: float, number: int) -> tuple[Style, ...]:
    """Players who share `liking`, each with whims of their own, which are the same on every run."""
    random = Random(limit)

    def ranked(total: int) -> tuple[int, ...]:
        return tuple(sorted(COUNTS[: limit - total], key=lambda count: noise * random.random() - liking(total, count)))

    return tuple(tuple(ranked(total) for total in range(limit + 1)) for _ in range(number))


def finish_twenty_one(turns: Sequence[Turn], total: int, pile: int, scores: list[int]) -> None:
    """Adds the cards taken to `scores`. `turns` go round the table once, from the seat on turn."""
    seat, cards = turns[-1][0], sum(sum(hand) for _, hand, _ in turns)
    for seat, hand, style in (list(turns) * 13)[:cards]:
        for count in style[total]:
            if hand[count]:
                break
        else:
            scores[seat - 1] += pile
            total = pile = 0
            for count in style[0]:
                if hand[count]:
                    break
        hand[count] -= 1
        total += count
        pile += 1
    scores[seat] += pile


def finish_twenty_nine(turns: Sequence[Turn], total: int, pile: int, scores: list[int], passing: bool) -> None:
    """Like `finish_twenty_one`, but a trick is added to seat 0 or 1 for the whole side."""
    skipped, most_skips = 0, 3 if passing else 0
    if total == 29:
        scores[turns[-1][0] % 2] += pile
        total = pile = 0
    while True:
        for seat, hand, style in turns:
            for count in style[total]:
                if hand[count]:
                    break
            else:
                if skipped == most_skips:
                    return
                skipped += 1
                continue
            hand[count] -= 1
            total += count
            pile += 1
            skipped = 0
            if total == 29:
                scores[seat % 2] += pile
                total = pile = 0
