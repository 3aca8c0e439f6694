"""Tables in a database that has been restored. `later` is what is known of the database that it replaced."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from bot.store import tables
from bot.tables import outcomes, saving, snapshots
from bot.tables.model import Table
from rules.state import Deal

log = logging.getLogger(__name__)


def live(db: Connection) -> dict[int, Table]:
    found = {}
    for table_id, _, text in tables.snapshots(db):
        with suppress(Exception):  # loading sets it aside, and says why
            found[table_id] = snapshots.load(text)
    return {table_id: table for table_id, table in found.items() if not table.ending}


def overtaken(db: Connection, later: Connection) -> list[Table]:
    """Each live table of either that does not stand at the same move in the other."""
    ours, theirs = live(db), live(later)
    return [
        table
        for table_id, table in (theirs | ours).items()
        if _progress(ours.get(table_id)) != _progress(theirs.get(table_id))
    ]


def close_overtaken(
    db: Connection, later: Connection, now: float, on_end: Callable[[Connection, Table, Sequence[Deal], float], None]
) -> None:
    """Their cards may have been seen since, or their seed published."""
    ours = live(db)
    for table in overtaken(db, later):
        if table.id in ours:
            deals = saving.finished_deals(db, table.id)
            closed = replace(table, ending="restored", revision=table.revision + 1)
            if closed.state is not None:
                closed = replace(closed, outcome=outcomes.decide(closed, deals))
            tables.update(db, closed.id, snapshots.dump(closed))
            saving.end(db, closed, deals, now)
            on_end(db, closed, deals, now)
            log.warning("table %d is closed unscored: it may have gone further since the backup", table.id)
    _set_aside_unread(db, later, now)


def _set_aside_unread(db: Connection, later: Connection, now: float) -> None:
    """One whose game is not installed cannot be closed, and must not come back with the game."""
    theirs = {table_id: text for table_id, _, text in tables.snapshots(later)}
    for table_id, _, text in list(tables.snapshots(db)):
        if text != theirs.get(table_id):
            try:
                snapshots.load(text)
            except Exception:
                tables.set_aside(db, table_id, now)
                log.warning("table %d is set aside: it cannot be read, and may have gone further", table_id)


def _progress(table: Table | None) -> tuple[str, str, int] | None:
    """A lobby has no public input yet."""
    return (table.seed, table.public_input, table.moves) if table else None
