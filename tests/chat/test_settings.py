import re

import pytest

from tests.chat.pseudo import PSEUDO_WORD, pseudo_russian
from tests.harness.messages import deadline_in, labelled, line_with, menus, text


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
    assert "Ranter Go Round" in line_with(await choose(room, "games", ["sixteen"]), "Turned off")
    assert re.findall(r"/play \w+", text(await room.host.slash("help"))) == ["/play sixteen"]
    assert "turned off" in text(await room.host.slash("play ranter"))
    assert "turned off" in text(await room.host.press(result, "Rematch"))
    assert labelled(await room.host.slash("play sixteen"), "Start")


async def test_the_command_outranks_the_channels_last_game_which_outranks_the_server(world, room):
    await choose(room, "timer", ["300"])
    await choose(room, "level", ["hard"])
    await world.restart()
    await room.play("ranter", level="easy")
    assert "`timer` 5 min · `level` easy" in text(await room.host.slash("play ranter"))
    assert line_with(await room.host.press_on_table("Standard rules"), "House").endswith("`timer` 5 min · `level` hard")
    await room.host.slash("stop")
    assert "`timer` 20 s · `level` easy" in text(await room.host.slash("play ranter", timer=20))


async def test_with_every_game_off_the_pages_say_so(room):
    await choose(room, "games", [])
    assert "Every game is turned off" in text(await room.host.slash("rules"))
    assert "`/play ranter`" not in text(await room.host.slash("help"))


async def test_a_changed_setting_outranks_what_channels_remember_and_the_rest_can_be_forgotten(room):
    await room.play("ranter", timer=20, level="easy")
    await choose(room, "timer", ["300"])
    assert line_with(await room.host.slash("play ranter"), "House").endswith("1 · `timer` 5 min · `level` easy")
    await room.host.slash("stop")
    await choose(room, "level", ["hard"])
    assert line_with(await room.host.slash("play ranter"), "House").endswith("1 · `timer` 5 min · `level` hard")
    await room.host.slash("stop")
    await room.manager.press(room.page, "Forget house rules")
    assert "`lives`" not in text(await room.host.slash("play ranter"))


@pytest.mark.parametrize("asked", [0, 86400])
async def test_the_cap_shortens_a_timer_even_in_a_lobby_that_is_already_open(world, room, asked):
    await room.gather("ranter", timer=asked)
    await choose(room, "cap", ["120"])
    await room.host.press_on_table("Start")
    assert deadline_in(room.table) == pytest.approx(world.now + 120, abs=2)


async def test_a_lobby_cannot_start_what_has_since_been_turned_off(world, room):
    await room.gather("ranter")
    await choose(room, "channels", [(await world.room(0, room.guild)).channel])
    assert "doesn't allow games in this channel" in text(await room.host.press_on_table("Start"))
    await choose(room, "channels", [])
    await choose(room, "games", ["sixteen"])
    assert "turned off" in text(await room.host.press_on_table("Start"))


async def test_the_daily_channel_is_one_where_the_bot_can_post(world, room):
    stored = "SELECT json_extract(settings, '$.event_channels.daily') FROM servers"
    shut = await world.room(0, room.guild)
    await shut.deny(send_messages=True)
    await choose(room, "daily", [room.channel])
    assert "Send Messages" in text(await choose(room, "daily", [shut.channel]))
    assert world.query(stored) == [(room.channel.id,)]
    await choose(room, "daily", [])
    assert world.query(stored) == [(None,)]


async def test_a_change_of_language_shows_at_once_and_lasts(world, room):
    def in_pseudo():
        return [PSEUDO_WORD in text(message) for message in (room.table, room.host.hand, room.players[1].hand)]

    with pseudo_russian():
        await room.start("ranter")
        await choose(room, "language", ["ru"])
        assert in_pseudo() == [True, False, False]
        page = await room.host.slash("preferences")
        assert PSEUDO_WORD in text(await room.host.pick(page, menus(page)[0], ["ru"]))
        assert in_pseudo() == [True, True, False]
        await world.restart()
        await choose(room, "language", ["auto"])
        assert in_pseudo() == [False, True, False]


async def test_a_person_can_turn_pings_off_in_the_middle_of_a_game(world, room):
    await room.start("ranter", lives=5)
    for player in room.players:
        assert "Pings on your turn are **off**" in text(await player.press(await player.slash("preferences"), "pings:"))
    await world.wait(40)
    assert not room.pings
    player = await room.next_turn()
    await player.press(await player.slash("preferences"), "Turn pings on")
    await world.wait(5)
    assert [ping.ping_user_ids for ping in room.pings] == [[player.id]]


async def test_a_reset_asks_first_and_keeps_history(world, room):
    counts = "SELECT (SELECT count(*) FROM ratings), count(*) FROM totals"
    await room.play("ranter")
    await room.manager.press(await room.manager.press(room.page, "Reset leaderboards"), "Cancel")
    assert world.query(counts) == [(4, 2)]
    await room.manager.press(await room.manager.press(room.page, "Reset leaderboards"), "Yes, reset them")
    assert world.query(counts) == [(0, 2)]


async def test_manage_server_is_checked_in_code_too(world, room):
    for command in room.backend.commands[None].values():
        command["default_member_permissions"] = None
    assert "Manage Server" in text(await room.host.slash("settings"))
    for custom_id in ("wipe:yes", "setting:games", "forget"):
        assert "Manage Server" in text(await room.host.press_anyway(room.page, custom_id))
    assert world.query("SELECT count(*) FROM servers") == [(0,)]


async def test_an_open_lobby_follows_a_new_limit_on_the_timer_and_says_so(world, room):
    await room.host.slash("play ranter", timer=3600)
    await choose(room, "cap", ["60"])
    assert "This server limits a turn to 60 s." in text(room.table)
    await choose(room, "cap", ["default"])
    assert "limits a turn" not in text(room.table)
