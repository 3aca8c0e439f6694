"""Games of random moves under random options, played once and shared by the tests that every game must pass."""

from functools import cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

import pytest

from rules.registry import GAMES
from tests.games import FACTS
from tests.rules.helpers import Table, seeded, varied_options

MOST_MOVES = 3000


def telling_sizes(game):
    """The two smallest tables, the largest, and any at which there are partners."""
    return sorted({*game.seats[:2], game.seats[-1], *game.partners_at})


def careless_levels(game, size):
    return ["random"] * (size - 1) + ["easy" if getattr(FACTS[game.key], "NEEDS_AIM", False) else "random"]


every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_table = pytest.mark.parametrize(
    ("game", "size"),
    [pytest.param(game, size, id=f"{key}-{size}") for key, game in GAMES.items() for size in telling_sizes(game)],
)


class Moment(NamedTuple):
    state: Any
    seat: int
    move: str
    step: Any


class Remembering:
    def __init__(self, shuffler):
        self.fair, self.orders = shuffler, {}

    def shuffled(self, items, label):
        order = self.fair.shuffled(items, label)
        assert self.orders.setdefault(label, order) == order, "each shuffle needs a label of its own"
        return order


@cache
def sample_games(game, size):
    """Each game's shuffler and moments. Seats that may act at once do so in any order."""
    random, games, sizes = Random(f"{game.key}/{size}"), [], telling_sizes(game)
    for number in range(1 if size > 7 else 6 // len(sizes)):
        chosen = varied_options(game, random) if number or size != sizes[0] else {}
        table, moments = Table(game, size, Remembering(seeded(random.getrandbits(64))), **chosen), []
        while (state := table.state).turn is not None and len(moments) < MOST_MOVES:
            seat = random.choice(state.acting)
            move = table.choice(careless_levels(game, size)[seat], random, seat)
            moments.append(Moment(state, seat, move, table.play(move, seat).step))
        games.append((table.shuffler, moments))
    return games


def sample_moments(game, size, most=30):
    """Some moments of each game, always with its first and last."""
    for shuffler, moments in sample_games(game, size):
        for moment in [moments[0], *Random(size).sample(moments, min(most, len(moments))), moments[-1]]:
            yield shuffler, moment


def deals_of(moments):
    return [list(deal) for _, deal in groupby(moments, lambda moment: moment.state.number)]


def ended_deals(moments):
    return [moment.step.ended for moment in moments if moment.step.ended]
