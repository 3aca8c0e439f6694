"""Outages that only a real socket or a real worker can have."""

import asyncio
import os
import signal

from tests.harness.messages import card_buttons, card_on, move_ids, moves, text, with_id
from tests.loopback.wire import HANG
from tests.process.harness import eventually, hurry, logged, monitor, query, workers_of

TIMER = 3


async def timed_game(world, **waits):
    hurry(world.bot, TRIFLING_SECONDS=0.5, **waits)
    room = await world.room(4)
    await world.bot.start()
    await room.start("twenty-one", timer=TIMER)
    await eventually(lambda: all(player.hand for player in room.players))
    return room


def moves_made(world):
    return query(world.database, "SELECT snapshot ->> '$.table.moves' FROM tables WHERE status = 'live'")[0][0]


async def test_no_turn_is_lost_while_every_request_hangs(world):
    get = monitor(world.bot)
    room = await timed_game(world, _REQUEST_SECONDS=1, _UPLOAD_SECONDS=1)
    mover = await room.next_turn()
    world.wire.fault = lambda method, path: HANG
    mover.send_press(mover.hand, move_ids(mover.hand)[0])
    made = await eventually(lambda: moves_made(world))
    await world.wait(TIMER + 1)
    assert moves_made(world) == made
    assert await get("/healthz") == (503, "Discord is not answering requests\n")
    world.wire.fault = lambda method, path: None
    await eventually(lambda: room.movers == [room.players[(room.players.index(mover) + 1) % 4]])
    assert moves_made(world) == made
    assert await get("/healthz") == (200, "ok\n")


async def test_no_turn_is_taken_before_the_gateway_has_shown_that_it_is_alive(world):
    room = await timed_game(world, QUIET_SECONDS=600, ANSWER_SECONDS=1)
    player, made = await room.next_turn(), moves_made(world)
    before, button = card_buttons(player.hand), moves(player.hand)[0]
    world.wire.silence()
    await eventually(lambda: world.wire.counts["login"] == 2)
    assert moves_made(world) == made
    assert card_buttons(await player.move(button)) == before - {card_on(button)}
    await eventually(lambda: moves_made(world) > made + 1)  # and on a live one, time does run out


async def test_a_silent_gateway_is_noticed_unasked_and_every_login_is_paced(world):
    wire, get = world.wire, monitor(world.bot)
    hurry(world.bot, QUIET_SECONDS=0.4, ANSWER_SECONDS=1)
    await world.bot.start()
    wire.logins |= {"remaining": 503, "reset_after": 86_400_000}
    wire.invalid_sessions = 1000
    wire.silence()
    await logged(world.bot, "only 500 gateway logins are left today, so waiting 180 s")
    assert wire.counts["login"] == 4
    assert await get("/healthz") == (503, "not connected to Discord\n")
    assert await world.bot.stop(signal.SIGTERM) == 0


async def test_a_worker_that_is_stopped_or_killed_stalls_no_table(world):
    hurry(world.bot, JOB_SECONDS=3)
    room = await world.room(1)
    await world.bot.start()
    await room.start("twenty-one", level="hard", target=0, timer=0)
    for how in (signal.SIGSTOP, signal.SIGKILL):
        while not workers_of(world.bot):
            await (await room.next_turn()).move()
        await room.next_turn()
        for worker in (harmed := workers_of(world.bot)):
            os.kill(worker, how)
        world.bot.log.write_text("")
        await room.play_until(lambda: "so a normal one moved" in world.bot.log.read_text())
        await room.next_turn()
        assert not {*harmed} & {*workers_of(world.bot)}


async def test_a_painter_that_is_killed_is_replaced_and_hands_keep_their_pictures(world):
    room = await world.room(1)
    await world.bot.start()
    await room.start("twenty-one", timer=0)
    player = await room.next_turn()
    (painter,) = workers_of(world.bot, is_thinking=False)
    os.kill(painter, signal.SIGKILL)
    before = [each["filename"] for each in player.hand.attachments]
    await player.move()
    await room.next_turn()
    await eventually(lambda: [each["filename"] for each in player.hand.attachments] not in ([], before))
    assert workers_of(world.bot, is_thinking=False) not in ([], [painter])


async def test_a_flood_of_hints_is_turned_away_and_stalls_no_other_servers_computers(world):
    flooded, other = await world.room(1), await world.room(1)
    await world.bot.start()
    await flooded.start("twenty-one", timer=0)
    await other.start("twenty-one", level="hard", timer=0)
    await flooded.next_turn()
    await other.next_turn()
    hand = flooded.host.hand
    hint = with_id(hand, "hint:")
    presses = [flooded.host.send_press(hand, hint["custom_id"]) for _ in range(300)]
    await other.host.move()
    assert await other.next_turn() is other.host
    await asyncio.gather(*map(world.answered, presses))
    await eventually(lambda: "💡" in text(hand))
    assert any("still working" in text(message) for message in flooded.host.dms)
    assert "normal one moved" not in world.bot.log.read_text()
