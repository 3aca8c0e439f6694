"""Who sits with whom. Pure: the same players, meetings and seed give the same tables."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from random import Random
from typing import TypeAlias

Tables: TypeAlias = list[list[int]]
Seats: TypeAlias = list[int | None]  # None is a computer
Meetings: TypeAlias = Counter[tuple[int, int]]  # each pair is counted in both orders

BEST_SIZE = 4
_SQUARES = (3, 4, 5)  # so many tables of so many can go on until everyone has met everyone once
_TIMES_IN_FIELD_OF_4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))
_SWAPS, _TRIED_A_SWAP = 300, 24


def table_sizes(people: int, seats: range, aim: int | None = None) -> list[int]:
    """People at each table: even, near to `aim` or to four, and needing the fewest computers. Largest first."""
    fewest = max(seats[0], 2)  # points come only from beating people
    count = max(min(round(people / (aim or BEST_SIZE)), people // fewest), math.ceil(people / seats[-1]))
    if not aim:
        count = next((size for size in _SQUARES if size * size == people and size in seats), count)
    size, larger = divmod(people, count)
    return [size + 1] * larger + [size] * (count - larger)


def meetings(groups: Iterable[Sequence[int]]) -> Meetings:
    return Counter((one, other) for group in groups for one, other in permutations(group, 2))


def in_order(players: Sequence[int], sizes: Sequence[int]) -> Tables:
    waiting = iter(players)
    return [list(islice(waiting, size)) for size in sizes]


def mixed(players: Sequence[int], sizes: Sequence[int], met: Meetings, seed: str) -> Tables:
    """Tables at which few have met before. Give every round of a tournament the same seed."""
    drawn, random = Random(seed).sample(players, len(players)), Random(f"{seed}:{met.total()}")
    tables = next((tables for tables in _squares(drawn, sizes) if not _repeaters(tables, met)), None)
    tables = tables or _untangled(in_order(random.sample(drawn, len(drawn)), sizes), met, random)
    return [random.sample(table, len(table)) for table in tables]


def with_new_partners(table: Sequence[int], sides: int, partnered: Meetings) -> list[int]:
    """The table in an order that repeats the fewest partnerships."""

    def repeats(order: Sequence[int]) -> int:
        return sum(partnered[pair] for pair in meetings(order[side::sides] for side in range(sides)))

    return list(min(permutations(table), key=repeats) if sides else table)


def with_even_sides(seats: Sequence[int | None], sides: int) -> Seats:
    """From best to worst, so that the first plays with the fourth against the second and third."""
    return [*seats[:sides], *reversed(seats[sides:])] if sides else list(seats)


def computers_partners(seats: Sequence[int | None], sides: int) -> list[int]:
    partnerships = (seats[side::sides] for side in range(sides))
    return [player for side in partnerships if None in side for player in side if player is not None]


def share_computers(tables: Sequence[Seats], sides: int, had: Counter[int]) -> None:
    """Swaps seats, at one table if that will do, until computers partner those who have `had` one least often."""
    for here in tables:
        for player in computers_partners(here, sides):
            spared = [
                (had[other], there is not here, there, other)
                for there in tables
                for other in there
                if other is not None and other not in computers_partners(there, sides) and had[other] < had[player]
            ]
            if spared:
                *_, there, other = min(spared, key=lambda swap: swap[:2])
                mine, theirs = here.index(player), there.index(other)
                here[mine], there[theirs] = other, player


def _squares(players: Sequence[int], sizes: Sequence[int]) -> Iterator[Tables]:
    """The parallel classes of an affine plane, if the tables make one. A search would seldom find them all."""
    size = len(sizes)
    if size not in _SQUARES or set(sizes) != {size}:
        return
    rows = in_order(players, sizes)

    def column(row: int, slope: int, start: int) -> int:
        return _TIMES_IN_FIELD_OF_4[slope][row] ^ start if size == 4 else (slope * row + start) % size

    yield rows
    for slope in range(size):
        yield [[rows[row][column(row, slope, start)] for row in range(size)] for start in range(size)]


def _repeaters(tables: Tables, met: Meetings) -> list[tuple[list[int], int]]:
    """The table and seat of everyone who has met somebody at it."""
    return [(table, seat) for table in tables for seat, player in enumerate(table) if _known(player, table, met)]


def _known(player: int, table: Sequence[int], met: Meetings) -> int:
    return sum([met.get((player, other), 0) for other in table])


def _untangled(tables: Tables, met: Meetings, random: Random) -> Tables:
    """Swaps someone who is in old company, again and again. A swap that gains nothing may open the way to one."""
    seats = [(table, seat) for table in tables for seat in range(len(table))]

    def cost(here: list[int], one: int, there: list[int], other: int) -> int:
        after = _known(one, there, met) + _known(other, here, met) - 2 * met[one, other]
        return after - _known(one, here, met) - _known(other, there, met)

    for _ in range(_SWAPS):
        if len(tables) < 2 or not (repeaters := _repeaters(tables, met)):
            break
        here, seat = random.choice(repeaters)
        others = [each for each in random.sample(seats, min(_TRIED_A_SWAP, len(seats))) if each[0] is not here]
        costs = [cost(here, here[seat], there, there[place]) for there, place in others]
        if min(costs) <= 0:
            there, place = others[costs.index(min(costs))]
            here[seat], there[place] = there[place], here[seat]
    return tables
