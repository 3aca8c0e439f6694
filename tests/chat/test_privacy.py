import json
import os
import re
import sqlite3
from contextlib import closing

from simcord.backend import serializers

from rules.verify import verify
from tests.harness.messages import labelled, text, with_id

DAY = 86400


async def erase(player):
    page = await player.press(await player.slash("privacy"), "Erase my data")
    return await player.press(page, "Yes, erase it")


async def export(player):
    return await player.press(await player.slash("privacy"), "Export my data")


def add_row(db, table, **given):
    """With 1 wherever a value is needed, and likewise every row that it refers to."""
    references = db.execute(f"PRAGMA foreign_key_list({table})").fetchall()
    for reference in references:
        add_row(db, reference[2])
    columns = db.execute(f"PRAGMA table_info({table})").fetchall()
    row = {name: 1 for _, name, _, is_needed, default, key in columns if key or (is_needed and default is None)} | given
    db.execute(
        f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
    )


def tables_naming(world, user_id):
    tables = [name for (name,) in world.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table for table in tables if str(user_id) in repr(world.query(f"SELECT * FROM {table}"))}


async def own_figures(player):
    """Without their place, which rises when someone above them is erased."""
    return re.sub(r"[Pp]lace \d+", "", text(await player.slash("stats")))


def is_on_disk(world, user_id):
    data = b"".join(file.read_bytes() for file in world.database.parent.iterdir())
    return str(user_id).encode() in data or user_id.to_bytes(8) in data


async def test_privacy_says_what_is_stored_and_where_to_report_a_problem(open_world):
    room = await (await open_world(contact="help@parlour.example")).room(1)
    page = text(await room.host.slash("privacy"))
    assert "results, totals and ratings" in page
    assert "contact help@parlour.example" in page
    assert "Privacy policy" not in page
    room.world.env.bot.application.privacy_policy_url = "https://parlour.example/privacy"
    assert "Privacy policy: https://parlour.example/privacy" in text(await room.host.slash("privacy"))


async def test_an_export_has_ones_own_data_and_nobody_elses(world):
    room = await world.room(2)
    await room.play("sixteen")
    await room.start("ranter")
    answer = await export(room.host)
    data = world.attached_json(answer)
    assert [len(data[part]) for part in ("preferences", "results", "totals", "ratings", "tables")] == [1, 1, 1, 2, 1]
    assert data["results"][0]["user_id"] == str(room.host.id)
    assert str(room.players[1].id).encode() not in world.attached(answer)


async def test_export_and_erasure_reach_every_table_of_the_schema_that_can_name_a_person(world):
    person = (await world.room(1)).host
    columns = world.query(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE c.name LIKE '%user_id'"
    )
    within_json = json.dumps([{"id": person.id}])
    rows = [(table, {column: person.id}) for table, column in (*columns, ("people", "id"))]
    rows.append(("waiting", {"people": within_json, "since": world.now}))
    rows.append(("tables", {"snapshot": within_json, "status": "set aside", "set_aside_at": world.now}))
    for table, given in rows:
        before = world.attached(await export(person))
        with closing(sqlite3.connect(world.database)) as db, db:
            add_row(db, table, **given)
        assert world.attached(await export(person)) != before, f"the export misses {table}"
    await erase(person)
    assert tables_naming(world, person.id) == {"bars"}


async def test_a_large_export_comes_in_parts_that_hold_every_row_once(world, monkeypatch):
    monkeypatch.setattr("bot.store.personal.PART_BYTES", 20_000)
    person = (await world.room(1)).host
    with closing(sqlite3.connect(world.database)) as db, db:
        for game_id in range(250):
            add_row(db, "results", user_id=person.id, game_id=game_id)
    parts = [await export(person)]
    while with_id(parts[-1], "exportpart:"):
        parts.append(await person.press(parts[-1], "exportpart:"))
    assert len(parts) > 2
    assert max(len(world.attached(part)) for part in parts) < 2 * 20_000
    assert [int(row["game_id"]) for part in parts for row in world.attached_json(part)["results"]] == [*range(250)]


async def test_erasure_admits_it_when_a_reader_keeps_the_files_from_being_cleaned(world, monkeypatch):
    monkeypatch.setattr("bot.store.database.SCRUB_ATTEMPTS", 1)
    monkeypatch.setattr("bot.store.database.SCRUB_PAUSE_SECONDS", 0)
    person = (await world.room(1)).host
    await person.slash("notify")
    with closing(sqlite3.connect(world.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM subscriptions").fetchall()
        assert "Traces remain" in text(await erase(person))
    assert "Traces remain" not in text(await erase(person))
    assert not is_on_disk(world, person.id)


async def test_erasure_asks_first_and_leaves_others_results_the_ledger_and_records_whole(world):
    room = await world.room(3)
    result = await room.play("sixteen")
    host, leaver, _ = room.players
    stats, ledger = await own_figures(host), world.query("SELECT * FROM ledger")
    await leaver.press(await leaver.press(await leaver.slash("privacy"), "Erase my data"), "Cancel")
    assert is_on_disk(world, leaver.id)
    assert "erased" in text(await erase(leaver))
    assert not is_on_disk(world, leaver.id)
    assert "No finished games" in text(await leaver.slash("stats"))
    assert leaver.shown not in text(await host.slash("leaderboard"))
    assert await own_figures(host) == stats
    assert world.query("SELECT * FROM ledger") == ledger
    verify(await room.record(result))
    assert "Former player" in text(await host.press(await host.slash("history"), "replay:"))


async def test_erasure_gives_up_seats_and_queues_and_the_games_go_on(world):
    playing = await world.room(3)
    hosting, queueing = await world.room(1, playing.guild), await world.room(2, playing.guild)
    await playing.start("ranter", lives=1)
    await queueing.start("ranter")
    leaver = playing.on_turn
    await leaver.slash("stop")
    await leaver.at(hosting).slash("play ranter")
    await hosting.host.press_on_table("Join")
    await leaver.at(queueing).press_on_table("queue:")
    await erase(leaver)
    assert not is_on_disk(world, leaver.id)
    assert leaver.dms == []
    assert not any(leaver.shown in text(room.table) for room in (playing, hosting, queueing))
    assert labelled(await hosting.host.press_on_table("Start"), "My hand")
    await playing.play_out()
    assert world.query("SELECT count(*), count(user_id) FROM results") == [(3, 2)]


async def test_a_servers_data_is_purged_thirty_days_after_removal_unless_the_bot_returns(world):
    gone, back, kept = rooms = [await world.room(2) for _ in range(3)]
    for room in rooms:
        await room.play("sixteen")
        await room.host.slash("notify")
    await gone.host.press(await gone.host.slash("preferences"), "Turn pings off")
    backend, returning = world.backend, world.backend.guilds[back.guild.id]
    for room in (gone, back):
        backend.remove_guild(room.guild.id)
    await world.settle()
    await world.restart(downtime=29 * DAY)
    assert world.query("SELECT count(*) FROM games") == [(3,)]
    backend.guilds[returning.id], returning.channel_ids = returning, []
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, returning))
    await world.settle()
    await world.restart(downtime=2 * DAY)
    for table in ("games", "results", "totals", "ratings", "house_rules", "names", "subscriptions"):
        assert world.query(f"SELECT DISTINCT server_id FROM {table} ORDER BY 1") == [(back.guild.id,), (kept.guild.id,)]
    counts = "SELECT (SELECT count(*) FROM records), count(DISTINCT game_id), (SELECT count(*) FROM people) FROM ledger"
    assert world.query(counts) == [(2, 2, 5)]
    assert tables_naming(world, gone.host.id) == {"people"}
    assert tables_naming(world, gone.players[1].id) == set()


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
    await world.restart(downtime=2 * DAY)
    assert not automatic.exists()
    assert own.exists()


async def test_each_day_has_a_backup(world):
    world.step_clock(DAY)
    await world.wait(3600)
    assert len(list(world.database.parent.glob("parlour.db.daily-*"))) == 2
