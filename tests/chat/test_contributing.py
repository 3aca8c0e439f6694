"""The game in docs/contributing.md is installed as the page says, and played."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules import registry
from rules.cards import RANK
from rules.simulate import play_game
from rules.verify import verify
from tests.games import FACTS
from tests.harness.messages import text
from tests.rules import test_scenes
from tests.rules.test_public_names import PUBLIC
from tests.rules.test_samples import CHECKS

PAGE = (Path(__file__).parents[2] / "docs/contributing.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```", PAGE))
SCENE_CHECKS = (
    test_scenes.test_a_scene_is_plain_data,
    test_scenes.test_a_scene_shows_the_table_as_it_is,
    test_scenes.test_only_a_seat_on_turn_is_prompted_to_play_and_no_playable_card_is_dimmed,
    test_scenes.test_news_is_only_added_to_and_every_open_move_makes_some,
)
DARE_FACTS = SimpleNamespace(
    cards_in=lambda state: [*sum(state.hands, state.pack)],
    face_up=lambda state, watcher: None,
    turned_up=lambda state, step, watcher: step.ended and step.ended.hands,
)


@pytest.fixture
def dare(monkeypatch, tmp_path):
    project = tomllib.loads(BLOCKS["toml"])["project"]
    ((group, entries),) = project["entry-points"].items()
    about = tmp_path / "site" / "parlour_dare-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[{group}]\ndare = {entries['dare']}\n")
    (about.parent / "dare.py").write_text(BLOCKS["python"], "utf-8")
    monkeypatch.syspath_prepend(about.parent)
    game = metadata.entry_points(group="parlour.games")["dare"].load()
    monkeypatch.setitem(registry.GAMES, game.key, game)
    monkeypatch.setitem(registry.EDITIONS, (game.key, game.version), game)
    monkeypatch.setitem(FACTS, game.key, DARE_FACTS)
    yield game
    del sys.modules["dare"]


def test_it_imports_only_public_names():
    for module, names in re.findall(r"(?m)^from (rules\S*) import (.*)", BLOCKS["python"]):
        assert set(names.split(", ")) <= set(PUBLIC[module].split())


@pytest.mark.parametrize("check", [*CHECKS, *SCENE_CHECKS])
def test_it_passes_the_generic_tests(dare, check):
    for size in (2, 6):
        check(dare, size)


def test_every_level_plays_a_game_that_is_scored_as_its_lesson_says(dare):
    for index in range(20):
        record = play_game(dare, ["easy", "normal", "hard", "random"], {}, 1, index)
        assert verify(record)
        (deal,) = record["deals"]
        ranks = [RANK[card] for (card,) in deal["hands"]]
        for rank, played, score in zip(ranks, deal["moves"], deal["scores"], strict=True):
            assert score == {"pass": 0, "dare": 2 if rank == max(ranks) else -1}[played["move"]]


@pytest.mark.draws
async def test_people_play_it_in_the_bot_across_a_restart(dare, open_world):
    world = await open_world()
    room = await world.room(3)
    await room.start("dare")
    first = room.on_turn
    assert first.hand.attachments, "the table is drawn"
    await first.press(first.hand, "Dare")
    await world.restart()
    assert "dared." in text(room.on_turn.hand)
    await room.play_out()
    assert verify(await room.record())
    assert "The cards" in text(room.host.hand)
    assert "Dare" in text(await room.host.slash("stats"))


async def test_a_lone_player_gets_computers_and_a_hint(dare, open_world):
    room = await (await open_world()).room(1)
    await room.start("dare")
    assert "a dare with this card" in text(await room.host.press(room.host.hand, "hint:"))
    await room.play_out()
    assert verify(await room.record())
