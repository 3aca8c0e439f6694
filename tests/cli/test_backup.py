"""`parlour backup` overwrites nothing but an earlier backup."""

from pathlib import Path

import pytest

from bot.store import files
from tests.process.harness import query
from tests.store.unfit import run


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
        ("nowhere/copy.db", "could not be copied to nowhere/copy.db (No such file or directory)"),
    ],
)
def test_other_targets_are_refused(parlour, target, words):
    Path("notes.txt").write_text("Mine")
    before = Path("parlour.db").read_bytes()
    status, _, err = parlour("backup", target)
    assert status == 2
    assert words in err
    assert (Path("notes.txt").read_text(), Path("parlour.db").read_bytes()) == ("Mine", before)
