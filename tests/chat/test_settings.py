import pytest

from tests.harness.messages import labelled, line_with, menus, text


@pytest.fixture
async def room(world):
    room = await world.room(2)
    room.manager = room.add_player(manage_guild=True)
    room.page = await room.manager.slash("settings")
    return room


async def choose(room, name, values):
    menu = next(menu for menu in menus(room.page) if menu["custom_id"] == f"setting:{name}")
    return await room.manager.pick(room.page, menu, values)


async def test_games_are_allowed_only_in_the_chosen_channels_and_their_threads(world, room):
    other, thread = await world.room(1, room.guild), await world.thread(room, 1)
    await choose(room, "channels", [room.channel])
    assert f"Try <#{room.channel.id}>" in text(await other.host.slash("play ranter"))
    assert labelled(await thread.host.slash("play ranter"), "Start")
    await choose(room, "channels", [])
    assert labelled(await other.host.slash("play ranter"), "Start")


async def test_a_game_that_is_off_cannot_be_played_or_rematched(room):
    result = await room.play("ranter")
    assert line_with(await choose(room, "games", ["sixteen"]), "Games:") == "**Games:** Sweet Sixteen"
    assert "turned off" in text(await room.host.slash("play ranter"))
    assert "turned off" in text(await room.host.press(result, "Rematch"))
    assert labelled(await room.host.slash("play sixteen"), "Start")


async def test_the_command_outranks_the_channels_last_game_which_outranks_the_server(world, room):
    await choose(room, "timer", ["300"])
    await choose(room, "level", ["hard"])
    await world.restart()
    await room.play("ranter", level="easy")
    assert "timer 5 min · level easy" in text(await room.host.slash("play ranter"))
    assert line_with(await room.host.press_on_table("Standard rules"), "House").endswith("timer 5 min · level hard")
    await room.host.slash("stop")
    assert "timer 20 s · level easy" in text(await room.host.slash("play ranter", timer=20))


async def test_a_reset_asks_first_and_keeps_history(room):
    await room.play("ranter")
    await room.manager.press(await room.manager.press(room.page, "Reset leaderboards"), "Cancel")
    assert room.host.shown in text(await room.host.slash("leaderboard"))
    await room.manager.press(await room.manager.press(room.page, "Reset leaderboards"), "Yes, reset them")
    assert "No rated games" in text(await room.host.slash("leaderboard"))
    stats = text(await room.host.slash("stats"))
    assert ("played 1" in stats, "Rating" in stats) == (True, False)


async def test_manage_server_is_checked_in_code_too(world, room):
    for command in room.backend.commands[None].values():
        command["default_member_permissions"] = None
    assert "Manage Server" in text(await room.host.slash("settings"))
    for custom_id in ("wipe:yes", "setting:games"):
        assert "Manage Server" in text(await room.host.press_anyway(room.page, custom_id))
    assert world.query("SELECT count(*) FROM servers") == [(0,)]
