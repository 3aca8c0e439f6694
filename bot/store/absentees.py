"""People who were gone from a server, or banned or timed out, when a ranking last asked after them."""

from collections.abc import Collection
from sqlite3 import Connection


def note(db: Connection, server_id: int, asked: Collection[int], absent: Collection[int]) -> None:
    db.executemany("DELETE FROM absentees WHERE server_id = ? AND user_id = ?", [(server_id, each) for each in asked])
    db.executemany("INSERT INTO absentees VALUES (?, ?)", [(server_id, each) for each in absent])


def among(db: Connection, server_id: int, user_ids: Collection[int]) -> set[int]:
    query = "SELECT 1 FROM absentees WHERE server_id = ? AND user_id = ?"
    return {user_id for user_id in user_ids if db.execute(query, (server_id, user_id)).fetchone()}
