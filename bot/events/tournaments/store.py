"""Tournaments in progress, and the placings of those that were played to the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store.seasons import Season

_FINISHED = "SELECT id, server_id, channel_id, game, ended_at, placed, is_league FROM tournaments WHERE placed"
_PLACINGS = "tournaments JOIN placings ON tournament_id = id"


class Placing(NamedTuple):
    place: int
    user_id: int | None  # None after erasure, which also takes their points
    points: int


@dataclass(frozen=True)
class Finished:
    """A tournament that was played to a champion."""

    id: int
    server_id: int
    channel_id: int
    game: str
    ended_at: float
    placed: int
    is_league: bool


class Listed(NamedTuple):
    """A tournament that has a scheduled event, or may have."""

    server_id: int
    shown: str  # what the event was last told to say; empty while it is being made


class Crown(NamedTuple):
    server_id: int
    role_id: int
    user_id: int
    is_given: bool  # otherwise it was asked for, and may have been


def insert(
    db: Connection, tournament_id: int, server_id: int, channel_id: int, game: str, secret: str, is_league: bool
) -> None:
    db.execute("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL", (server_id,))
    row = (tournament_id, server_id, channel_id, game, secret, is_league)
    columns = "id, server_id, channel_id, game, secret, is_league"
    db.execute(f"INSERT INTO tournaments ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row)


def update(db: Connection, tournament_id: int, snapshot: str) -> None:
    db.execute("UPDATE tournaments SET snapshot = ? WHERE id = ?", (snapshot, tournament_id))


def end(db: Connection, tournament_id: int, now: float) -> None:
    db.execute("UPDATE tournaments SET ended_at = ? WHERE id = ?", (now, tournament_id))


def rank(db: Connection, tournament_id: int, placings: Sequence[Placing], scoresheet: str | None) -> None:
    """In place of any earlier ranking."""
    row = (len(placings), scoresheet, tournament_id)
    db.execute("UPDATE tournaments SET placed = ?, scoresheet = ? WHERE id = ?", row)
    db.execute("DELETE FROM placings WHERE tournament_id = ?", (tournament_id,))
    named = [(tournament_id, *placing) for placing in placings if placing.user_id is not None]
    db.executemany("INSERT INTO placings VALUES (?, ?, ?, ?)", named)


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


def scoresheet(db: Connection, tournament_id: int) -> str | None:
    (text,) = db.execute("SELECT scoresheet FROM tournaments WHERE id = ?", (tournament_id,)).fetchone()
    return str(text) if text else None


def finished(db: Connection, server_id: int, tournament_id: int) -> Finished | None:
    row = db.execute(f"{_FINISHED} AND server_id = ? AND id = ?", (server_id, tournament_id)).fetchone()
    return Finished(*row) if row else None


def latest(db: Connection, server_id: int, skip: int, most: int, league_only: bool) -> list[Finished]:
    query = f"{_FINISHED} AND server_id = ? AND (is_league OR NOT ?) ORDER BY ended_at DESC LIMIT ? OFFSET ?"
    return [Finished(*row) for row in db.execute(query, (server_id, league_only, most, skip))]


def finished_since(db: Connection, server_id: int, since: float) -> list[Finished]:
    query = f"{_FINISHED} AND server_id = ? AND ended_at >= ? ORDER BY ended_at"
    return [Finished(*row) for row in db.execute(query, (server_id, since))]


def in_league(db: Connection, season: Season) -> list[Finished]:
    query = f"{_FINISHED} AND is_league AND server_id = ? AND ended_at >= ? AND ended_at < ?"
    return [Finished(*row) for row in db.execute(query, season)]


def titles(db: Connection, user_id: int, server_id: int) -> int:
    """How many league tournaments the person has won on the server; for server 0, on all."""
    barred = " UNION ALL ".join(
        f"SELECT user_id FROM {table} WHERE {table}.server_id = tournaments.server_id"
        for table in ("bars", "absentees")
    )
    barred_above = (
        "SELECT count(*) FROM placings AS other"
        f" WHERE other.tournament_id = id AND other.place < placings.place AND other.user_id IN ({barred})"
    )
    won = (
        f"SELECT count(*) FROM {_PLACINGS} WHERE user_id = ? AND ? IN (server_id, 0) AND is_league"
        f" AND user_id NOT IN ({barred}) AND place = 1 + ({barred_above})"
    )
    return int(db.execute(won, (user_id, server_id)).fetchone()[0])


def placings(db: Connection, past: Finished) -> list[Placing]:
    """One for every place, those of the erased and the barred too."""
    rows = db.execute("SELECT place, user_id, points FROM placings WHERE tournament_id = ?", (past.id,))
    named = {placing.place: placing for placing in map(Placing._make, rows)}
    return [named.get(place, Placing(place, None, 0)) for place in range(1, past.placed + 1)]


def barred(db: Connection, server_id: int) -> set[int]:
    return {user_id for (user_id,) in db.execute("SELECT user_id FROM bars WHERE server_id = ?", (server_id,))}


def listed(db: Connection) -> dict[int, Listed]:
    rows = db.execute("SELECT id, server_id, shown FROM listings CROSS JOIN tournaments ON id = tournament_id")
    return {tournament_id: Listed(server_id, shown) for tournament_id, server_id, shown in rows}


def note_listed(db: Connection, tournament_id: int, listing: Listed) -> None:
    db.execute("INSERT OR REPLACE INTO listings VALUES (?, ?)", (tournament_id, listing.shown))


def unlist(db: Connection, tournament_id: int) -> None:
    db.execute("DELETE FROM listings WHERE tournament_id = ?", (tournament_id,))


def crowning_servers(db: Connection) -> list[int]:
    """Those that name a role for their champion, or did."""
    naming = "SELECT id FROM servers WHERE left_at IS NULL AND json_extract(settings, '$.champion_role')"
    return [server_id for (server_id,) in db.execute(f"{naming} UNION SELECT server_id FROM crowns")]


def crown(db: Connection, server_id: int) -> Crown | None:
    row = db.execute("SELECT * FROM crowns WHERE server_id = ?", (server_id,)).fetchone()
    return Crown(*row) if row else None


def crowns_of(db: Connection, user_id: int) -> list[Crown]:
    return list(map(Crown._make, db.execute("SELECT * FROM crowns WHERE user_id = ?", (user_id,))))


def note_crown(db: Connection, given: Crown) -> None:
    db.execute("INSERT OR REPLACE INTO crowns VALUES (?, ?, ?, ?)", given)


def uncrown(db: Connection, server_id: int) -> None:
    db.execute("DELETE FROM crowns WHERE server_id = ?", (server_id,))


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
