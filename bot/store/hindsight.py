"""Telling an earlier copy of the database from the latest, and reading what happened after it. Everything blocks."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.store import files
from bot.store.logbook import Logbook

log = logging.getLogger(__name__)
COUNTS_RUNS_FROM_FORMAT = 3


def run_of(db: sqlite3.Connection) -> int:
    """Formats 1 and 2 counted no runs."""
    return int(db.execute("SELECT run FROM identity").fetchone()[0]) if files.has_table(db, "identity") else 0


def next_run(db: sqlite3.Connection, latest: int) -> int:
    run = max(run_of(db), latest) + 1
    db.execute("UPDATE identity SET run = ?", (run,))
    return run


def notice_old_backup(path: Path, logbook: Logbook) -> None:
    """Before opening: one of format 1 or 2 shows only by its header, which opening it will change."""
    with files.refusing(path, f"{path} cannot be opened", "Check PARLOUR_DB and its permissions."):
        if path.is_file() and files.is_backup(path) and (logbook.exists or files.automatic_backups(path)):
            logbook.note(run=max(logbook.entries.run, 1))


def is_latest(path: Path, logbook: Logbook) -> bool:
    """Whether a readable database holds all that was played, and is not itself a copy that was put there."""
    with closing(files.read_only(path)) as db:
        is_behind = run_of(db) < logbook.entries.run
    return not (is_behind or files.is_backup(path))


def doubt_messages(db: sqlite3.Connection) -> None:
    """Discord shows what has happened since the copy was made, so every message must be painted again."""
    named = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE c.name = 'display'"
    for table, column in [("displays", "snapshot"), *db.execute(named)]:
        # The key stays, because format 1's reader needs it.
        db.execute(
            f"UPDATE {table} SET {column} = json_replace({column}, '$.revision', NULL) WHERE json_valid({column})"
        )


@contextmanager
def opened(witness: Path | None) -> Iterator[sqlite3.Connection]:
    """In today's format. One that is missing or unreadable is an empty database, which vouches for nothing."""
    scripts = files.migrations()
    try:
        version = files.inspect(witness, len(scripts)) if witness else 0
    except files.DatabaseRefusedError:
        log.warning("%s cannot be read, so it cannot show which games may go on", witness)
        version = 0
    with ExitStack() as stack:
        db = stack.enter_context(closing(sqlite3.connect(":memory:")))
        if witness and version:
            stored = stack.enter_context(closing(files.read_only(witness)))
            if version == len(scripts):
                db = stored
            else:
                stored.backup(db)
        db.executescript("\n".join(scripts[version:]))
        yield db
