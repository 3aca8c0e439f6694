"""Exporting and erasing everything that is kept about a person."""

import json
from collections.abc import Iterable, Iterator, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store import erasures, standings, tables

PART_BYTES = 2 << 20  # before indenting, which leaves it well under Discord's 10 MiB
_IS_SET_ASIDE = "status = 'set aside' AND instr(snapshot, :user)"
_OF_CLUBS = ("absentees", "purse_stakes", "purses")  # a purse takes its ledger with it
_SECTIONS = {
    "preferences": "SELECT id AS user_id, wants_dms, dm_channel_id, dms_closed_until, wants_pings, language,"
    " wants_words, has_had_dm, first_dm_at FROM people WHERE id = :user",
    **{table: f"SELECT * FROM {table} WHERE user_id = :user" for table in ("names", "bars", "totals", "ratings")},
    **{table: f"SELECT * FROM {table} WHERE user_id = :user" for table in (*_OF_CLUBS, "purse_ledger")},
    "queues": "SELECT server_id, channel_id, since, value AS person FROM waiting, json_each(people)"
    " WHERE json_extract(value, '$.id') = :user",
    "tables_set_aside": f"SELECT id AS table_id, server_id, channel_id, set_aside_at FROM tables WHERE {_IS_SET_ASIDE}",
    "results": "SELECT * FROM results WHERE user_id = :user ORDER BY game_id",
}


class Part(NamedTuple):
    data: bytes
    is_last: bool


def export(db: Connection, user_id: int, number: int, besides: Mapping[str, Any]) -> Part:
    """One JSON file of as many as it takes, counted from 1. The first also holds `besides`."""
    sections: dict[str, Iterable[Any]] = {name: _rows(db, query, user_id) for name, query in _SECTIONS.items()}
    sections |= standings.export(db, user_id) | erasures.export(db, user_id)
    kept: dict[str, list[Any]] = {name: [] for name in sections}
    size = 0
    for name, row in ((name, row) for name, rows in sections.items() for row in rows):
        size += len(json.dumps(row))
        if size > number * PART_BYTES:
            break
        if size > (number - 1) * PART_BYTES:
            kept[name].append(row)
    whole = {"user_id": str(user_id), "part": number, **(besides if number == 1 else {}), **kept}
    return Part(json.dumps(whole, indent=1).encode(), size <= number * PART_BYTES)


def erase(db: Connection, user_id: int) -> None:
    """Their seat stays in each game, unnamed, so that other results, the ledger and the records are whole.

    A bar stays too, or erasing would lift it.
    """
    standings.erase(db, user_id)
    db.execute("UPDATE results SET user_id = NULL, rating = NULL, rating_change = NULL WHERE user_id = ?", (user_id,))
    for table in ("names", "totals", "ratings", *_OF_CLUBS):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM people WHERE id = ?", (user_id,))
    db.execute(f"DELETE FROM tables WHERE {_IS_SET_ASIDE}", {"user": user_id})
    tables.stop_waiting(db, user_id)


def _rows(db: Connection, query: str, user_id: int) -> Iterator[dict[str, Any]]:
    cursor = db.execute(query, {"user": user_id})
    columns = [column[0] for column in cursor.description]
    for row in cursor:
        yield dict(map(_portable, columns, row))


def _portable(column: str, value: Any) -> tuple[str, Any]:
    # Many JSON readers round numbers as long as Discord's ids.
    if column.endswith("_id") and value is not None:
        return column, str(value)
    return column, json.loads(value) if column in ("tallies", "names", "person") else value
