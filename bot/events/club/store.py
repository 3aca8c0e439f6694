"""Purses. Each belongs to a season, and is always the sum of its rows in the ledger."""

from collections.abc import Collection, Iterable
from itertools import islice
from sqlite3 import Connection
from typing import Literal, NamedTuple, TypeAlias

from bot.store import erasures, names, servers
from bot.store.seasons import Season
from bot.tables.model import Person

OPENING_CHIPS = 1000
Cause: TypeAlias = Literal["opening", "deal", "walked away", "void"]
_PURSE = "server_id = ? AND season = ? AND user_id = ?"


class Purse(NamedTuple):
    server_id: int
    season: int  # when that began
    user_id: int


class Stake(NamedTuple):
    """Someone's part in the deal that is being played."""

    seat: int
    user_id: int
    taken: int = 0  # from their purse already, for walking away


class Change(NamedTuple):
    game: str
    cause: Cause
    chips: int
    at: float


class Fortune(NamedTuple):
    person: Person
    chips: int


def move(db: Connection, purse: Purse, chips: int, cause: Cause, game_id: int, deal: int | None, now: float) -> None:
    entry = (
        "INSERT INTO purse_ledger (server_id, season, user_id, chips, cause, game_id, deal, at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    )
    if db.execute("INSERT OR IGNORE INTO purses VALUES (?, ?, ?, ?)", (*purse, OPENING_CHIPS)).rowcount:
        db.execute(entry, (*purse, OPENING_CHIPS, "opening", None, None, now))
    db.execute(entry, (*purse, chips, cause, game_id, deal, now))
    db.execute(f"UPDATE purses SET chips = chips + ? WHERE {_PURSE}", (chips, *purse))


def reverse(db: Connection, game_id: int, now: float) -> None:
    """In the season in which each chip moved."""
    moved = "SELECT server_id, season, user_id, sum(chips) FROM purse_ledger WHERE game_id = ? GROUP BY 1, 2, 3"
    for server_id, season, user_id, chips in db.execute(moved, (game_id,)).fetchall():
        move(db, Purse(server_id, season, user_id), -chips, "void", game_id, None, now)


def stakes(db: Connection, table_id: int) -> list[Stake]:
    rows = db.execute("SELECT seat, user_id, taken FROM purse_stakes WHERE table_id = ?", (table_id,))
    return list(map(Stake._make, rows))


def set_stakes(db: Connection, table_id: int, playing: Iterable[Stake]) -> None:
    db.execute("DELETE FROM purse_stakes WHERE table_id = ?", (table_id,))
    db.executemany("INSERT INTO purse_stakes VALUES (?, ?, ?, ?)", [(table_id, *stake) for stake in playing])


def balance(db: Connection, purse: Purse) -> int:
    row = db.execute(f"SELECT chips FROM purses WHERE {_PURSE}", purse).fetchone()
    return int(row[0]) if row else OPENING_CHIPS


def changes(db: Connection, purse: Purse, most: int) -> list[Change]:
    """Newest first."""
    latest = f"SELECT * FROM purse_ledger WHERE {_PURSE} AND game_id IS NOT NULL ORDER BY id DESC LIMIT ?"
    with_games = f"({latest}) AS entry JOIN games ON games.id = game_id"
    query = f"SELECT game, cause, chips, at FROM {with_games} ORDER BY entry.id DESC"
    return list(map(Change._make, db.execute(query, (*purse, most))))


def richest(db: Connection, season: Season, most: int, gone: Collection[int]) -> list[Fortune]:
    """Without anyone who has lately erased a purse, which would otherwise wipe out their losses."""
    server_id = season.server_id

    def is_listed(user_id: int) -> bool:
        is_out = user_id in gone or servers.is_barred(db, server_id, user_id)
        return not is_out and erasures.erased_at(db, user_id) is None

    in_order = "SELECT user_id, chips FROM purses WHERE server_id = ? AND season = ? ORDER BY chips DESC, user_id"
    rows = dict(islice((row for row in db.execute(in_order, season[:2]) if is_listed(row[0])), most))
    return [Fortune(Person(*known), rows[known[0]]) for known in names.find(db, server_id, rows).items()]
