"""Games from other packages need no change in the bot, and their tables outlast being uninstalled."""

import pytest

from rules import registry
from rules.verify import verify
from tests.games.samples import old, together
from tests.harness.messages import labelled, line_with, moves, text


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Worker processes find the games by their entry points."""
    about = tmp_path / "site" / "samples-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: samples\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[parlour.games]\nold = {old.__name__}:GAME\n")
    monkeypatch.syspath_prepend(about.parent)

    def add(game):
        monkeypatch.setitem(registry.GAMES, game.key, game)
        monkeypatch.setitem(registry.EDITIONS, (game.key, game.version), game)

    return add


async def test_a_game_written_against_the_first_release_runs_unchanged_in_english(install, open_world):
    install(old.GAME)
    room = await (await open_world()).room(1, locale="de")
    await room.start("high-card")
    assert "is at least as high as" in text(await room.host.press(room.host.hand, "hint:"))
    assert "The first of the highest" in text(await room.host.press_on_table("rules:"))
    await room.play_out()
    assert "The last trick" in text(room.host.hand)
    assert verify(await room.record())
    assert "Tricks won" in text(await room.host.slash("stats"))
    assert "Play " in text(await room.host.press(await room.host.slash("history"), "replay:"))


@pytest.mark.parametrize(("people", "has_sides"), [(3, False), (4, True)])
async def test_all_may_move_at_once_the_lowest_wins_and_partners_depend_on_the_size(
    install, open_world, people, has_sides
):
    install(together.GAME)
    room = await (await open_world()).room(people)
    await room.start("scarce-suit")
    assert room.movers == room.players
    assert ("Side 1" in text(room.table)) == has_sides
    for player, button in reversed([(player, moves(player.hand)[0]) for player in room.players]):
        assert await player.move(button) is player.hand
    await room.play_out()
    scores = (await room.record())["deals"][-1]["scores"]
    assert room.winners == [player for player, score in zip(room.players, scores, strict=True) if score == min(scores)]


async def test_a_table_is_kept_while_its_game_is_not_installed(install, open_world):
    install(old.GAME)
    world = await open_world()
    room = await world.room(2)
    await room.start("high-card", timer=0)
    mover, hand, table = room.on_turn, room.on_turn.hand, room.table
    del registry.GAMES["high-card"], registry.EDITIONS["high-card", 1]
    await world.restart()
    assert labelled(await room.add_player().slash("play ranter"), "Start")
    await world.restart(downtime=40 * 86400)
    registry.register(old.GAME)
    await world.restart()
    assert await mover.press(hand, moves(hand)[0]) is hand
    assert mover.shown in line_with(table, " played ")
