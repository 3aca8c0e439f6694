"""Hints and reviews, in every registered game: they agree, and a reason tells two moves apart."""

import re
from functools import cache
from random import Random

from rules import options
from rules.cards import RANK, card_of, name
from rules.coach import judge
from rules.phrases import close_call
from rules.simulate import play_game
from rules.verify import replay
from tests.games import FACTS
from tests.rules.sampling import every_game

POSITIONS = 12  # of each variant
EFFORT = 0.05  # the worths need not be good ones
FIGURE = r"[−+]?\d+(?:\.\d)?%?"
SAME_FIGURES = re.compile(rf"(?<![\d.−+])({FIGURE})(?: \w+)?, against \1(?![\d.])")


@cache
def appraised(game):
    """Choices from all through some games, with the worth of each move."""
    found, computers = [], game.computers.with_effort(EFFORT)
    for index, chosen in enumerate(FACTS[game.key].VARIANTS):
        written = play_game(game, ["normal"] * game.lone_seats, options.complete(game.options, chosen), 8, index)
        views = (game.view(state, step.played.seat) for state, _, step in replay(written))
        choices = [view for view in views if len(game.moves(view)) > 1]
        for view in Random(index).sample(choices, min(POSITIONS, len(choices))):
            found.append((view, computers.appraise(view, Random(0))))
    return found


def rivals(worths):
    """The best move, with each of a few others."""
    best, *others = sorted(worths, key=lambda move: -worths[move])
    return [(best, other) for other in {*others[:2], *others[-2:]}]


def sentences(reason, about):
    """Without the name of the card that they speak for, so that "Keep 5♥" and "Keep 5♣" are one sentence."""
    if card_of(about) in RANK:
        reason = reason.replace(name(card_of(about)), "it")
    return set(re.split(r"(?<=[.!]) ", reason)) - {""}


@every_game
def test_a_review_faults_a_move_exactly_when_its_reason_calls_it_worse(game):
    for view, worths in appraised(game):
        for best, made in rivals(worths):
            review = judge(game, view, worths, made)
            assert review.best == best
            as_good = close_call(game.wording.choice_name(view, made))
            assert (review.cost == 0) == review.reason.endswith(as_good), review


@every_game
def test_a_hint_calls_a_move_worse_only_if_a_review_would(game):
    for view, worths in appraised(game):
        hint = judge(game, view, worths)
        reviews = [judge(game, view, worths, move) for move in worths if move != hint.best]
        assert judge(game, view, worths, hint.best).cost == 0
        assert hint.reason in [review.reason for review in [each for each in reviews if each.cost] or reviews]


@every_game
def test_a_reason_says_nothing_that_is_as_true_of_the_other_move(game):
    computers = game.computers
    for view, worths in appraised(game):
        for best, other in rivals(worths):
            ideas = computers.idea(view, best, other), computers.idea(view, other, best)
            assert not sentences(ideas[0], best) & sentences(ideas[1], other), f"{best} and {other}"
            if (review := judge(game, view, worths, other)).cost:
                reverse = computers.compare(view, worths, other, best)
                assert not sentences(review.reason, best) & sentences(reverse, other), f"{best} and {other}"
                assert not SAME_FIGURES.search(review.reason)


def test_figures_that_are_alike_are_noticed():
    assert SAME_FIGURES.search("Chance of winning: 0%, against 0% for “Stand”.")
    assert not SAME_FIGURES.search("Chance of winning: 10%, against 0% for “Stand”.")
