"""One whole game of each kind, as players read it, kept in golden/.

After changing the wording on purpose, rewrite the files and read the diff:

    REWRITE_GOLDEN=1 pytest tests/rules/test_golden.py
"""

import os
from pathlib import Path
from random import Random

import pytest

from rules.registry import GAMES
from rules.state import leaders
from rules.wording import listed, move_name
from tests.rules.helpers import NAMES, Table, seeded

SETTINGS = {
    "ranter": (4, {"lives": 2, "cry": True, "kings": True}),
    "twenty-one": (5, {"target": 0}),
    "twenty-nine": (4, {"deals": 2}),
    "sixteen": (3, {}),
}


def block(title, lines):
    return [f"  {title if index == 0 else '':<7}| {line}" for index, line in enumerate(lines)]


def playthrough(game):
    size, options = SETTINGS.get(game.key, (game.seats[0], {}))
    table, random = Table(game, size, seeded(16), **options), Random(16)
    yield f"{game.title}, with {table.state.options}. Buttons in [brackets] are live."
    while (seat := table.state.turn) is not None:
        if not table.state.played:
            yield f"\n=== {game.wording.heading(table.view())}; {game.wording.dealer_word}: {NAMES[table.state.dealer]}"
        hand, legal = table.hand(seat), table.legal
        keys = " ".join(f"[{key.label}]" if key.move in legal else key.label for key in hand.keys)
        move = table.choice("easy" if seat % 2 else "random", random)
        yield ""
        yield from block("table", table.text.centre + table.text.news)
        yield from block(NAMES[seat], (*hand.lines, keys))
        yield f"  > {move_name(move)}"
        if table.play(move).step.ended:
            yield f"\n--- {table.recap.title}"
            yield from table.recap.lines
            yield " · ".join(f"{NAMES[seat]}: {standing}" for seat, standing in enumerate(table.text.standing))
    yield f"\nWon by {listed([NAMES[seat] for seat in leaders(table.state.scores)])}."


@pytest.mark.parametrize("key", GAMES)
def test_the_playthrough_reads_as_it_did(key):
    path, text = Path(__file__).parent / "golden" / f"{key}.txt", "\n".join(playthrough(GAMES[key])) + "\n"
    if os.environ.get("REWRITE_GOLDEN"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
