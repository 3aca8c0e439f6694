"""What outlasts an erasure for 30 days: that it happened, and whatever it must not undo.

Both are kept under a keyed hash of the id, which recognises a person who comes back, and names nobody.
"""

import hmac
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


def is_held(db: Connection, user_id: int, what: str) -> bool:
    query = "SELECT 1 FROM consequences WHERE mark = ? AND what = ?"
    return bool(db.execute(query, (mark(db, user_id), what)).fetchone())


def recent(db: Connection) -> list[Erasure]:
    return [Erasure(*row) for row in db.execute("SELECT key, mark, at FROM erasures, identity")]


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
