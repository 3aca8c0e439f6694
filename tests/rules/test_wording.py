"""What the wording of every registered game must do."""

from rules.cards import name
from tests.rules.helpers import VOICE, everything_shown
from tests.rules.sampling import ended_deals, every_game, every_table, sample_games, sample_moments


@every_table
def test_every_legal_move_has_one_key(game, size):
    for _, (state, seat, *_) in sample_moments(game, size):
        view = game.view(state, seat)
        keys = game.wording.hand(view, VOICE).keys
        assert len({key.move for key in keys}) == len(keys) <= 20
        assert set(game.moves(view)) <= {key.move for key in keys}
        for _, label, card in keys:
            assert 0 < len(label) <= 40
            assert card is None or (card in view.hand + state.dealt[seat] and name(card) in label)


@every_table
def test_a_waiting_hand_changes_only_with_its_cards_or_the_deal(game, size):
    for _, (state, _, _, step) in sample_moments(game, size):
        for seat in set(range(size)) - {*state.acting, *step.state.acting}:
            if not step.ended and state.hands[seat] == step.state.hands[seat]:
                before, after = (game.wording.hand(game.view(each, seat), VOICE) for each in (state, step.state))
                assert before == after
                assert tuple(key.move for key in before.early) == game.play.early(game.view(state, seat))


@every_table
def test_a_finished_game_can_be_shown_and_tallied(game, size):
    for _, moments in sample_games(game, size):
        final = moments[-1].step.state
        for seat in range(size):
            view, heading, table, recap, hand = everything_shown(game, final, seat)
            assert all([heading, recap.title, *recap.lines, *recap.own, game.wording.final_score(view, seat)])
            assert all([*table.standing, *table.centre, *table.news, *hand.lines])
            assert len(table.standing) == size
            tallies = game.play.tallies(final.options, ended_deals(moments), seat)
            assert {type(tally) for tally in tallies.values()} == {int}


@every_game
def test_descriptions_fit_a_slash_command(game):
    assert 0 < len(game.wording.lesson.pitch) <= 100
    assert all(0 < len(option.meaning) <= 80 for option in game.options)
