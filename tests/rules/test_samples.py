"""The sample games are not in the registry, but pass the generic tests that need no second referee."""

from types import SimpleNamespace

import pytest

from rules import registry
from rules.simulate import play_game
from rules.verify import verify
from tests.games import FACTS
from tests.games.samples import old, together
from tests.rules import test_conformance, test_secrecy, test_translatable, test_wording
from tests.rules.helpers import CARD

CHECKS = (
    test_conformance.test_play_ends_and_leaves_no_moves,
    test_conformance.test_cards_are_conserved,
    test_conformance.test_offered_moves_work_and_all_others_are_refused,
    test_conformance.test_those_who_may_act_have_moves_that_no_other_seat_can_spoil,
    test_conformance.test_state_survives_json_and_play_goes_on_from_it,
    test_conformance.test_the_best_score_wins_and_partners_share_theirs,
    test_secrecy.test_exchanging_unseen_cards_changes_nothing_that_is_shown,
    test_wording.test_every_legal_move_has_one_key,
    test_wording.test_a_waiting_hand_changes_only_with_its_cards_or_the_deal,
)
SAMPLE_FACTS = SimpleNamespace(
    cards_in=lambda state: [*sum(state.hands, state.pack), *CARD.findall(repr(state.played))],
    face_up=lambda state, watcher: None,
    turned_up=lambda state, step, watcher: (step.played.move, step.state.last),
)
every_sample = pytest.mark.parametrize("game", [old.GAME, together.GAME], ids=lambda game: game.key)


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    for game in (old.GAME, together.GAME):
        monkeypatch.setitem(FACTS, game.key, SAMPLE_FACTS)
        monkeypatch.setitem(registry.GAMES, game.key, game)
        monkeypatch.setitem(registry.EDITIONS, (game.key, game.version), game)


@every_sample
@pytest.mark.parametrize("check", CHECKS)
def test_a_sample_conforms(game, check):
    for size in (3, 4):
        check(game, size)


@every_sample
def test_every_level_plays_a_game_that_verifies(game):
    written = play_game(game, ["easy", "normal", "hard", "random"], {"deals": 3}, 1, 0)
    assert verify(written) == written["shuffle"]["commitment"]


def test_the_new_sample_can_be_translated_and_the_old_one_stays_in_english():
    test_translatable.test_tables_hands_and_replays(together.GAME, 4)
    with pytest.raises(AssertionError):
        test_translatable.test_tables_hands_and_replays(old.GAME, 4)
