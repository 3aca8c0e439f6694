"""How to reach each person, and exporting or erasing everything that is kept about them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from bot.store import tables


@dataclass(frozen=True, slots=True)
class Contact:
    wants_dms: bool = True
    dm_channel_id: int | None = None
    dms_closed_until: float = 0.0
    wants_pings: bool = True

    def takes_dms(self, now: float) -> bool:
        return self.wants_dms and self.dms_closed_until <= now


def contacts(db: Connection, user_ids: Collection[int]) -> dict[int, Contact]:
    rows = db.execute(
        "SELECT id, wants_dms, dm_channel_id, dms_closed_until, wants_pings FROM people"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps([*user_ids]),),
    )
    found = {user_id: Contact(bool(dms), channel, until, bool(pings)) for user_id, dms, channel, until, pings in rows}
    return {user_id: found.get(user_id, Contact()) for user_id in user_ids}


def choose_dms(db: Connection, user_id: int, wanted: bool) -> None:
    _set(db, user_id, "wants_dms", wanted)
    _set(db, user_id, "dms_closed_until", 0)


def choose_pings(db: Connection, user_id: int, wanted: bool) -> None:
    _set(db, user_id, "wants_pings", wanted)


def choose_language(db: Connection, user_id: int, language: str | None) -> None:
    _set(db, user_id, "language", language)


def languages(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, language FROM people WHERE language IS NOT NULL"))


def remember_dms(db: Connection, user_id: int, channel_id: int | None, closed_until: float) -> None:
    _set(db, user_id, "dm_channel_id", channel_id)
    _set(db, user_id, "dms_closed_until", closed_until)


def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    def rows(query: str) -> list[dict[str, Any]]:
        cursor = db.execute(query, (user_id,))
        columns = [column[0] for column in cursor.description]
        return [dict(map(_portable, columns, row)) for row in cursor]

    return {
        "preferences": rows(
            "SELECT id AS user_id, wants_dms, dm_channel_id, dms_closed_until, wants_pings, language"
            " FROM people WHERE id = ?"
        ),
        "results": rows("SELECT * FROM results WHERE user_id = ? ORDER BY ended_at"),
        "totals": rows("SELECT * FROM totals WHERE user_id = ?"),
        "ratings": rows("SELECT * FROM ratings WHERE user_id = ?"),
        "names": rows("SELECT * FROM names WHERE user_id = ?"),
        "bars": rows("SELECT * FROM bars WHERE user_id = ?"),
    }


def erase(db: Connection, user_id: int) -> None:
    """Their seat stays in each game, unnamed, so that other results, the ledger and the records are whole."""
    db.execute("UPDATE results SET user_id = NULL, rating = NULL, rating_change = NULL WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM totals WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM ratings WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM names WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM people WHERE id = ?", (user_id,))
    db.execute("DELETE FROM tables WHERE status = 'set aside' AND instr(snapshot, ?)", (str(user_id),))
    tables.stop_waiting(db, user_id)


def _set(db: Connection, user_id: int, column: str, value: object) -> None:
    query = f"INSERT INTO people (id, {column}) VALUES (:id, :value) ON CONFLICT DO UPDATE SET {column} = :value"
    db.execute(query, {"id": user_id, "value": value})


def _portable(column: str, value: Any) -> tuple[str, Any]:
    # Many JSON readers round numbers as long as Discord's ids.
    if column.endswith("_id") and value is not None:
        return column, str(value)
    return column, json.loads(value) if column in ("tallies", "names") else value
