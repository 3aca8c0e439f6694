"""Each row of Discord's table of errors. Faults of the network, and 429s, are in tests/process."""

import pytest

from tests.harness.messages import deadline_in, labelled, line_with, moves, pictures, text


@pytest.fixture
async def room(world):
    """A game whose table has outlived its token, so that it is edited by channel."""
    room = await world.room(4)
    await room.start("twenty-one", target=0, timer=3600)
    await world.wait(15 * 60)
    world.backend.http_requests.clear()
    return room


def fail(room, method, status, code, times=1):
    room.world.fail(method, f"/channels/{room.channel.id}/messages*", status, code, times=times)


def is_up_to_date(room):
    return f"To play: {room.on_turn.shown}" in text(room.table)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_a_move_answered_too_late_is_kept_and_repainted(world, room, status, code):
    mover = room.on_turn
    world.fail("POST", "/interactions/*", status, code)
    mover.send_press(mover.hand, moves(mover.hand)[0]["custom_id"])
    await world.settle()
    assert len(moves(mover.hand, enabled=False)) == 12
    assert moves(mover.hand) == []
    assert len(mover.dms) == 1
    assert len(world.requests(path="/callback")) == 1
    assert is_up_to_date(room)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_hand_in_the_channel_keeps_its_token_when_a_press_goes_unanswered(world, restarts):
    room = await world.room(4)
    for player in room.players:
        player.close_dms()
    await room.start("twenty-one")
    mover = room.on_turn
    world.fail("POST", "/interactions/*", 404, 10062)
    mover.send_press(mover.hand, moves(mover.hand)[0]["custom_id"])
    await world.settle()
    if restarts:
        await world.restart()
    assert len(moves(mover.hand, enabled=False)) == 12
    assert moves(mover.hand) == []
    await room.play_to(mover)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_dropped_for_the_channels_route(world, status, code):
    room = await world.room(4)
    await room.start("twenty-one")
    world.fail("*", "/webhooks/*", status, code, times=None)
    for _ in range(3):
        await room.on_turn.move()
        assert is_up_to_date(room)
    tried = [each.path for each in world.requests(path="/webhooks/")]
    assert len(tried) == len(set(tried)) == 3, "the table's token and those of two waiting hands, once each"


async def test_a_table_or_hand_that_was_deleted_unannounced_is_posted_again(room):
    for channel_id in (room.channel.id, *(room.backend.dm_channels[player.id] for player in room.players[:1])):
        if channel_id == room.channel.id or room.on_turn is not room.host:
            room.backend.messages[channel_id].clear()
    for _ in range(4):
        await room.on_turn.move()
    assert is_up_to_date(room)
    assert len(room.host.dms) == 1


async def test_a_table_in_an_archived_thread_is_posted_anew(room):
    old = room.table
    fail(room, "PATCH", 400, 50083)
    await room.on_turn.move()
    assert room.table is not old
    assert is_up_to_date(room)


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_table_whose_channel_is_gone_closes(world, room, code):
    fail(room, "*", 404, code, times=None)
    await room.on_turn.move()
    assert all("can no longer reach" in text(player.hand) and not moves(player.hand) for player in room.players)
    assert world.query("SELECT count(*) FROM tables") == [(0,)]
    assert len(world.requests(path=f"/channels/{room.channel.id}/")) <= 3


@pytest.mark.parametrize("what", ["channel", "server"])
async def test_deleting_the_channel_or_removing_the_bot_closes_the_table(world, room, what):
    room.backend.delete_channel(room.channel.id) if what == "channel" else room.backend.remove_guild(room.guild.id)
    await world.settle()
    assert all(not moves(player.dms[0]) for player in room.players)
    assert world.query("SELECT ending FROM games") == [("gone",)]


async def test_a_lost_permission_stops_the_clock_is_named_and_is_not_hammered(world, room):
    await room.deny(view_channel=True)
    await room.on_turn.move()
    waiting = room.on_turn
    assert line_with(waiting.hand, "⏸️").endswith("View Channel, Send Messages, Embed Links and Attach Files.")
    await world.wait(4000)
    assert room.on_turn is waiting
    assert len(world.requests("PATCH", f"/channels/{room.channel.id}/")) < 25
    await room.deny()
    assert "View Channel" in line_with(room.table, "⚠️")
    assert "View Channel" not in text(waiting.hand)
    assert "the clock is off" in text(waiting.hand), "after an hour its players may have gone"
    for _ in room.players:
        await room.on_turn.move()
    assert deadline_in(room.table) == world.now + 3600


@pytest.mark.parametrize(
    ("status", "code", "named"),
    [
        (403, 50013, "Send Messages"),
        (403, 160005, "locked"),
        (503, 0, "trouble"),
    ],
)
async def test_a_table_carries_on_by_itself_when_a_fault_passes_unannounced(world, room, status, code, named):
    fail(room, "*", status, code, times=None)
    await room.on_turn.move()
    await world.wait(60)
    assert named in line_with(room.on_turn.hand, "⏸️")
    assert len(world.requests("PATCH", f"/channels/{room.channel.id}/")) < 15
    room.backend.faults.clear()
    await world.wait(60)
    assert is_up_to_date(room)
    assert "⏸️" not in text(room.on_turn.hand)


async def test_a_result_is_posted_once_when_the_channel_lets_it(world, room):
    fail(room, "POST", 403, 50013, times=None)
    await room.play_until(lambda: not room.live_copies)
    await world.restart()
    room.backend.faults.clear()
    await world.wait(60)
    assert ["🏆" in text(message) for message in room.public] == [False, True]
    assert world.query("SELECT count(*) FROM tables") == [(0,)]


async def test_a_lobby_whose_answer_is_lost_is_posted_all_the_same(world):
    room = await world.room(1)
    world.fail("POST", "/interactions/*", 503, times=4)
    room.host.send_slash("play ranter")
    await world.settle()
    assert labelled(room.table, "Start")


async def test_a_message_that_discord_refuses_falls_back_on_text(world):
    room = await world.room(2)
    await room.start("ranter", lives=5)
    await room.on_turn.move()
    token = next(each.path for each in world.requests("PATCH", "/webhooks/") if "leave:" in repr(each))
    world.fail("PATCH", token, 400, 50035, times=2)
    await room.on_turn.move()
    assert is_up_to_date(room)
    assert pictures(room.table) == []
    assert "❤️ 5" in text(room.table), "the grid takes its place"


async def test_a_buried_table_stays_where_it_is_when_no_other_can_be_posted(world):
    room = await world.room(2)
    await room.start("ranter", lives=5)
    table = room.table
    await room.chat(10)
    await room.deny(send_messages=True)
    await room.play_until(lambda: "Deal 2" in text(room.table))
    await room.on_turn.move()
    assert room.table == table
    assert is_up_to_date(room)
    assert "⏸️" not in text(room.on_turn.hand)


async def test_a_dm_refused_for_no_known_reason_comes_in_the_channel_and_the_table_keeps_its_picture(world):
    room = await world.room(2)
    world.fail("POST", f"/channels/{world.backend.get_dm_channel(room.host.id).id}/messages", 400, 12345, times=None)
    await room.start("twenty-one")
    await room.play_to(room.host)
    await room.host.move()
    assert room.host.hand.is_ephemeral
    assert pictures(room.table)


async def test_a_dm_channel_that_stays_unknown_is_not_opened_over_and_over(world):
    room = await world.room(1)
    room.host.close_dms(10003)
    await room.start("ranter")
    assert len(world.requests("POST", "/users/@me/channels")) == 2
    assert room.host.hand.is_ephemeral
