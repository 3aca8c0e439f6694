"""A backup brings back no game whose cards may have been seen since, and nobody who has been erased."""

import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from bot.store import backups, files
from tests.chat.test_privacy import DAY, erase, is_on_disk, tables_naming
from tests.chat.test_saved import FOLDER, reopen, room_at  # noqa: F401
from tests.events.daily.conftest import any_deal  # noqa: F401
from tests.events.tournaments.evening import Evening
from tests.harness.messages import cards, labelled, moves, text

pytestmark = pytest.mark.usefixtures("any_deal")
WHY = "restored from a backup"


@pytest.fixture
def copy(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere") / "copy.db"


async def while_stopped(world, deed, downtime=0):
    start = world.simulation._new_bot

    async def do_and_start():
        deed()
        return await start()

    with patch.object(world.simulation, "_new_bot", do_and_start):
        await world.restart(downtime)


def by_command(database, copy):
    backups.restore(database, copy)


def twice(database, copy):
    by_command(database, copy)
    by_command(database, copy)


def over_a_damaged_one(database, copy):
    database.write_bytes(b"?" * 4096)
    by_command(database, copy)


def by_hand(database, copy):
    shutil.copy(copy, database)


def by_hand_in_an_empty_folder(database, copy):
    for file in database.parent.iterdir():
        file.unlink()
    by_hand(database, copy)


async def restore(world, copy, way=by_command, downtime=0):
    await while_stopped(world, lambda: way(world.database, copy), downtime)


def is_closed(room):
    return not room.live_copies and any(WHY in text(message) for message in room.public)


async def finish_daily(player):
    hand = await player.slash("daily")
    while moves(hand):
        await player.press(hand, moves(hand)[0])
    return hand


@pytest.mark.parametrize("way", [by_command, twice])
async def test_only_what_got_no_further_goes_on(world, copy, way):
    finished, moved, still, dealt, waiting = [await world.room(3) for _ in range(5)]
    for room in (finished, moved, still):
        await room.start("twenty-one", target=0, timer=0)
    for room in (dealt, waiting):
        await room.gather("twenty-one")
    await moved.players[2].slash("leave")
    held = cards(still.host.hand)
    files.back_up(world.database, copy)
    await finished.play_out()
    await moved.on_turn.move()
    await dealt.host.press_on_table("Start")
    await restore(world, copy, way)
    for name, room in {"a finished game": finished, "one that moved": moved, "a lobby since dealt": dealt}.items():
        assert is_closed(room), name
        assert not moves(await room.host.slash("hand")), name
    assert world.query("SELECT count(place), count(forfeit), count(rating) FROM results") == [(0, 0, 0)]
    assert cards(await still.host.slash("hand")) == held
    await world.restart()
    await still.play_out()
    assert labelled(await waiting.host.press_on_table("Start"), "My hand")


@pytest.mark.parametrize("way", [over_a_damaged_one, by_hand, by_hand_in_an_empty_folder])
async def test_with_nothing_to_vouch_for_them_games_tournaments_and_the_daily_deal_close(world, copy, way):
    room, evening = await world.room(2), await Evening.signed_up(world, 4)
    await room.start("ranter")
    await room.host.slash("daily")
    files.back_up(world.database, copy)
    await restore(world, copy, way)
    assert is_closed(room)
    assert WHY in text(evening.posts[-1])
    assert WHY in text(await room.players[1].slash("daily"))
    await room.start("ranter")
    await world.restart(downtime=DAY)
    assert not is_closed(room), "a game begun since is closed too"
    assert moves(await room.players[1].slash("daily"))


async def test_a_plain_copy_of_the_file_is_known_for_an_earlier_one(world, copy):
    room = await world.room(2)
    await room.start("ranter", lives=1)
    await while_stopped(world, lambda: shutil.copy(world.database, copy))
    await room.play_out()
    await restore(world, copy, by_hand)
    assert is_closed(room)


async def test_a_rescued_database_vouches_for_an_earlier_backup(world, copy, caplog):
    moved, still = await world.room(2), await world.room(2)
    for room in (moved, still):
        await room.start("twenty-one", target=0, timer=0)
    files.back_up(world.database, copy)
    await moved.on_turn.move()
    for file in world.database.parent.iterdir():
        file.unlink()
    await restore(world, copy)
    caplog.clear()  # of the loss
    assert is_closed(moved)
    await still.play_out()


async def test_a_tournament_goes_on_only_if_it_got_no_further(world, copy):
    over, moved, still = [await Evening.begun(world, 4, "twenty-one", rounds=1, timer=0) for _ in range(3)]
    files.back_up(world.database, copy)
    await over.play_out()
    await moved.move(next(filter(moved.turn_of, moved.players)))
    await restore(world, copy)
    for evening in (over, moved):
        assert any(WHY in text(post) for post in evening.posts)
        assert not moves(await evening.host.slash("hand"))
    assert world.query("SELECT count(*) FROM placings") == [(0,)]
    await still.play_out()


async def test_a_daily_deal_that_is_still_secret_goes_on_and_gives_no_second_try(world, copy):
    still, finished, begun, late = (await world.room(4)).players
    button = moves(await still.slash("daily"))[0]
    files.back_up(world.database, copy)
    await finish_daily(finished)
    tries = world.query("SELECT * FROM daily_tries")
    await begun.slash("daily")
    await restore(world, copy)
    assert moves(await still.slash("daily"))[0] == button
    assert labelled(await finished.slash("daily"), "Share")
    assert world.query("SELECT * FROM daily_tries WHERE user_id = ?", finished.id) == tries
    assert not moves(await begun.slash("daily"))
    assert moves(await late.slash("daily"))


@pytest.mark.parametrize("way", [by_command, twice, over_a_damaged_one, by_hand])
async def test_an_erasure_is_applied_again(world, copy, way):
    evening = await Evening.signed_up(world, 2)
    room, (host, leaver) = evening.room, evening.players
    await room.play("ranter")
    await finish_daily(leaver)
    await leaver.slash("notify")
    await room.start("ranter")
    files.back_up(world.database, copy)
    await erase(leaver)
    assert not is_on_disk(world, leaver.id)
    await restore(world, copy, way, downtime=DAY)
    assert tables_naming(world, leaver.id) == set()
    board = text(await host.slash("leaderboard"))
    assert host.shown in board
    assert leaver.shown not in board


async def test_what_someone_did_after_their_erasure_survives_a_later_backup(world, copy):
    room = await world.room(2)
    await erase(room.host)
    await room.play("ranter")
    files.back_up(world.database, copy)
    await restore(world, copy)
    assert room.host.shown in text(await room.host.slash("leaderboard"))


async def test_the_hash_of_an_erased_id_is_kept_thirty_days(world):
    await erase((await world.room(1)).host)
    ((mark,),) = world.query("SELECT mark FROM erasures")
    logbook = files.beside(world.database, ".logbook")
    await world.restart(downtime=29 * DAY)
    assert mark in logbook.read_text()
    await world.restart(downtime=2 * DAY)
    assert mark not in logbook.read_text()
    assert world.query("SELECT * FROM erasures") == []


@pytest.mark.parametrize("way", [by_command, by_hand])
@pytest.mark.parametrize("name", ["format-1", "format-2"])
async def test_a_backup_in_an_older_format_is_reviewed_too(reopen, copy, name, way):  # noqa: F811
    world, notes = await reopen(name)
    shutil.copy(FOLDER / f"{name}.db", copy)
    finished, other = (room_at(world, table) for table in notes["tables"][:2])
    await finished.host.press_on_table("My hand")
    await finished.play_out()
    await erase(finished.host)
    await restore(world, copy, way)
    assert is_closed(finished)
    assert is_closed(other) == (way is by_hand)
    assert tables_naming(world, finished.host.id) == set()


def test_going_back_to_format_1_leaves_it_as_that_release_reads_it(tmp_path):
    path = tmp_path / "parlour.db"
    shutil.copy(FOLDER / "format-1.db", path)
    files.prepare(path, files.migrations())
    backups.restore(path, files.backup_name(path, "format-1"))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        assert {json.loads(shown)["revision"] for (shown,) in db.execute("SELECT snapshot FROM displays")} == {None}
