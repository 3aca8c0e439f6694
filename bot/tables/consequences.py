"""What a table holds against someone, which must outlast the erasure of their id from it."""

from collections.abc import Iterable
from sqlite3 import Connection

from bot.store import erasures
from bot.tables import lobby
from bot.tables.model import RefusedError, Table


def keep(db: Connection, live: Iterable[Table], user_id: int, now: float) -> None:
    for table in live:
        if table.is_lobby and user_id in table.guests.removed:
            erasures.hold(db, user_id, f"removed:{table.id}", now)


def require_not_removed(db: Connection, table_id: int, user_id: int) -> None:
    if erasures.is_held(db, user_id, f"removed:{table_id}"):
        raise RefusedError(lobby.REMOVED)
