"""Games where the bot is no member: a group DM, or a server that has it only through one person's own install."""

import pytest

from tests.harness.messages import buttons, cards, deadline_in, labelled, moves, text

MINUTE, DAY = 60, 86400
TOKENS_LAPSE = 16 * MINUTE
either_place = pytest.mark.parametrize("on_server", [False, True], ids=["group DM", "server"])


@pytest.fixture(autouse=True)
def no_route_is_tried_without_the_right(world):
    yield
    assert world.outside.trespasses == []
    assert world.requests("POST", "/users/@me/channels") == []


async def look(room):
    """Everyone fetches a hand, as they must once no token can repaint theirs."""
    for player in room.players:
        await player.slash("hand")


async def test_commands_are_offered_to_a_persons_install_only_where_the_application_allows_it(world):
    def offered():
        found = {name: world.backend.find_command(name, None) for name in ("play", "table", "stats", "leaderboard")}
        return {name for name, each in found.items() if 1 in each["integration_types"] and 2 in each["contexts"]}

    assert offered() == set()
    world.outside.is_allowed = True
    await world.restart()
    assert offered() == {"play", "table", "stats"}


@either_place
async def test_a_game_is_played_through_a_restart_and_idle_days(world, on_server):
    room = await world.group(3, on_server)
    await room.start("ranter", lives=2)
    assert all(player.hand.is_ephemeral for player in room.players)
    assert "⏱️" not in text(room.table)
    await room.on_turn.move()
    await world.restart()
    await room.on_turn.move()
    for idle in (TOKENS_LAPSE, 4 * DAY, 4 * DAY):
        await world.wait(idle)
        await look(room)
        await room.on_turn.move()
        assert f"To play: {room.on_turn.shown}" in text(room.live_copies[-1])
    result = await room.play_out()
    assert result.ping_user_ids == [winner.id for winner in room.winners] != []
    assert (await room.record())["stand_in_moves"] == []
    assert world.query("SELECT id FROM tables") == []


async def test_a_table_in_play_is_moved_before_its_token_lapses_so_no_frozen_copy_is_left(world):
    room = await world.group(2)
    await room.start("ranter", lives=5)
    first = room.table
    for _ in range(8):
        await world.wait(2 * MINUTE)
        await room.on_turn.move()
    assert room.table is not first
    assert len(room.pings) <= 1


async def test_a_week_long_game_calls_each_player_and_ends_in_the_group(world):
    room, began = await world.group(2), world.now
    await room.start("ranter", timer=3 * DAY, lives=2)
    while not room.is_over:
        await world.wait(2 * DAY)
        await world.restart()
        notice = room.pings[-1]
        (player,) = (each for each in room.players if each.id in notice.ping_user_ids)
        hand = await player.press(notice, "hand:")
        await player.press(hand, moves(hand)[0])
    assert world.now - began > 7 * DAY
    assert (await room.record())["stand_in_moves"] == []


async def test_nobody_loses_a_turn_that_they_could_not_have_known_of(world):
    room = await world.group(3)
    await room.start("twenty-one", timer=3600)
    first = room.on_turn
    await world.wait(3 * DAY)  # the first turn ran out, with no token left to tell of the second
    await world.restart()
    await world.wait(DAY)
    table = await first.slash("table")
    assert text(table).count("missed a turn") == 1
    await look(room)
    assert room.on_turn is not first


async def test_a_turn_that_was_shown_runs_out_as_usual(world):
    room = await world.group(2)
    await room.start("twenty-one", timer=30)
    assert deadline_in(room.table) == world.now + 30
    await world.wait(31)
    assert "missed a turn" in text(room.table)


async def test_a_result_that_no_token_could_bring_comes_once_with_the_next_press(world):
    room = await world.group(2)
    await room.start("ranter")
    await world.wait(8 * DAY)
    await world.restart()
    assert room.result is None
    await room.players[1].press(room.table, "My hand")
    await room.host.slash("help")
    assert [message for message in room.public if labelled(message, "Rematch")] == [room.result]
    assert world.query("SELECT id FROM tables") == []


async def test_a_result_that_nobody_comes_for_is_forgotten(world):
    room = await world.group(2)
    await room.start("ranter")
    await world.wait(31 * DAY)
    assert world.query("SELECT id FROM tables") == world.query("SELECT table_id FROM displays") == []


async def test_a_deleted_table_is_posted_again_and_a_frozen_lobby_can_be_joined(world):
    room = await world.group(2)
    lobby = await room.host.slash("play ranter")
    await world.wait(TOKENS_LAPSE)
    await room.players[1].press(lobby, "Join")
    await room.host.press(lobby, "Start")
    world.backend.delete_message(room.channel.id, lobby.id)
    await room.on_turn.move()
    assert labelled(room.table, "My hand")


async def test_many_tables_and_players_stay_within_five_follow_ups(world):
    room = await world.group(4)
    for _ in range(3):
        await room.start("hearts", timer=DAY)
    await world.wait(TOKENS_LAPSE)
    await room.host.slash("hand")
    assert max(len(record.followup_ids) for record in world.backend.interactions.values()) in (3, 4, 5)


@either_place
async def test_it_counts_in_ones_own_statistics_and_on_no_board(world, on_server):
    room = await world.group(2, on_server)
    result = await room.play("ranter")
    assert "rating" not in text(result)
    assert world.query("SELECT * FROM ratings") == []
    assert world.query("SELECT DISTINCT server_id, played FROM totals") == [(0, 1)]
    assert "Ranter Go Round" in text(await room.host.slash("stats"))
    assert "Ranter Go Round" in text(await room.players[1].slash("history"))
    assert not buttons(await (await world.group(1)).host.slash("history"))
    assert "Your review" in text(await room.host.press(result, "Review"))


@either_place
async def test_the_usual_commands_and_buttons_work(world, on_server):
    room = await world.group(3, on_server)
    host, second, third = room.players
    await host.press(await room.play("ranter"), "Rematch")
    assert "Invited back" in text(room.table)
    assert "New table" not in text(await third.slash("play ranter"))
    for player in (second, third):
        await player.press_on_table("Join")
    await host.press_on_table("Start")
    assert "Ranter Go Round" in text(await second.press_on_table("Rules"))
    assert cards(await second.slash("hand")) == cards(second.hand) != set()
    assert await second.slash("table") is room.table
    await third.slash("leave")
    assert labelled(room.table, "Come back")
    for player in (host, second):
        await player.slash("stop")
    assert "stopped" in text(room.result)


async def test_the_daily_deal_stays_private(world):
    room = await world.group(1)
    hand = await room.host.slash("daily")
    assert hand.is_ephemeral
    assert await room.host.press(hand, moves(hand)[0]) is hand


@either_place
async def test_a_command_that_needs_a_server_says_so(world, on_server):
    room = await world.group(1, on_server)
    world.backend.find_command("leaderboard", None)["contexts"] = None  # as an out-of-date client might have it
    said = text(await room.host.slash("leaderboard"))
    assert ("An admin can add it" if on_server else "only works in a server") in said


async def test_a_server_that_keeps_answers_private_is_told_what_will_work(world):
    room = await world.group(1, on_server=True)
    world.outside.withholding.add(room.channel.id)
    assert "Use External Apps" in text(await room.host.slash("play ranter"))
    assert world.query("SELECT id FROM tables") == []


async def test_a_lobby_that_automod_refuses_is_explained_and_holds_nothing(world):
    room = await world.group(1, on_server=True)
    world.outside.moderated.add(room.channel.id)
    assert "AutoMod" in text(await room.host.slash("play ranter"))
    world.outside.moderated.clear()
    assert labelled(await room.host.slash("play ranter"), "Start")


async def test_a_table_that_automod_refuses_stops_the_clock_and_the_hands_say_why(world):
    room = await world.group(2, on_server=True)
    await room.start("twenty-one", timer=30)
    world.outside.moderated.add(room.channel.id)
    await room.on_turn.move()
    player = room.on_turn
    await world.wait(2 * MINUTE)
    assert room.on_turn is player
    assert "AutoMod" in text(player.hand)


async def test_erasure_leaves_no_trace_in_a_table_that_waits_to_post_its_result(world):
    room = await world.group(2)
    await room.start("ranter")
    await world.wait(8 * DAY)
    guest = (await world.dm(room.players[1])).host
    question = await guest.press(await guest.slash("privacy"), "erase:")
    await guest.press(question, "erase:yes")
    stored = world.query("SELECT snapshot FROM tables UNION ALL SELECT snapshot FROM displays")
    assert stored
    assert str(guest.id) not in str(stored)
