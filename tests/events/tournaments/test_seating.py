from itertools import chain

import pytest

from bot.events.tournaments import seating
from rules.registry import GAMES


def evening(people, sizes, rounds, seed):
    played = []
    for _ in range(rounds):
        tables = seating.mixed(range(people), sizes, seating.meetings(played), seed)
        assert sorted(chain(*tables)) == list(range(people))
        assert list(map(len, tables)) == sizes
        played += tables
    return played


def repeats(tables):
    return sum(times - 1 for times in seating.meetings(tables).values()) // 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_everyone_sits_at_even_tables_with_no_needless_computer(game):
    for people in range(2, 201):
        sizes = seating.table_sizes(people, game.seats)
        assert sum(sizes) == people
        has_bye = game.seats[-1] == 2 and people % 2 == 1  # the odd one out plays a computer
        assert sizes.count(1) == (1 if has_bye else 0)
        assert 1 <= sizes[-1] <= sizes[0] <= min(sizes[-1] + 1, game.seats[-1], 7)
        needs_none = any(count * game.seats[0] <= people <= count * game.seats[-1] for count in range(people))
        computers = sum(max(game.seats[0] - size, 0) for size in sizes)
        assert computers == 0 if needs_none else computers < game.seats[0]


@pytest.mark.parametrize(("size", "rounds"), [(3, 4), (4, 5), (5, 6)])
def test_square_numbers_reach_the_known_best(size, rounds):
    sizes = seating.table_sizes(size * size, GAMES["ranter"].seats)
    assert sizes == [size] * size
    for seed in "abcde":
        assert repeats(evening(size * size, sizes, rounds, seed)) == 0


@pytest.mark.parametrize(
    ("people", "rounds", "most"), [(8, 2, 4), (12, 2, 3), (14, 3, 0), (20, 3, 0), (30, 5, 0), (200, 10, 0)]
)
def test_other_numbers_repeat_little(people, rounds, most):
    """Where `most` is not 0, no seating does better."""
    sizes = seating.table_sizes(people, range(2, 8))
    assert [repeats(evening(people, sizes, rounds, seed)) for seed in "abc"] == [most] * 3


def test_the_seed_alone_decides():
    assert evening(14, [4, 4, 3, 3], 3, "a") == evening(14, [4, 4, 3, 3], 3, "a") != evening(14, [4, 4, 3, 3], 3, "b")


def test_four_people_have_three_different_partners():
    partnerships = []
    for _ in range(3):
        seats = seating.with_new_partners([0, 1, 2, 3], 2, seating.meetings(partnerships))
        partnerships += [seats[0::2], seats[1::2]]
    assert repeats(partnerships) == 0
