"""What outlasts an erasure for 30 days: that it happened, and whatever it must not undo.

Both are kept under a keyed hash of the id, which recognises a person who comes back, and names nobody.
"""

import hmac
import re
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

KEEP_SECONDS = 30 * 86400


class Erasure(NamedTuple):
    key: str
    mark: str
    at: float


def mark(db: Connection, user_id: int) -> str:
    (key,) = db.execute("SELECT key FROM identity").fetchone()
    return mark_under(key, user_id)


def mark_under(key: str, user_id: int) -> str:
    return hmac.new(key.encode(), str(user_id).encode(), "sha256").hexdigest()


def note(db: Connection, user_id: int, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO erasures VALUES (?, ?)", (mark(db, user_id), now))


def erased_at(db: Connection, user_id: int) -> float | None:
    """When they last erased their data, if that was in the last 30 days."""
    row = db.execute("SELECT at FROM erasures WHERE mark = ?", (mark(db, user_id),)).fetchone()
    return float(row[0]) if row else None


def hold(db: Connection, user_id: int, what: str, now: float) -> None:
    """Keeps a consequence whose own trace is being erased. `what` is its owner's code, such as `removed:TABLE`."""
    db.execute("INSERT OR IGNORE INTO consequences VALUES (?, ?, ?)", (mark(db, user_id), what, now))


def lift(db: Connection, user_id: int, what: str) -> bool:
    """Whether it was held."""
    return bool(db.execute("DELETE FROM consequences WHERE mark = ? AND what = ?", (mark(db, user_id), what)).rowcount)


def is_held(db: Connection, user_id: int, what: str) -> bool:
    query = "SELECT 1 FROM consequences WHERE mark = ? AND what = ?"
    return bool(db.execute(query, (mark(db, user_id), what)).fetchone())


def recent(db: Connection) -> list[Erasure]:
    return [Erasure(*row) for row in db.execute("SELECT key, mark, at FROM erasures, identity")]


def undone(db: Connection, erased: Iterable[Erasure]) -> dict[int, float]:
    """Those whom the database names, though it is from before their erasure, and when that was."""
    known = set(recent(db))
    missed = {each.mark: each for each in sorted(erased, key=lambda each: each.at) if each not in known}
    found: dict[int, float] = {}
    for user_id in set(_possible_ids(db)) if missed else ():
        for key in {each.key for each in missed.values()}:
            if (erasure := missed.get(mark_under(key, user_id))) and erasure.at > (erased_at(db, user_id) or 0):
                found[user_id] = max(erasure.at, found.get(user_id, 0))
    return found


def adopt(db: Connection, erased: Iterable[Erasure]) -> None:
    """Once nothing is left to erase again."""
    db.executemany(
        "INSERT INTO erasures SELECT :mark, :at FROM identity WHERE key = :key"
        " ON CONFLICT DO UPDATE SET at = max(at, excluded.at)",
        [each._asdict() for each in erased],
    )


def carry_over(db: Connection, later: Connection) -> None:
    """From the database that this one has replaced."""
    db.executemany("INSERT OR IGNORE INTO consequences VALUES (?, ?, ?)", later.execute("SELECT * FROM consequences"))


def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    held = db.execute("SELECT what, at FROM consequences WHERE mark = ?", (mark(db, user_id),))
    when = erased_at(db, user_id)
    return {
        "erasures": [] if when is None else [{"at": when}],
        "consequences": [{"what": what, "at": at} for what, at in held],
    }


def expire(db: Connection, now: float) -> None:
    for table in ("erasures", "consequences"):
        db.execute(f"DELETE FROM {table} WHERE at < ?", (now - KEEP_SECONDS,))


def _possible_ids(db: Connection) -> Iterator[int]:
    """From every column that holds people's ids, or JSON that may."""
    columns = db.execute(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE c.name LIKE '%user_id' OR c.name IN ('snapshot', 'display', 'people') OR t.name = 'people'"
    )
    for table, column in columns.fetchall():
        for (value,) in db.execute(f"SELECT DISTINCT CAST({column} AS BLOB) FROM {table} WHERE {column} NOT NULL"):
            yield from map(int, re.findall(rb"\b[1-8]?\d{1,18}\b", value))
