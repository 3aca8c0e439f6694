"""A Discord that fails, drops its connections, or wants more shards."""

import asyncio
import itertools
import signal
from collections import Counter

from tests.harness.messages import card_buttons, card_on, moves, text
from tests.loopback.wire import DROP, Wire
from tests.process.harness import PATIENCE, adding_game, beside, eventually, held_by, hurry, logged, monitor, query


async def test_failed_requests_are_repeated_without_doubling_a_message_even_after_its_nonce_has_lapsed(world):
    wire, posts, edits = world.wire, Counter(), itertools.count()
    await world.bot.start()

    def after_every_other_post(method, path):
        if method == "POST" and path.endswith("/messages"):
            posts[path] += 1
            return fault if posts[path] % 2 else None
        return None

    wire.late_fault = after_every_other_post
    wire.fault = lambda method, path: fault if method == "PATCH" and next(edits) in (0, 2) else None
    for fault, wire.api.nonce_seconds in ((429, 120), (502, 120), (503, 0), (DROP, 0)):
        room, edits = await world.room(2), itertools.count()
        await room.start("ranter", lives=1, timer=0)
        await room.play_out()
        await eventually(lambda: not query(world.bot.database, "SELECT id FROM tables"))

        assert wire.counts[str(fault)] >= 4
        assert sum("🏆" in text(message) for message in room.public) == 1
        assert len({text(message) for message in room.public}) == len(room.public)
        assert [len(player.dms) for player in room.players] == [1, 1]


async def test_a_follow_up_that_may_be_lost_is_not_doubled_and_a_ping_leads_to_the_hand(world):
    wire, faults, room = world.wire, [500, 502, 503, DROP], await world.room(4)
    for player in room.players:
        player.close_dms()
    await world.bot.start()
    wire.late_fault = lambda method, path: faults.pop() if method == "POST" and path.startswith("/webhooks/") else None
    await room.start("twenty-one")
    await eventually(lambda: len(room.pings) == 4)
    assert [len(player.private) for player in room.players] == [1] * 4

    for player in room.players:
        await player.press(next(ping for ping in room.pings if player.id in ping.ping_user_ids), "Open my hand")
    mover = await room.next_turn()
    await mover.move()
    assert await room.next_turn() is room.players[(room.players.index(mover) + 1) % 4]
    await eventually(lambda: not room.pings)


async def test_an_answer_outlasts_three_failures_which_are_counted(world):
    get, failures = monitor(world.bot), [503, 500, DROP]
    await world.bot.start()
    world.wire.fault = lambda method, path: failures.pop() if failures and path.endswith("/callback") else None
    assert "/play" in text(await (await world.room(1)).host.slash("help"))
    assert 'parlour_errors_total{kind="passing"} 3.0' in (await get("/metrics"))[1]


async def test_reconnecting_stays_on_the_gateway_that_was_set(world):
    wire, get = world.wire, monitor(world.bot)
    hurry(world.bot)
    async with Wire() as elsewhere:
        wire.resume_url = elsewhere.environment["DISCORD_GATEWAY_URL"]
        room = await adding_game(world)
        player = await room.next_turn()
        before, button = card_buttons(player.hand), moves(player.hand)[0]

        await wire.shards[0].socket.close(code=4000)
        await eventually(lambda: wire.counts["login"] == 2)  # after a resume, which is refused
        await player.move(button)
        assert await held_by(player) == before - {card_on(button)}
        assert await get("/healthz") == (200, "ok\n")
        assert not elsewhere.counts


async def test_a_gateway_that_hangs_up_at_once_is_retried_after_a_pause(world):
    wire, room = world.wire, await world.room(1)
    hurry(world.bot)
    await world.bot.start()
    wire.gateway_fault = lambda: DROP if wire.counts["gateway"] == 2 else None
    await wire.shards[0].socket.close(code=4000)
    await logged(world.bot, "Attempting a reconnect for shard ID 0 in")
    await eventually(lambda: wire.shards)
    assert "/play" in text(await room.players[0].slash("help"))
    world.bot.log.write_text("")  # discord.py logs the cause with a traceback


async def test_two_shards_share_a_game_whose_presses_come_by_dm(world):
    wire = world.wire
    wire.advised_shards = 2
    hurry(world.bot)
    room = await world.room(2, world.guild(shard_id=1, shard_count=2))
    await world.bot.start()
    await logged(world.bot, "ready, on")
    assert [(shard.number, shard.count) for shard in wire.shards] == [(0, 2), (1, 2)]

    await room.start("ranter", lives=1)
    player = await room.next_turn()
    assert wire.backend.channels[player.hand.channel_id].guild_id is None  # so its presses go to shard 0
    await room.play_out()
    assert query(world.bot.database, "SELECT server_id, ending FROM games") == [(room.guild.id, "finished")]


async def test_commands_are_registered_only_when_they_differ_and_an_entry_point_is_kept(world):
    wire, asked = world.wire, []
    wire.api.entry_point = {"id": "1", "name": "launch", "type": 4, "handler": 2}
    wire.inspect = lambda request: asked.append(request.method) if request.path.endswith("/commands") else None

    async def requests_of_a_run():
        asked.clear()
        await world.bot.start()
        await eventually(lambda: asked)
        await (await world.room(1)).host.slash("help")
        assert await world.bot.stop(signal.SIGTERM) == 0
        return asked

    assert await requests_of_a_run() == ["GET", "PUT"]
    assert await requests_of_a_run() == ["GET"]
    wire.backend.find_command("help", None, type=1)["description"] = "From an older Parlour"
    assert await requests_of_a_run() == ["GET", "PUT"]


async def test_logging_in_outlasts_an_outage(world):
    failures = {"/users/@me": [503], "/gateway/bot": [503]}
    world.wire.fault = lambda method, path: failures[path].pop() if failures.get(path) else None
    await world.bot.start()
    assert world.bot.log.read_text().count("Discord cannot be reached (HTTP 503)") == 2
    assert "/play" in text(await (await world.room(1)).host.slash("help"))


async def test_the_last_logins_of_the_day_are_not_spent(world):
    world.wire.logins |= {"remaining": 20, "reset_after": 3_600_000}
    await world.bot.launch()
    await logged(world.bot, "only 20 gateway logins are left today, so waiting 3600 s")
    assert await world.bot.stop(signal.SIGTERM) == 0
    assert world.wire.counts["gateway"] == 0


async def test_a_rejected_token_names_the_cure(world):
    ran = await beside(world.bot, "run", DISCORD_TOKEN="some.other.token")
    assert ran.returncode == 2
    assert ran.stderr.startswith("parlour: Discord rejected DISCORD_TOKEN. Press Reset Token")
    assert len(ran.stderr.splitlines()) == 1
    assert world.wire.counts["401"] == 1


async def test_a_token_reset_while_running_names_the_cure(world):
    await world.bot.start()
    await world.wire.shards[0].socket.close(code=4004)
    assert await asyncio.wait_for(world.bot.process.wait(), PATIENCE) == 2
    assert world.bot.log.read_text().splitlines()[-1].startswith("parlour: Discord rejected DISCORD_TOKEN.")


async def test_a_ping_whose_post_went_unanswered_is_deleted_when_its_turn_has_passed(world):
    room = await world.room(4)
    await world.bot.start()
    post = "POST", f"/channels/{room.channel.id}/messages"
    world.wire.late_fault = lambda *request: 503 if request == post else None
    await room.start("twenty-one", timer=3600)  # so long that each turn is announced at once
    await eventually(lambda: room.pings)
    await (await room.next_turn()).move()
    player = await room.next_turn()
    await eventually(lambda: [ping.ping_user_ids for ping in room.pings] == [[player.id]])
