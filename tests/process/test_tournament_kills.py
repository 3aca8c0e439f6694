"""SIGKILL while a tournament's thread is being made, and as its last result is saved."""

from tests.events.tournaments.evening import Evening
from tests.loopback.wire import HANG
from tests.process.test_kills import DOOMED, die_during


async def test_no_thread_is_doubled_and_no_result_is_lost(world):
    world.wire.late_fault = lambda method, path: HANG if method == "POST" and path.endswith("/threads") else None
    await world.bot.start()
    evening = await Evening.begun(world, 4, rounds=1)
    await world.until(lambda: evening.threads, "no thread was made")
    await world.bot.stop()

    world.bot.command = (*DOOMED, "after", "INSERT INTO placings")
    await world.bot.start()
    await die_during(world.bot, evening.play_out())
    assert not evening.crowns

    await world.bot.start()
    await world.until(lambda: evening.crowns and evening.results_in(evening.threads[0]), "no champion")
    assert len(evening.threads) == 1
    assert len(evening.crowns) == 1
    assert world.query("SELECT count(*) FROM games") == [(1,)]
    assert sum((await evening.points()).values()) == 4 * 60
