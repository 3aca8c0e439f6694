"""No word of any game may bypass `rules.text`: in a language that has no words, none must be left."""

import re
from dataclasses import fields
from random import Random

import pytest

from rules import options
from rules.text import layout, tr, translate
from rules.voice import Nameless
from tests.games import FACTS
from tests.rules.helpers import texts_in, values_of
from tests.rules.sampling import every_game, every_table, sample_games, sample_moments


class Wordless:
    """A catalogue that keeps only the placeholders of each message."""

    def gettext(self, message):
        return " ".join(re.findall(r"{\w+}", message))

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


class NumberingVoice(Nameless):
    def seat(self, seat):
        return f"#{seat}"


def untranslated(texts):
    """The letters that are left, but for the ranks of cards."""
    distinct = {(type(text), text): text for text in texts}.values()
    left = (re.sub(r"\b[AJQK]\b", "", translate(text, Wordless())) for text in distinct)
    return {text for text in left if re.search(r"[^\W\d_]", text)}


def read_from(game, view):
    texts = texts_in(game.scene(view))
    if view.seat is not None:
        texts += [*texts_in(game.wording.ask(view)), game.wording.score(view.scores[view.seat])]
        if view.turn is None:
            texts.append(game.wording.final_score(view, view.seat))
    return texts


def test_the_check_sees_a_word_that_was_spliced_in():
    card = tr("Play {card}", card="K♠")
    assert untranslated([card, layout("-# {}", card)]) == set()
    assert len(untranslated([f"-# {card}", tr("You hold {rank}", rank="an ace"), layout("{} first", card)])) == 3


@every_table
def test_tables_hands_and_replays(game, size):
    wording, random, texts = game.wording, Random(size), []
    for _, moments in sample_games(game, size):
        telling = [moment for moment in moments if moment.step.ended][-3:]
        for state, seat, move, step in telling + random.sample(moments, min(len(moments), 25)):
            before, after = game.view(state, seat), game.view(step.state, seat)
            texts += [wording.situation(before), wording.move_name(move)]
            texts.append(wording.commentary(before, step.played, after, NumberingVoice()))
            for view in (before, after, game.view(step.state, random.choice([None, (seat + 1) % size]))):
                texts += read_from(game, view)
    assert not untranslated(texts)


@every_table
def test_hints(game, size):
    """The worths are made up, since an appraisal is slow and only the words matter here."""
    random, texts = Random(size), []
    for _, (state, seat, *_) in sample_moments(game, size):
        view = game.view(state, seat)
        worths = {move: random.choice((0.2, 0.3, 0.9)) for move in game.moves(view)}
        best, *others = sorted(worths, key=worths.get, reverse=True)
        texts += [game.computers.compare(view, worths, best, other) for other in others[-1:]]
    assert texts
    assert not untranslated(texts)


@every_game
def test_lessons_rules_and_names(game):
    wording = game.wording
    texts = [game.title, wording.deal_word, wording.dealer_word, wording.chart_title(), *wording.tally_names.values()]
    tables = [{}, *FACTS[game.key].VARIANTS]
    for option in game.options:
        texts += [option.meaning, *(wording.rule(option, value) for value in values_of(option))]
        tables += [{option.name: value} for value in values_of(option)]
    for lesson in (wording.lesson_for(options.complete(game.options, chosen)) for chosen in tables):
        texts += [*lesson.steps, *(getattr(lesson, field.name) for field in fields(lesson) if field.name != "steps")]
    assert not untranslated(texts)


@pytest.mark.parametrize("chosen", [{"1": 9}, {"2": "3"}, {"6": 0}])
def test_the_refusal_of_an_option(chosen):
    offered = (options.Option("1", 0, "", span=range(2)), options.Option("2", "4", "", words=("4", "5")))
    with pytest.raises(options.OptionError) as refusal:
        options.complete(offered, chosen)
    assert not untranslated(refusal.value.args)
