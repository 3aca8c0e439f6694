"""The Python names that games and scripts from other packages rely on."""

from functools import reduce
from importlib import import_module
from random import Random

import pytest

from rules.cards import RANK, without
from rules.options import complete
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.state import playing_order

PUBLIC = {
    "rules.ask": "Amount Key OneOf SomeCards",
    "rules.cards": "Hands PACK RANK SUITS name without",
    "rules.game": "Computers Game Game.apply Game.choose Game.moves Game.side_of Game.view Play Play.automatic"
    " Play.early Play.start Play.usual_moves",
    "rules.options": "Option complete",
    "rules.registry": "GAMES",
    "rules.scene": "Counter Mark News Race Recap Scene SceneSeat Shown Zone numbered",
    "rules.shuffle": "FairShuffler Shuffler",
    "rules.state": "Played State State.acting State.as_deal State.seen_by Step Step.same_turn View playing_order put",
    "rules.text": "decimal joined labelled layout listed noted percent series tr trc trn",
    "rules.voice": "voiced who",
    "rules.wording": "HandText Key Lesson Recap SceneWording TableText Wording Wording.commentary Wording.move_name"
    " listed spread",
}


@pytest.mark.parametrize(("module", "name"), [(module, name) for module in PUBLIC for name in PUBLIC[module].split()])
def test_a_public_name_is_there(module, name):
    assert reduce(getattr, name.split("."), import_module(module)) is not None


@pytest.mark.parametrize("key", ["ranter", "twenty-one", "twenty-nine", "sixteen", "eights", "hearts", "cribbage"])
def test_a_script_plays_a_game_through_with_the_public_names(key):
    game, shuffler, random = GAMES[key], FairShuffler("seed", "input"), Random(1)
    state = game.play.start(4, complete(game.options, {}), shuffler)
    assert playing_order(state.dealer, 4)[-1] == state.dealer
    while state.turn is not None:
        view = game.view(state, state.turn)
        move = game.choose(view, "easy", random)
        assert move in game.moves(view)
        assert all(card in RANK for card in view.hand)
        state = game.apply(state, move, shuffler).state


def test_without_takes_out_one_copy():
    assert without(("7D", "KS", "7D"), "7D") == ("KS", "7D")
    assert without(("KS",), "7D") == ("KS",)
