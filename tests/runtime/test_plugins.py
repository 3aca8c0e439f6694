"""Games from other packages, found as an installed package's would be."""

import os
import sys

import pytest

from bot.runtime import plugins
from rules import registry
from tests.process import harness

PRELUDE = """
from copy import copy
from dataclasses import replace
from rules.options import Option
from rules.ranter import RANTER

def variant(key="cuckoo", pitch="Swap or stand.", more=(), **changes):
    wording = copy(RANTER.wording)
    wording.lesson = replace(wording.lesson, pitch=pitch)
    return replace(RANTER, **{"key": key, "wording": wording, "options": (*RANTER.options, *more)} | changes)
"""


def install(folder, **games):
    """A package with a module and an entry point for each game, which is given as an expression."""
    about = folder / "more_games-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: more-games\nVersion: 1\n")
    entries = [f"{name} = plugin_{name}:GAME" for name in games]
    (about / "entry_points.txt").write_text("\n".join(("[parlour.games]", *entries)))
    for name, game in games.items():
        (folder / f"plugin_{name}.py").write_text(f"{PRELUDE}\nGAME = {game}\n")


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Installs and loads some games, and gives the keys that were added."""
    before = [(table, dict(table)) for table in (registry.GAMES, registry.EDITIONS)]

    def run(**games):
        install(tmp_path, **games)
        monkeypatch.syspath_prepend(tmp_path)
        plugins.load.cache_clear()
        plugins.load()
        plugins.load()
        return registry.GAMES.keys() - before[0][1].keys()

    yield run
    for table, entries in before:
        table.clear()
        table.update(entries)
    for name in [name for name in sys.modules if name.startswith("plugin_")]:
        del sys.modules[name]


UNSOUND = {
    "__import__('no_such_module')": "No module named 'no_such_module'",
    "__import__('sys').exit(3)": "SystemExit(3)",
    "1 +": "SyntaxError",
    "variant": "it is not a rules.game.Game",
    "variant(play=type(RANTER.play))": "its play is not an instance of Play",
    "variant('ranter', version=2)": "already a game called ranter",
    "variant('Cuckoo')": "its key must be",
    "variant('cuckoo:2')": "its key must be",
    "variant('c' * 33)": "its key must be",
    "variant('mixed')": "its key must be",
    "variant(version='1')": "its version must be",
    "variant(seats=range(0))": "its seats must be",
    "variant(title='')": "its title must have 1 to 100",
    "variant(pitch='p' * 101)": "its pitch must have 1 to 100",
    "variant(more=[Option('timer', True, 'Timed')])": "already an option called timer",
    "variant(more=[Option('level', True, 'Level')])": "already an option called level",
    "variant(more=[Option('lives', True, 'Again')])": "already an option called lives",
    "variant(more=[Option('wild cards', True, 'Wild')])": "the name of its option wild cards",
    "variant(more=[Option('wild', True, 'w' * 95)])": "the meaning of its option wild",
    "variant(more=[Option('wild', 'a', 'Wild', words=tuple('abcdefghijklmnopqrstuvwxyz'))])": "may have 25 words",
    "variant(more=[Option('wild', 1, 'Wild', span=range(2**60))])": "is too wide",
    "variant(more=[Option('wild', 9, 'Wild', span=range(3))])": "wild takes a whole number from 0 to 2",
    "variant(more=[Option(f'o{n}', True, 'On') for n in range(24)])": "more than 23 options",
    "variant(more=[Option(n, n * 9, 'W', words=(n * 9, *(c * 99 for c in 'abcdefghijklmnopqrst'))) for n in 'xy'])": (
        "only 8000 characters"
    ),
}


@pytest.mark.parametrize("game", UNSOUND)
def test_an_unsound_game_is_logged_once_and_left_out_alone(load, caplog, game):
    assert load(bad=game, good="variant('gnav')") == {"gnav"}
    (line,) = caplog.messages
    assert line.startswith("The game bad (plugin_bad:GAME) is left out: ")
    assert UNSOUND[game] in line


def test_of_two_games_with_one_key_the_first_by_name_stays(load, caplog):
    assert load(b="variant(title='Second')", a="variant(title='First')") == {"cuckoo"}
    assert registry.GAMES["cuckoo"].title == "First"
    assert "already a game called cuckoo" in caplog.text


def test_there_are_never_more_than_25_games(load, caplog):
    load(**{f"g{number}": f"variant('g{number}', 'P', options=())" for number in range(25)})
    assert len(registry.GAMES) == 25
    assert "only 25 games" in caplog.text


async def test_the_command_and_its_workers_know_an_added_game(tmp_path):
    install(tmp_path, cuckoo="variant()", bad="None")
    path = os.pathsep.join((str(tmp_path), *sys.path))
    arguments = ("cuckoo", "--seats", "easy,easy", "--games", "4", "--records", "out")
    played = await harness.parlour(tmp_path, "simulate", *arguments, PYTHONPATH=path)
    assert played.returncode == 0
    assert played.stderr.count("is left out") == 1
    assert (await harness.parlour(tmp_path, "verify", "out", PYTHONPATH=path)).stdout.count("cuckoo") == 4
