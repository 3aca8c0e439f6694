"""What the wording of every registered game must do."""

import re
from itertools import pairwise

from rules.ask import Amount, SomeCards, keys_of
from rules.cards import name
from rules.options import complete
from rules.voice import voiced
from tests.rules.helpers import VOICE, everything_shown, hand_shown, table_shown, values_of
from tests.rules.sampling import deals_of, ended_deals, every_game, every_table, sample_games, sample_moments


@every_table
def test_every_legal_move_has_one_key(game, size):
    for _, (state, seat, *_) in sample_moments(game, size):
        view = game.view(state, seat)
        ask = game.wording.ask(view)
        keys, legal = keys_of(ask), set(game.moves(view))
        assert len({key.move for key in keys}) == len(keys)
        typed = set(map(ask.move, ask.amounts)) if isinstance(ask, Amount) else set()
        needless = set(getattr(ask, "needless", ()))
        assert typed | needless <= legal <= {key.move for key in keys} | typed | needless
        assert {move.partition(":")[0] for move in needless} <= {key.move.partition(":")[0] for key in keys}
        if isinstance(ask, SomeCards):
            assert 0 < ask.count <= len(ask.among)
            assert {key.move for key in ask.among if key.card} == legal
        for _, label, card in keys:
            assert 0 < len(label) <= 40
            assert card is None or (card in view.hand + state.dealt[seat] and name(card) in label)
            assert voiced(label, VOICE) == label, "a label names no player"


def own_part(game, view):
    scene = game.scene(view)
    return {"hand": scene.hand, "reminders": scene.reminders, "prompt": scene.prompt, "ask": game.wording.ask(view)}


@every_table
def test_a_waiting_hand_changes_only_with_its_cards_or_the_deal(game, size):
    for _, (state, _, _, step) in sample_moments(game, size):
        for seat in set(range(size)) - {*state.acting, *step.state.acting}:
            if not step.ended and state.hands[seat] == step.state.hands[seat]:
                before, after = (own_part(game, game.view(each, seat)) for each in (state, step.state))
                assert before == after
                early = getattr(before["ask"], "early", ())
                assert tuple(key.move for key in early) == game.play.early(game.view(state, seat))


@every_table
def test_a_finished_game_can_be_shown_and_tallied(game, size):
    for _, moments in sample_games(game, size):
        final = moments[-1].step.state
        for seat in range(size):
            view, scene, _ = everything_shown(game, final, seat)
            recap = scene.showdown
            assert all([scene.heading, recap.title, *recap.lines, *recap.own, game.wording.final_score(view, seat)])
            assert all(table_shown(game, view).standing)
            tallies = game.play.tallies(final.options, ended_deals(moments), seat)
            assert {key.replace(" ", "_") for key in tallies} <= game.wording.tally_names.keys()
            assert {type(tally) for tally in tallies.values()} == {int}


@every_game
def test_descriptions_fit_a_slash_command(game):
    assert 0 < len(game.wording.lesson.pitch) <= 100
    assert all(0 < len(option.meaning) <= 80 for option in game.options)


@every_table
def test_a_hands_buttons_keep_their_order(game, size):
    for _, moments in sample_games(game, size):
        first_deal = deals_of(moments)[0]
        hands = [hand_shown(game, game.view(state, 0)) for state, seat, *_ in first_deal if seat == 0]
        for before, after in pairwise([key.move for key in hand.keys] for hand in hands):
            assert [move for move in before if move in after] == [move for move in after if move in before]


@every_game
def test_each_value_of_an_option_has_a_rule_of_its_own(game):
    for option in game.options:
        rules = [game.wording.rule(option, value) for value in values_of(option)]
        assert len(set(rules)) == len(rules)
        assert all(re.fullmatch(r"\S.+\.", rule) for rule in rules)


@every_game
def test_the_lesson_follows_every_switch_and_stays_short(game):
    wording, usual = game.wording, complete(game.options, {})
    assert wording.lesson == wording.lesson_for(usual)
    for option in game.options:
        lessons = [wording.lesson_for(usual | {option.name: value}) for value in values_of(option)]
        assert option.span or len({lesson.steps for lesson in lessons}) == len(lessons)
        for lesson in lessons:
            assert len("".join((lesson.pitch, *lesson.steps, lesson.example, lesson.choices))) < 1400
