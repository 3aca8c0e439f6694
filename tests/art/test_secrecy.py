"""Two states that differ only in cards hidden from a reader give that reader the same picture."""

from itertools import islice
from random import Random

import pytest

from bot.art.pictures import draw
from bot.chat.screens.pictures import showdown_picture, table_picture
from tests.art.sitting import table_of
from tests.rules.sampling import every_game, sample_games
from tests.rules.test_secrecy import twin_states

PAIRS = 30
PAIRS_DRAWN = 4


def pictures_of(game, state, reader):
    scene = game.scene(game.view(state, reader))
    table = table_of(game, len(scene.seats))
    return table_picture(table, scene, with_showdown=True), showdown_picture(table, scene)


def twins(game, reader):
    random, size = Random(game.key), game.seats[:2][-1]
    for _ in range(200):
        found = twin_states(game, *random.choice(sample_games(game, size)), reader, random)
        pairs = [(state, twin) for state, twin in found if state != twin]
        yield from random.sample(pairs, min(len(pairs), 3))


@every_game
@pytest.mark.parametrize("reader", [0, None], ids=["a seat", "the public"])
def test_hidden_cards_change_no_byte(game, reader):
    pairs = list(islice(twins(game, reader), PAIRS))
    assert len(pairs) == PAIRS
    for number, (state, twin) in enumerate(pairs):
        for one, other in zip(pictures_of(game, state, reader), pictures_of(game, twin, reader), strict=True):
            assert one.filename == other.filename
            assert one.alt_text == other.alt_text
            if number < PAIRS_DRAWN:
                assert draw(one.subject) == draw(other.subject)
