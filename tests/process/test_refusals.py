"""429s as Discord sends them, so that discord.py's own retries come first."""

from tests.harness.messages import text

SECONDS = 8  # well short of the wait that Discord asks for


async def move_with_table_edits_refused(world, code, wait=600):
    room = await world.room(2)
    await world.bot.start()
    await room.start("ranter", timer=3600)
    mover, refusal = await room.next_turn(), {"code": code, "message": "Wait.", "retry_after": wait, "global": False}
    world.wire.expire_table_tokens()
    edit = ("PATCH", f"/channels/{room.channel.id}/messages/{room.table.id}")
    world.wire.refusal = lambda request: (429, refusal) if (request.method, request.path) == edit else None
    old = room.table
    await mover.move()
    return room, old


async def test_a_table_too_old_to_edit_is_posted_anew(world):
    room, old = await move_with_table_edits_refused(world, 30046)
    await world.until(lambda: room.newest_with("My hand") is not old, "the table was not posted anew", SECONDS)
    assert f"To play: {(await room.next_turn()).shown}" in text(room.newest_with("My hand"))


async def test_a_long_wait_for_the_table_stops_the_clock(world):
    room, _ = await move_with_table_edits_refused(world, 0)
    player = await room.next_turn()
    await world.until(lambda: "⏸️" in text(player.hand), "the clock runs on behind a stale table", SECONDS)
    assert world.wire.counts["429"] < 15


async def test_a_table_catches_up_by_itself_when_429s_outlast_the_retries_and_then_pass(world):
    room, table = await move_with_table_edits_refused(world, 0, wait=0.01)
    await world.until(lambda: world.wire.counts["429"] >= 5, "discord.py gave up early")
    world.wire.refusal = lambda request: None
    player = await room.next_turn()
    await world.until(lambda: f"To play: {player.shown}" in text(table), "the table stayed behind")
