import os
import re

from simcord.backend import serializers

from rules.verify import verify
from tests.harness.messages import labelled, text

DAY = 86400


async def erase(player):
    page = await player.press(await player.slash("privacy"), "Erase my data")
    return await player.press(page, "Yes, erase it")


async def own_figures(player):
    """Without their place, which rises when someone above them is erased."""
    return re.sub(r"place \d+", "", text(await player.slash("stats")))


def is_on_disk(world, user_id):
    data = b"".join(file.read_bytes() for file in world.database.parent.iterdir())
    return str(user_id).encode() in data or user_id.to_bytes(8) in data


async def test_privacy_says_what_is_stored_and_where_to_report_a_problem(open_world):
    room = await (await open_world(contact="help@parlour.example")).room(1)
    page = text(await room.host.slash("privacy"))
    assert "results, totals and ratings" in page
    assert "contact help@parlour.example" in page


async def test_an_export_has_ones_own_data_and_nobody_elses(world):
    room = await world.room(2)
    await room.play("sixteen")
    await room.start("ranter")
    answer = await room.host.press(await room.host.slash("privacy"), "Export my data")
    data = world.attached_json(answer)
    assert [len(data[part]) for part in ("preferences", "results", "totals", "ratings", "tables")] == [1, 1, 1, 2, 1]
    assert data["results"][0]["user_id"] == str(room.host.id)
    assert str(room.players[1].id).encode() not in world.attached(answer)


async def test_erasure_asks_first_and_leaves_others_results_the_ledger_and_records_whole(world):
    room = await world.room(3)
    result = await room.play("sixteen")
    host, leaver, _ = room.players
    stats, ledger = await own_figures(host), world.query("SELECT * FROM ledger")
    await leaver.press(await leaver.press(await leaver.slash("privacy"), "Erase my data"), "Cancel")
    assert is_on_disk(world, leaver.id)
    assert "erased" in text(await erase(leaver))
    assert not is_on_disk(world, leaver.id)
    assert "hasn't finished a game" in text(await leaver.slash("stats"))
    assert leaver.shown not in text(await host.slash("leaderboard"))
    assert (await own_figures(host), world.query("SELECT * FROM ledger")) == (stats, ledger)
    verify(await room.record(result))
    assert "Former player 2" in text(await host.press(await host.slash("history"), "Game 1"))


async def test_erasure_gives_up_seats_and_queues_and_the_games_go_on(world):
    playing = await world.room(3)
    hosting, queueing = await world.room(1, playing.guild), await world.room(2, playing.guild)
    await playing.start("ranter", lives=1)
    await queueing.start("ranter")
    leaver = playing.on_turn
    await leaver.slash("stop")
    await leaver.at(hosting).slash("play ranter")
    await hosting.host.press_on_table("Join")
    await leaver.at(queueing).press_on_table("Play next")
    await erase(leaver)
    assert not is_on_disk(world, leaver.id)
    assert leaver.dms == []
    assert not any(leaver.shown in text(room.table) for room in (playing, hosting, queueing))
    assert labelled(await hosting.host.press_on_table("Start"), "My hand")
    await playing.play_out()
    assert world.query("SELECT count(*) FROM results") == [(2,)]


async def test_a_servers_data_is_purged_thirty_days_after_removal_unless_the_bot_returns(world):
    gone, back, kept = rooms = [await world.room(2) for _ in range(3)]
    for room in rooms:
        await room.play("sixteen")
    backend, returning = world.backend, world.backend.guilds[back.guild.id]
    for room in (gone, back):
        backend.remove_guild(room.guild.id)
    await world.settle()
    await world.restart(downtime=29 * DAY)
    assert world.query("SELECT count(*) FROM games") == [(3,)]
    backend.guilds[returning.id], returning.channel_ids = returning, []
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, returning))
    await world.wait(DAY + 7200)
    for table in ("games", "results", "totals", "ratings", "house_rules"):
        assert world.query(f"SELECT DISTINCT server_id FROM {table} ORDER BY 1") == [(back.guild.id,), (kept.guild.id,)]
    counts = "SELECT (SELECT count(*) FROM records), count(DISTINCT game_id), (SELECT count(*) FROM people) FROM ledger"
    assert world.query(counts) == [(2, 2, 4)]


async def test_removal_while_the_bot_was_down_is_noticed(world):
    room = await world.room(2)
    await room.start("ranter")
    del world.backend.guilds[room.guild.id]
    await world.restart()
    assert world.query("SELECT left_at IS NOT NULL, (SELECT ending FROM games) FROM servers") == [(1, "gone")]


async def test_automatic_backups_expire_and_an_operators_own_do_not(world):
    automatic, own = world.database.with_name("parlour.db.format-1.backup"), world.database.with_name("mine.backup")
    for file in (automatic, own):
        file.touch()
        os.utime(file, (world.now,) * 2)
    await world.restart(downtime=29 * DAY)
    assert automatic.exists()
    await world.wait(DAY + 7200)
    assert (automatic.exists(), own.exists()) == (False, True)
