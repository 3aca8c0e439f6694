"""The parts of the harness that no other test would show to be broken."""

from tests.harness.messages import deadline_in


async def test_interactions_carry_the_players_locale_and_the_servers(world):
    room, sent = await world.room(0, locale="de"), []
    world.backend.subscribers.append(lambda event, payload: sent.append(payload))
    await room.add_player(locale="ja").slash("help")
    assert sent[0]["locale"] == "ja"
    assert sent[0]["guild_locale"] == "de"


async def test_the_wall_clock_steps_apart_from_timers_and_from_discords_time(world):
    room, before = await world.room(2), world.env.now()
    world.step_clock(-3600)
    await room.start("ranter")
    assert world.env.now() == before
    assert deadline_in(room.table) == before.timestamp() - 3600 + 60


async def test_a_hand_by_dm_is_not_a_table_in_the_dm(world):
    room = await world.room(1)
    dm = await world.dm(room.host)
    await room.start("ranter")
    assert dm.public == dm.host.hands == [room.host.hand]
    assert dm.host.hand is None
    assert dm.live_copies == []
