"""The bot is stopped dead where it waits. `benchmarks.crashes` does the same ten thousand times."""

import os

import pytest

from tests.harness.crashing import crash_night
from tests.harness.messages import moves, text
from tests.harness.mortal import run_mortal
from tests.harness.points import Points
from tests.harness.waiting import FallsShortError

TOKENS_LAPSE = 16 * 60
CRASHES = 100


def test_a_night_of_crashes_loses_nothing():
    audit = crash_night(os.environ.get("DEALS", ""), ["ranter", "twenty-one"], Points(), CRASHES)
    assert {fault: cases for fault, cases in audit.faults.items() if cases} == {}
    assert audit.seen["crashes"] > CRASHES / 2


async def crash_at_the_answer(world, action, *, has_landed=False):
    def is_fatal(point):
        return point.is_over == has_landed and any(file.endswith("reply.py") for file, _ in point.lines)

    world.is_fatal = is_fatal
    if has_landed:
        await action
    else:
        with pytest.raises(FallsShortError, match="interaction failed"):
            await action
    await world.life.ended.wait()
    world.is_fatal = lambda point: False


def advice_in(room):
    return [ping for ping in room.pings if "play from here" in text(ping)]


async def told_to_play_in_the_channel(world, *, crashes_then=False):
    """A guest who takes no DMs, and whose press on the table can no longer bring them a hand."""
    room = await world.room(2)
    await world.restart()
    room.players[1].close_dms()
    await room.gather("eights", timer=0)
    await world.restart()
    world.is_fatal = lambda point: crashes_then and advice_in(room)
    await room.host.press_on_table("start:")
    await world.wait(1)
    return room, room.players[1], await room.showing("Open my hand")


@pytest.mark.parametrize("has_landed", [False, True])
def test_a_lobby_whose_answer_was_cut_off_is_there_once_after_a_long_outage(has_landed):
    async def story(world):
        room = await world.room(2)
        await world.restart()
        await crash_at_the_answer(world, room.host.slash("play ranter"), has_landed=has_landed)
        await world.restart(TOKENS_LAPSE)
        await room.players[1].press(room.table, "join:")
        assert room.players[1].shown in text(room.table)

    run_mortal(story, 1)


@pytest.mark.parametrize("downtime", [0, TOKENS_LAPSE])
def test_someone_whose_hand_was_cut_off_is_led_to_it_again(downtime):
    async def story(world):
        room, guest, ping = await told_to_play_in_the_channel(world)
        await crash_at_the_answer(world, guest.press(ping, "hand:"))
        await world.restart(downtime)
        (ping,) = advice_in(room)
        await guest.press(ping, "hand:")
        assert guest.hand

    run_mortal(story, 1)


def test_a_ping_that_was_never_heard_of_is_deleted_though_another_has_followed_it():
    async def story(world):
        room, guest, ping = await told_to_play_in_the_channel(world, crashes_then=True)
        world.is_fatal = lambda point: False
        world.start()
        await world.is_up.wait()
        await crash_at_the_answer(world, guest.press(ping, "hand:"))
        world.fail("GET", f"/channels/{room.channel.id}/messages", 500)  # so that the next ping overtakes the search
        await world.restart()
        await world.wait(5)
        assert len(advice_in(room)) == 1

    run_mortal(story, 1)


@pytest.mark.parametrize("code", [10008, 10015], ids=["deleted", "token never answered"])
def test_someone_whose_hand_is_out_of_reach_is_led_to_another(code):
    async def story(world):
        room, guest, ping = await told_to_play_in_the_channel(world)
        await guest.press(ping, "hand:")
        await world.wait(1)
        world.fail("PATCH", f"/webhooks/*/{guest.last_answer.record.token}/*", 404, code)
        await world.stop()
        world.query("UPDATE displays SET snapshot = json_remove(snapshot, '$.revision')")  # so that all is repainted
        await world.restart()
        assert advice_in(room)

    run_mortal(story, 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_move_on_a_hand_that_is_being_replaced_leaves_a_hand_or_a_way_to_one(seed):
    async def story(world):
        room, guest, ping = await told_to_play_in_the_channel(world)
        hand = await guest.press(ping, "hand:")
        await room.play_to(guest)
        await world.wait(1)
        await crash_at_the_answer(world, guest.slash("hand"))
        world.start()
        await world.is_up.wait()
        await guest.press(hand, moves(hand)[0])
        await world.wait(5)
        assert guest.hand or room.newest_with("Open my hand")

    run_mortal(story, seed)


def test_a_dm_hand_that_was_never_heard_of_is_deleted_though_a_new_one_is_asked_for_first():
    async def story(world):
        room = await world.dm()
        await world.restart()
        await crash_at_the_answer(world, room.host.slash("play hearts", timer=0), has_landed=True)
        await world.wait(TOKENS_LAPSE)
        world.fail("GET", f"/channels/{room.channel.id}/messages", 500)  # so that the new hand overtakes the search
        world.start()
        await world.is_up.wait()
        hand = await room.host.slash("hand")
        await world.wait(10)
        assert room.host.dms == [hand]

    run_mortal(story, 1)
