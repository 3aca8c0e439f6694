"""What people are called on each server, for boards and history."""

import json
from collections.abc import Iterable, Mapping
from sqlite3 import Connection


def remember(db: Connection, server_id: int, names: Mapping[int, tuple[str, ...]]) -> None:
    rows = [(user_id, server_id, json.dumps(known, ensure_ascii=False)) for user_id, known in names.items() if known]
    db.executemany("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", rows)


def find(db: Connection, server_id: int, user_ids: Iterable[int]) -> dict[int, tuple[str, ...]]:
    """Someone whose name is not known has none."""
    query = "SELECT names FROM names WHERE user_id = ? AND server_id = ?"
    rows = {user_id: db.execute(query, (user_id, server_id)).fetchone() for user_id in user_ids}
    return {user_id: tuple(json.loads(row[0])) if row else () for user_id, row in rows.items()}
