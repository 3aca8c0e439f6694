"""Tournaments in progress, and the placings of those that were played to the end."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

_PLACINGS = "tournaments JOIN placings ON tournament_id = id"


class Placing(NamedTuple):
    place: int
    user_id: int
    points: int


class Title(NamedTuple):
    tournament_id: int
    game: str
    ended_at: float
    placed: int
    user_id: int | None  # None after erasure


def insert(db: Connection, tournament_id: int, server_id: int, channel_id: int, game: str, secret: str) -> None:
    db.execute("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL", (server_id,))
    row = (tournament_id, server_id, channel_id, game, secret)
    db.execute("INSERT INTO tournaments (id, server_id, channel_id, game, secret) VALUES (?, ?, ?, ?, ?)", row)


def update(db: Connection, tournament_id: int, snapshot: str) -> None:
    db.execute("UPDATE tournaments SET snapshot = ? WHERE id = ?", (snapshot, tournament_id))


def end(db: Connection, tournament_id: int, now: float, placings: Sequence[Placing]) -> None:
    db.execute("UPDATE tournaments SET ended_at = ?, placed = ? WHERE id = ?", (now, len(placings), tournament_id))
    db.executemany("INSERT INTO placings VALUES (?, ?, ?, ?)", [(tournament_id, *placing) for placing in placings])


def forget(db: Connection, tournament_id: int, now: float) -> None:
    db.execute(
        "UPDATE tournaments SET snapshot = NULL, display = NULL, ended_at = coalesce(ended_at, ?) WHERE id = ?",
        (now, tournament_id),
    )


def snapshot(db: Connection, tournament_id: int) -> bytes | None:
    row = db.execute("SELECT CAST(snapshot AS BLOB) FROM tournaments WHERE id = ?", (tournament_id,)).fetchone()
    return row[0] if row else None


def displays(db: Connection) -> dict[int, bytes | None]:
    """Of every tournament that is not yet forgotten."""
    return dict(db.execute("SELECT id, CAST(display AS BLOB) FROM tournaments WHERE snapshot IS NOT NULL"))


def save_display(db: Connection, tournament_id: int, display: str) -> None:
    db.execute("UPDATE tournaments SET display = ? WHERE id = ? AND snapshot IS NOT NULL", (display, tournament_id))


def busy_channels(db: Connection, server_id: int) -> list[int]:
    live = "SELECT channel_id FROM tournaments WHERE server_id = ? AND ended_at IS NULL"
    return [channel_id for (channel_id,) in db.execute(live, (server_id,))]


def was_dealt(db: Connection, table_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE id = ?", (table_id,)).fetchone())


def secret(db: Connection, tournament_id: int) -> str | None:
    row = db.execute("SELECT secret FROM tournaments WHERE id = ?", (tournament_id,)).fetchone()
    return row[0] if row else None


def titles(db: Connection, user_id: int, server_id: int) -> int:
    """How many tournaments the person has won on the server; for server 0, on all."""
    won = f"SELECT count(*) FROM {_PLACINGS} WHERE user_id = ? AND place = 1 AND ? IN (server_id, 0)"
    return int(db.execute(won, (user_id, server_id)).fetchone()[0])


def champions(db: Connection, server_id: int, skip: int, most: int) -> list[Title]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, game, ended_at, placed, user_id FROM tournaments LEFT JOIN placings ON tournament_id = id"
        " AND place = 1 WHERE server_id = ? AND placed ORDER BY ended_at DESC LIMIT ? OFFSET ?",
        (server_id, most, skip),
    )
    return [Title(*row) for row in rows]


def placings(db: Connection, server_id: int, tournament_id: int) -> list[Placing]:
    query = f"SELECT place, user_id, points FROM {_PLACINGS} WHERE id = ? AND server_id = ? ORDER BY place"
    return [Placing(*row) for row in db.execute(query, (tournament_id, server_id))]


def league(db: Connection, server_id: int, month: str) -> list[Placing]:
    """An evening is worth a point, and another for each entrant who finished lower. Titles break ties."""
    rows = db.execute(
        "SELECT rank() OVER (ORDER BY sum(placed - place + 1) DESC, sum(place = 1) DESC) AS position,"
        f" user_id, sum(placed - place + 1) FROM {_PLACINGS}"
        " WHERE server_id = :server AND ended_at >= (SELECT reset_at FROM servers WHERE id = :server)"
        " AND strftime('%Y-%m', ended_at, 'unixepoch') = :month GROUP BY user_id ORDER BY position, user_id",
        {"server": server_id, "month": month},
    )
    return [Placing(*row) for row in rows]


def export(db: Connection, user_id: int) -> list[dict[str, Any]]:
    cursor = db.execute(
        "SELECT CAST(id AS TEXT) AS tournament_id, CAST(server_id AS TEXT) AS server_id, game, ended_at, place, points"
        f" FROM {_PLACINGS} WHERE user_id = ? ORDER BY ended_at",
        (user_id,),
    )
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM placings WHERE user_id = ?", (user_id,))
