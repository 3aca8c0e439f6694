"""Refusals as Discord sends them, below discord.py. The cases share one process, each in a room of its own."""

import asyncio
from collections import Counter

from tests.harness.messages import text
from tests.process.harness import eventually, hurry


def too_many(wait, code=0):
    return 429, {"code": code, "message": "Wait.", "retry_after": wait, "global": False}


async def move_with_table_edits_refused(room, refusals, answer):
    await room.start("twenty-one", timer=3600)
    await eventually(lambda: all(player.hand for player in room.players))
    mover, table = await room.next_turn(), room.table
    for record in room.backend.interactions.values():
        if record.channel_id == room.channel.id:
            record.expires_at = "2000"
    refusals["PATCH", f"/channels/{room.channel.id}/messages/{table.id}"] = answer
    await mover.move()
    return table, await room.next_turn()


async def a_table_too_old_to_edit_is_posted_anew(room, refusals):
    old, player = await move_with_table_edits_refused(room, refusals, too_many(600, 30046))
    await eventually(lambda: len(room.live_copies) == 1 and room.table is not old)
    assert f"To play: {player.shown}" in text(room.table)


async def a_long_wait_for_the_table_stops_the_clock(room, refusals):
    table, player = await move_with_table_edits_refused(room, refusals, too_many(600))
    await eventually(lambda: "⏸️" in text(player.hand))
    await player.move()
    assert await room.next_turn() is not player
    assert refusals.met["PATCH", f"/channels/{room.channel.id}/messages/{table.id}"] == 1


async def a_table_catches_up_when_429s_outlast_the_retries_and_then_pass(room, refusals):
    table, player = await move_with_table_edits_refused(room, refusals, too_many(0.01))
    edit = "PATCH", f"/channels/{room.channel.id}/messages/{table.id}"
    await eventually(lambda: refusals.met[edit] > 5)
    del refusals[edit]
    await eventually(lambda: f"To play: {player.shown}" in text(table))


async def a_thread_that_is_locked_and_unlocked_has_one_table_and_pings_the_right_player(parent, refusals):
    room = await parent.world.thread(parent, 4)
    await room.start("twenty-one", timer=3600)  # so long that each turn is announced at once
    mover = await room.next_turn()
    await eventually(lambda: room.pings)
    await room.set_thread(locked=True, archived=True)
    await mover.move()
    player = await room.next_turn()
    await eventually(lambda: "locked" in text(player.hand))
    await room.set_thread(locked=False)
    await eventually(lambda: [ping.ping_user_ids for ping in room.pings] == [[player.id]] and len(room.public) == 2)
    assert f"To play: {player.shown}" in text(room.table)


class Refusals(dict):
    """By method and path."""

    def __init__(self):
        self.met = Counter()

    def __call__(self, request):
        self.met[request[:2]] += request[:2] in self
        return self.get(request[:2])


async def test_refusals_of_one_tables_messages(world):
    refusals = world.wire.refusal = Refusals()
    await world.bot.start()
    cases = (
        a_table_too_old_to_edit_is_posted_anew,
        a_long_wait_for_the_table_stops_the_clock,
        a_table_catches_up_when_429s_outlast_the_retries_and_then_pass,
        a_thread_that_is_locked_and_unlocked_has_one_table_and_pings_the_right_player,
    )
    await asyncio.gather(*[case(await world.room(4), refusals) for case in cases])


async def test_a_game_is_played_with_no_dms_for_ten_minutes_and_no_uploads(world):
    def refuse(request):
        if request.path == "/users/@me/channels":
            return too_many(600)
        return (403, {"code": 400001, "message": "Limited"}) if request.files else None

    room, world.wire.refusal = await world.room(2), refuse
    await world.bot.start()
    result = await room.play("ranter", lives=2, timer=0)
    assert "🏆" in text(result)
    assert result.attachments == []
    assert world.wire.counts["403"] > 0
    assert world.wire.counts["429"] == 2
    assert [player.hand.is_ephemeral for player in room.players] == [True, True]


async def test_a_deferred_answer_is_finished_though_its_edit_first_fails(world):
    hurry(world.bot, DEFER_AFTER_SECONDS=0)
    room, failures = await world.room(1), [503]
    await world.bot.start()
    world.wire.fault = lambda method, path: failures.pop() if failures and path.endswith("/@original") else None
    assert text(await room.host.slash("history"))
    assert not room.host.last_answer.record.loading
    assert failures == []
