"""What a restart must know about DMs: who lately got their first, and whether the bot is quarantined."""

from contextlib import closing
from pathlib import Path
from sqlite3 import Connection, connect
from typing import NamedTuple

from bot.store import files


class Quarantine(NamedTuple):
    since: float
    tried_at: float  # when a DM last tested it


def first_since(db: Connection, moment: float) -> dict[int, float]:
    return dict(db.execute("SELECT id, first_dm_at FROM people WHERE first_dm_at > ?", (moment,)))


def note_first(db: Connection, user_ids: list[int], now: float, has_arrived: bool) -> None:
    db.executemany(
        "INSERT INTO people (id, first_dm_at, has_had_dm) VALUES (:id, :now, :has_arrived)"
        " ON CONFLICT DO UPDATE SET first_dm_at = :now, has_had_dm = has_had_dm OR :has_arrived",
        [{"id": user_id, "now": now, "has_arrived": has_arrived} for user_id in user_ids],
    )


def quarantine(db: Connection) -> Quarantine | None:
    row = db.execute("SELECT since, tried_at FROM quarantine").fetchone()
    return Quarantine(*row) if row else None


def quarantine_in(path: Path) -> Quarantine | None:
    """From another process than the bot's. The file must be in the newest format."""
    with closing(connect(files.address(path, "ro"), uri=True)) as db:
        return quarantine(db)


def set_quarantine(db: Connection, current: Quarantine | None) -> None:
    db.execute("DELETE FROM quarantine")
    if current:
        db.execute("INSERT INTO quarantine (since, tried_at) VALUES (?, ?)", current)
