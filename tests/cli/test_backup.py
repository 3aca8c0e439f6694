"""`parlour backup` overwrites nothing but an earlier backup, and `parlour restore` loses nothing."""

from pathlib import Path

import pytest

from bot.store import files
from bot.store.database import Database
from tests.process.harness import query
from tests.store.unfit import UNFIT, run


@pytest.fixture(autouse=True)
def database(parlour):
    files.prepare(Path("parlour.db"), files.migrations())


def test_an_earlier_backup_is_replaced(parlour):
    assert parlour("backup", "copy.db") == (0, "Copied parlour.db to copy.db.\n", "")
    run("parlour.db", "INSERT INTO people (id) VALUES (7)")
    assert parlour("backup", "copy.db").status == 0
    assert query("copy.db", "SELECT id FROM people") == [(7,)]
    assert [(file.name, file.stat().st_mode & 0o777) for file in Path().glob("copy*")] == [("copy.db", 0o600)]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("parlour.db", "is part of the database itself"),
        ("parlour.db-wal", "is part of the database itself"),
        (".", "is a folder"),
        ("notes.txt", "exists and is not an earlier backup"),
        ("nowhere/copy.db", "copy.db (No such file or directory). Check the folder."),
    ],
)
def test_other_targets_are_refused(parlour, target, words):
    Path("notes.txt").write_text("Mine")
    before = Path("parlour.db").read_bytes()
    status, _, err = parlour("backup", target)
    assert status == 2
    assert words in err
    assert Path("notes.txt").read_text() == "Mine"
    assert Path("parlour.db").read_bytes() == before


def test_a_backup_with_no_name_expires(parlour):
    assert parlour("backup").out == "Copied parlour.db to parlour.db.manual.backup.\n"
    files.expire_backups(Path("parlour.db"), Path("parlour.db.manual.backup").stat().st_mtime + 30 * 86400)
    assert list(Path().glob("*.backup")) == []


def test_restoring_keeps_what_it_replaces_and_can_be_undone(parlour):
    parlour("backup", "copy.db")
    run("parlour.db", "INSERT INTO people (id) VALUES (7)")
    ran = parlour("restore", "copy.db")
    (kept,) = Path().glob("*.backup")
    assert ran == (0, f"Restored parlour.db from copy.db. What it replaced is kept in {kept}.\n", "")
    assert query("parlour.db", "SELECT id FROM people") == []
    assert parlour("restore", str(kept)).status == 0
    assert query("parlour.db", "SELECT id FROM people") == [(7,)]
    assert len(list(Path().glob("*.backup"))) == 2


@pytest.mark.parametrize("kind", UNFIT)
def test_an_unfit_copy_is_not_restored(parlour, kind):
    make, cause = UNFIT[kind]
    make(Path("copy.db"))
    before = Path("parlour.db").read_bytes()
    status, _, err = parlour("restore", "copy.db")
    assert status == 2
    assert Path("parlour.db").read_bytes() == before
    assert list(Path().glob("*.backup")) == []
    assert cause in err
    assert err.endswith("Nothing was changed; name another backup.\n")


@pytest.mark.parametrize("kind", ["damaged", "empty", "newer"])
def test_an_unfit_database_is_kept_byte_for_byte(parlour, kind):
    parlour("backup", "copy.db")
    UNFIT[kind][0](Path("parlour.db"))
    before = Path("parlour.db").read_bytes()
    assert parlour("restore", "copy.db").status == 0
    assert [kept.read_bytes() for kept in Path().glob("*.replaced-*.backup")] == [before]
    assert files.inspect(Path("parlour.db"), 99) == len(files.migrations())


async def test_restoring_is_refused_while_the_bot_runs(parlour):
    parlour("backup", "copy.db")
    async with Database(Path("parlour.db")) as database:
        said = "parlour: Another Parlour is already using parlour.db. Stop it before you restore.\n"
        assert parlour("restore", "copy.db") == (2, "", said)
        assert await database.trouble() is None
