"""What the play of every registered game must do."""

import json

import pytest

from bot.store import codec
from rules import record
from rules.cards import PACK
from rules.game import IllegalMoveError
from rules.registry import GAMES
from rules.verify import verify
from tests.games import FACTS
from tests.rules.helpers import CARD, everything_shown, simulated
from tests.rules.referee import ObjectionError
from tests.rules.sampling import deals_of, ended_deals, every_game, every_table, sample_games, sample_moments


@every_table
def test_play_ends_and_leaves_no_moves(game, size):
    for shuffler, moments in sample_games(game, size):
        _, seat, move, step = moments[-1]
        assert step.state.turn is None
        assert step.state.acting == ()
        assert step.ended.scores == step.state.scores
        assert not any(game.moves(game.view(step.state, seat)) for seat in (None, *range(size)))
        with pytest.raises(IllegalMoveError):
            game.apply(step.state, move, shuffler, seat)


@every_table
def test_cards_are_conserved(game, size):
    cards_in, packs = FACTS[game.key].cards_in, getattr(FACTS[game.key], "PACKS", 1)
    for _, moments in sample_games(game, size):
        pack = sorted(list(set(cards_in(moments[0].state)) & set(PACK)) * packs)
        assert pack
        for state, *_ in moments:
            assert sorted(cards_in(state)) == pack


@every_table
def test_offered_moves_work_and_all_others_are_refused(game, size):
    seen = {moment.move for _, moments in sample_games(game, size) for moment in moments}
    others = seen | {"", "pass", "STAND", "stand ", "play:", "play:1X", "exchange:", "draw:AS"}
    for shuffler, (state, seat, *_) in sample_moments(game, size, 6):
        offered = game.moves(game.view(state, seat))
        assert len(set(offered)) == len(offered) > 0
        assert game.play.is_in(state, seat)
        assert game.play.automatic(game.view(state, seat)) in (None, *offered)
        for move in offered:
            assert game.apply(state, move, shuffler.fair, seat).played[:2] == (seat, move)
        waiting = [(other, offered[0]) for other in range(size) if other not in state.acting]
        for mover, move in [*waiting, *((seat, move) for move in others - set(offered))]:
            with pytest.raises(IllegalMoveError, match=r"^that move is not allowed now$"):
                game.apply(state, move, shuffler.fair, mover)


@every_table
def test_those_who_may_act_have_moves_that_no_other_seat_can_spoil(game, size):
    for _, (state, mover, _, step) in sample_moments(game, size):
        moves = {seat: game.moves(game.view(state, seat)) for seat in (None, *range(size))}
        assert {seat for seat in moves if moves[seat]} == set(state.acting)
        assert state.turn == state.acting[0]
        for seat in set(state.acting) & set(step.state.acting) - {mover}:
            assert step.ended or game.moves(game.view(step.state, seat)) == moves[seat]


@every_table
def test_a_move_chosen_early_is_legal_when_the_turn_comes_with_the_same_cards(game, size):
    for _, moments in sample_games(game, size):
        for deal in deals_of(moments)[:3]:
            chosen = {}
            for state, seat, *_ in deal:
                early = chosen.pop((seat, state.hands[seat]), set())
                assert early <= set(game.moves(game.view(state, seat)))
                for waiting in set(range(size)) - set(state.acting):
                    chosen.setdefault((waiting, state.hands[waiting]), set()).update(
                        game.play.early(game.view(state, waiting))
                    )


@every_table
def test_state_survives_json_and_play_goes_on_from_it(game, size):
    def revived(value):
        return codec.decode(type(value), codec.encode(value))

    for shuffler, (state, seat, move, step) in sample_moments(game, size, 8):
        assert type(state) is game.play.state_type
        assert revived(step.state) == step.state
        assert step.ended is None or revived(step.ended) == step.ended
        assert game.apply(revived(state), move, shuffler.fair, seat) == step
        assert everything_shown(game, revived(state), seat) == everything_shown(game, state, seat)


@every_table
def test_the_best_score_wins_and_partners_share_theirs(game, size):
    for _, moments in sample_games(game, size):
        scores = moments[-1].step.state.scores
        best = (min if game.lowest_wins else max)(scores)
        if size == 1:  # against the bank
            best = max(best, moments[0].state.scores[0] + 1)
        assert game.winners(ended_deals(moments)) == tuple(seat for seat in range(size) if scores[seat] == best)
        assert all(scores[seat] == scores[game.side_of(seat, size)] for seat in range(size))


@every_game
def test_a_state_or_view_that_reaches_a_log_names_no_card(game):
    shuffler, moments = sample_games(game, game.seats[0])[0]
    state = moments[0].state
    assert not CARD.search(f"{state!r} {game.view(state, state.turn)!r}")
    assert shuffler.fair.seed not in repr(shuffler.fair)


@every_table
def test_moves_in_any_order_verify_and_pass_a_second_referee(game, size):
    for shuffler, moments in sample_games(game, size):
        written = record.write(game, ["random"] * size, moments[-1].step.state, ended_deals(moments), shuffler.fair)
        FACTS[game.key].referee(written)
        assert verify(written) == written["shuffle"]["commitment"]


@pytest.mark.parametrize("key", GAMES)
def test_easy_computers_pass_a_second_referee_at_every_size(key):
    for size in GAMES[key].seats:
        FACTS[key].referee(json.loads(json.dumps(simulated(key, size))))


@pytest.mark.parametrize("key", GAMES)
def test_the_second_referee_objects_to_a_wrong_score(key):
    written = simulated(key, GAMES[key].seats[0])
    written["deals"][0]["scores"][0] += 1
    with pytest.raises(ObjectionError):
        FACTS[key].referee(written)
