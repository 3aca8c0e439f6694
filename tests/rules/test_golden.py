"""One whole game of each kind, as players read it, kept in golden/.

After changing the wording on purpose, rewrite the files and read the diff:

    REWRITE_GOLDEN=1 pytest tests/rules/test_golden.py
"""

import os
from pathlib import Path
from random import Random

import pytest

from rules.registry import GAMES
from rules.text import listed
from tests.games import FACTS
from tests.rules.helpers import NAMES, VOICE, Table, seeded


def block(title, lines):
    return [f"  {title if index == 0 else '':<7}| {line}" for index, line in enumerate(lines)]


def rules_of(table):
    game, options = table.game, table.state.options
    lesson = game.wording.lesson_for(options)
    yield f"{game.title}, with {options}. Buttons in [brackets] are live."
    yield from block("lesson", (lesson.pitch, *lesson.steps, lesson.example, lesson.choices, lesson.first_time))
    yield from block("rules", [game.wording.rule(option, options[option.name]) for option in game.options])


def turn(table, random):
    seat, wording = table.state.turn, table.game.wording
    before, hand, legal = table.view(seat), table.hand(seat), table.legal
    keys = " ".join(f"[{key.label}]" if key.move in legal else key.label for key in hand.keys)
    yield ""
    yield from block("table", table.text.centre + table.text.news)
    yield from block(NAMES[seat], (*hand.lines, keys))
    move = table.choice("easy" if seat % 2 else "random", random)
    yield f"  > {wording.move_name(move)}"
    yield from block("replay", [wording.commentary(before, table.play(move).step.played, table.view(seat), VOICE)])


def end_of_deal(table):
    yield f"\n--- {table.recap.title}"
    yield from table.recap.lines
    for seat in range(len(table.state.scores)):
        yield from block(NAMES[seat], table.recap_for(seat).own)
    yield " · ".join(f"{NAMES[seat]}: {standing}" for seat, standing in enumerate(table.text.standing))


def playthrough(game):
    (size, options), wording = FACTS[game.key].GOLDEN, game.wording
    table, random = Table(game, size, seeded(16), **options), Random(16)
    yield from rules_of(table)
    while table.state.turn is not None:
        if not table.state.played:
            yield f"\n=== {wording.heading(table.view())}; {wording.dealer_word}: {NAMES[table.state.dealer]}"
        yield from turn(table, random)
        if table.step.ended:
            yield from end_of_deal(table)
    yield f"\nWon by {listed([NAMES[seat] for seat in game.winners(table.deals)])}."
    yield " · ".join(f"{NAMES[seat]}: {wording.final_score(table.view(), seat)}" for seat in range(size))


@pytest.mark.parametrize("key", GAMES)
def test_the_playthrough_reads_as_it_did(key):
    path, text = Path(__file__).parent / "golden" / f"{key}.txt", "\n".join(playthrough(GAMES[key])) + "\n"
    if os.environ.get("REWRITE_GOLDEN"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
