"""Nothing that people or Discord do holds up an evening, and a restart loses and doubles nothing."""

import pytest

from bot.events.tournaments.service import TournamentService
from bot.store import servers
from bot.tables import turns
from tests.events.tournaments.evening import Evening
from tests.harness.messages import deadline_in, line_with, text


async def test_a_no_show_is_covered_then_dropped_unrated_and_can_return(world):
    evening = await Evening.begun(world, 4, rounds=3, timer=10)
    *present, absent = evening.players
    await evening.play_until(lambda: evening.is_in_round(2), present, seconds=30)
    assert evening.seated_in(evening.threads[0]) == present
    assert "absent" in line_with(evening.live, f"{absent.name} · 0")
    assert "press **Enter** again" in text(absent.hands[-1])
    assert world.query("SELECT forfeit, rating FROM results WHERE user_id = ?", absent.id) == [("absent", None)]

    await absent.press_on_table("Enter")
    await present[0].press_on_table("Withdraw")
    await evening.play_until(lambda: evening.is_in_round(3))
    assert evening.seated_in(evening.threads[0]) == evening.players[1:]
    assert present[0].is_named_in(text(await evening.play_out()))


async def test_with_nobody_there_it_ends_with_no_champion(world):
    evening = await Evening.begun(world, 4, timer=10)
    await world.until(lambda: evening.live is None, "it never ended", 120)
    assert "no champion" in text(evening.posts[-1])
    assert evening.crowns == []
    assert world.query("SELECT count(*) FROM games") == [(1,)]


async def test_computers_finish_every_slow_table_and_drop_whoever_never_came(open_world):
    world = await open_world(pace=0.01)
    evening = await Evening.begun(world, 24, rounds=2, timer=0)
    awaited = set(filter(evening.turn_of, evening.players))
    await world.wait(15 * 60 + 2)
    assert world.query("SELECT ending FROM games WHERE ending IS NOT NULL") == [("finished",)] * 6
    assert {player for player in evening.players if len(world.hands[player.id]) == 1} == awaited


async def test_a_staller_does_not_get_the_next_player_marked_absent(world):
    evening = await Evening.begun(world, 4, "twenty-one", rounds=2, timer=0)
    await world.wait(deadline_in(evening.live) - world.now - 5)
    await evening.move(*filter(evening.turn_of, evening.players))
    await world.wait(7)
    assert evening.is_in_round(2)
    assert evening.seated_in(evening.threads[0]) == evening.players


async def test_whoever_leaves_their_table_and_enters_again_plays_the_next_round(world):
    evening = await Evening.begun(world, 4, "twenty-one", rounds=2)
    *others, leaver = evening.players
    assert "Enter" in text(await leaver.at(evening.threads[0]).slash("leave"))
    assert "next round" in text(await leaver.press_on_table("Enter"))
    await evening.play_until(lambda: evening.is_in_round(2), others)
    assert leaver in evening.seated_in(evening.threads[0])


@pytest.mark.logs_errors
async def test_a_table_that_computers_cannot_finish_is_stopped(world, monkeypatch):
    evening = await Evening.begun(world, 4, rounds=1, timer=0)
    monkeypatch.setattr(turns, "move_by_computer", lambda table, *move: 1 / 0)
    await world.wait(15 * 60 + 62)
    assert len(evening.crowns) == 1
    assert world.query("SELECT ending FROM games") == [("stopped",)]


async def test_stopped_and_deleted_tables_are_settled_and_the_thread_is_replaced(world):
    evening = await Evening.begun(world, 8, rounds=2)
    stopped, deleted = evening.threads
    (keen, *voters), unlucky = evening.seated_in(stopped), evening.seated_in(deleted)
    for voter in voters:
        await voter.at(stopped).slash("stop")
    world.backend.delete_channel(deleted.channel.id)
    await world.settle()
    assert await evening.points() == {keen: 120} | dict.fromkeys(unlucky, 60) | dict.fromkeys(voters, 40)
    assert [len(evening.seated_in(thread)) for thread in evening.threads] == [4, 4]


async def test_it_goes_on_in_the_channel_if_discord_makes_no_threads(world):
    world.fail("POST", "/channels/*/threads", 400, 160006, times=None)
    evening = await Evening.begun(world, 6, rounds=1)
    await evening.play_out()
    assert len(await evening.points()) == 6
    assert len(world.requests("POST", "/threads")) == 2


async def test_a_table_that_someone_opened_in_its_thread_is_no_obstacle(world):
    evening = await Evening.signed_up(world, 4, rounds=1)
    await evening.host.at(evening.threads[0]).slash("play hearts")
    await evening.host.press_on_table("Begin")
    assert await evening.play_out()


async def test_its_message_is_posted_again_if_deleted_and_it_ends_with_its_channel(world):
    evening = await Evening.begun(world, 4, weekly=True)
    world.backend.delete_message(evening.room.channel.id, evening.live.id)
    await world.settle()
    assert evening.is_in_round(1)
    world.backend.delete_channel(evening.room.channel.id)
    await world.settle()
    assert world.query("SELECT snapshot, placed FROM tournaments") == [(None, 0)]
    assert world.query("SELECT ending FROM games") == [("gone",)]


async def test_a_restart_at_each_stage_changes_nothing(open_world):
    world = await open_world(pace=0.01)
    evening = await Evening.signed_up(world, 6, rounds=2)
    await world.restart()
    await evening.host.press_on_table("Begin")
    await world.restart()
    await evening.play_table(evening.threads[0])
    await world.restart()
    await evening.play_table(evening.threads[1])
    assert "next round begins" in text(evening.live)
    await world.restart()
    await evening.play_out(seconds=1)
    await world.restart()
    assert len(evening.threads) == 2
    assert len(evening.posts) == 2
    assert len(evening.crowns) == 1
    assert world.query("SELECT count(*) FROM games") == [(4,)]
    assert sum((await evening.points()).values()) == 2 * 6 * 60


async def test_a_round_that_was_seated_but_not_dealt_is_dealt_after_a_restart(world, monkeypatch):
    async def dawdle(*arguments):
        await world.simulation.bot.context.clock.sleep(3600)

    with monkeypatch.context() as patch:
        patch.setattr(TournamentService, "open_tables", dawdle)
        evening = await Evening.begun(world, 8)
    assert [thread.pings for thread in evening.threads] == [[], []]  # nobody is called to a hand that isn't there
    await world.restart()
    assert [len(evening.seated_in(thread)) for thread in evening.threads] == [4, 4]
    assert [len(player.hands) for player in evening.players] == [1] * 8


@pytest.mark.logs_errors
async def test_an_unreadable_table_is_a_draw_and_an_unreadable_tournament_frees_its_channel(world):
    drawn, lost = await Evening.begun(world, 4, rounds=2), await Evening.signed_up(world, 1)
    world.query("UPDATE tables SET snapshot = '{'")
    world.query("UPDATE tournaments SET snapshot = '{' WHERE channel_id = ?", lost.room.channel.id)
    await world.restart()
    assert drawn.is_in_round(2)
    assert set((await drawn.points()).values()) == {60}
    assert not (await lost.host.slash("tournament open", game="ranter")).is_ephemeral


async def test_a_moderator_removes_one_and_bars_another(world):
    evening = await Evening.begun(world, 5, rounds=2)
    removed, barred, *others = evening.players
    moderator = evening.room.add_moderator()
    await moderator.slash("moderate remove", player=removed)
    await moderator.slash("moderate bar", player=barred)
    assert "removed you" in text(await removed.press_on_table("Enter"))
    assert "barred" in text(await barred.press_on_table("Enter"))
    assert "barred" in text(
        await barred.at(await world.room(0, evening.room.guild)).slash("tournament open", game="ranter")
    )
    await evening.play_out(others)
    assert set(await evening.points()) == set(others)


async def test_export_erasure_and_purging_cover_it(world):
    evening = await Evening.begun(world, 4, rounds=1, weekly=True)
    await evening.play_out()
    champion, *_ = await evening.points()
    for player in evening.players:
        await player.press_on_table("Enter")
    await evening.host.press_on_table("Begin")

    page = await champion.slash("privacy")
    exported = world.attached_json(await champion.press(page, "Export my data"))
    assert [(each["place"], each["game"]) for each in exported["placings"]] == [(1, "ranter")]
    assert [(each["status"], each["names"]) for each in exported["tournaments"]] == [("in", [champion.name])]
    for player in {champion, evening.host}:
        page = await player.slash("privacy")
        await player.press(page, "erase:ask")
        await player.press(page, "erase:yes")
        stored = repr([world.query(f"SELECT * FROM {table}") for table in ("tournaments", "placings")])
        assert str(player.id) not in stored
        assert player.name not in stored + text(evening.live)
    assert "Former player" in text(await evening.host.slash("tournament champions"))
    await evening.play_until(lambda: len(evening.crowns) == 2)

    database = world.simulation.bot.context.database
    await database.write(servers.mark_left, [evening.room.guild.id], 0)
    while await database.write(servers.purge_some, 1):
        pass
    assert world.query("SELECT id FROM tournaments UNION ALL SELECT place FROM placings") == []
