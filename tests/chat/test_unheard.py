"""A post that took effect just before a crash is found again, however long the bot was away."""

import pytest

from tests.harness.messages import text, with_id
from tests.harness.mortal import run_mortal

MINUTE, NIGHT, THREE_DAYS = 60, 10 * 3600, 3 * 86400


async def crash_once(world, has_happened):
    world.is_fatal = lambda point: has_happened()
    await world.life.ended.wait()
    world.is_fatal = lambda point: False
    world.api.nonces.clear()  # as they lapse in minutes


async def stopped_game(world):
    room = await world.room(2)
    await world.restart()
    await room.start("twenty-one", timer=0)
    await world.wait(30)
    room.add_moderator().send_slash("stop")
    return room


def results(room):
    return [message for message in room.public if with_id(message, "record:")]


def searches(world, room):
    path = f"/channels/{room.channel.id}/messages"
    return [each for each in world.backend.http_requests if each.method == "GET" and each.path == path]


@pytest.mark.parametrize(("downtime", "chatter"), [(MINUTE, 0), (NIGHT, 120), (THREE_DAYS, 450)])
def test_a_result_is_posted_once_however_much_has_been_said_since(downtime, chatter):
    async def story(world):
        room = await stopped_game(world)
        await crash_once(world, lambda: results(room))
        await room.chat(chatter)
        await world.restart(downtime)
        await world.wait(30)
        assert len(results(room)) == 1
        assert world.query("SELECT id FROM tables") == []

    run_mortal(story, 1)


def test_another_bots_message_is_not_taken_for_ours():
    async def story(world):
        room = await stopped_game(world)
        await crash_once(world, lambda: not room.live_copies)
        assert results(room) == []
        other = world.user()
        other.bot = True
        button = {"type": 2, "style": 2, "label": "Record", "custom_id": f"record:{room.table_id}"}
        world.backend.create_message(
            room.channel.id, other.id, "mine", components=[{"type": 1, "components": [button]}]
        )
        await world.restart(NIGHT)
        await world.wait(30)
        assert len(results(room)) == 1

    run_mortal(story, 1)


def test_the_search_goes_no_further_back_than_the_doubt():
    async def story(world):
        room = await world.room(2)
        await world.restart()
        await room.start("twenty-one", timer=0)
        await room.chat(1000)
        await world.wait(3600)
        await (await room.next_turn()).move()
        await world.wait(30)
        room.add_moderator().send_slash("stop")
        await crash_once(world, lambda: results(room))
        await world.restart(NIGHT)
        await world.wait(30)
        assert len(results(room)) == 1
        assert len(searches(world, room)) == 1

    run_mortal(story, 1)


def test_a_table_that_was_posted_again_is_not_posted_a_third_time():
    async def story(world):
        room = await world.room(2)
        await world.restart()
        await room.start("twenty-one", timer=0)
        await world.wait(1)
        world.backend.delete_message(room.channel.id, room.table.id)
        await crash_once(world, lambda: room.live_copies)
        await room.chat(150)
        await world.restart(NIGHT)
        await (await room.next_turn()).move()
        await world.wait(30)
        assert len(room.live_copies) == 1

    run_mortal(story, 1)


def test_a_ping_is_not_repeated():
    async def story(world):
        room = await world.room(2)
        await world.restart()
        room.players[1].close_dms()
        await room.gather("eights", timer=0)
        await world.restart()

        def advice():
            return [ping for ping in room.pings if "play from here" in text(ping)]

        room.host.send_press(room.table, with_id(room.table, "start:")["custom_id"])
        await crash_once(world, advice)
        (unheard,) = advice()
        await room.chat(150)
        await world.restart(20 * MINUTE)
        await world.wait(30)
        assert [ping.id for ping in advice()] == [unheard.id]

    run_mortal(story, 1)
