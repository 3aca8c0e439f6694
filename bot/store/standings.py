"""Running totals and ratings. They are kept up to date game by game, so reading them never scans results."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

ALL_TIME = "all"
CHART_POINTS = 100


class Board(NamedTuple):
    server_id: int
    game: str
    period: str


class Company(NamedTuple):
    """Whom games were played against: people, or computers of one level."""

    level: str = ""
    hinted: bool = False


@dataclass(frozen=True)
class Totals:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    tallies: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Rating:
    user_id: int
    mu: float
    sigma: float
    rating: int
    played: int
    won: int


@dataclass(frozen=True)
class Ranked:
    place: int
    entry: Rating


@dataclass(frozen=True)
class BoardPage:
    page: int
    pages: int
    rows: tuple[Ranked, ...]
    own: Ranked | None


@dataclass(frozen=True)
class GameStats:
    totals: Mapping[Company, Totals]
    ranked: Ranked | None
    course: tuple[int, ...]


_RATINGS = "SELECT user_id, mu, sigma, rating, played, won FROM ratings"
_ON_BOARD = "WHERE server_id = ? AND game = ? AND period = ?"


def add_game(
    db: Connection, user_id: int, server_id: int, game: str, company: Company, won: bool, tallies: Mapping[str, int]
) -> None:
    before = _totals(db, user_id, server_id, game).get(company, Totals())
    streak, summed = before.streak + 1 if won else 0, Counter(before.tallies)
    summed.update({key.replace(" ", "_"): number for key, number in tallies.items()})
    counts = (before.played + 1, before.won + won, streak, max(streak, before.best_streak), json.dumps(summed))
    db.execute(
        "INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (user_id, server_id, game, *company, *counts),
    )


def newcomers(db: Connection, user_ids: Collection[int], game: str) -> set[int]:
    has_played = "SELECT 1 FROM totals WHERE user_id = ? AND game = ?"
    return {user_id for user_id in user_ids if not db.execute(has_played, (user_id, game)).fetchone()}


def rating(db: Connection, board: Board, user_id: int) -> Rating | None:
    row = db.execute(f"{_RATINGS} {_ON_BOARD} AND user_id = ?", (*board, user_id)).fetchone()
    return Rating(*row) if row else None


def save_rating(db: Connection, board: Board, entry: Rating) -> None:
    db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*board, *astuple(entry)))


def board_page(db: Connection, board: Board, page: int, size: int, user_id: int) -> BoardPage:
    (listed,) = db.execute(f"SELECT count(*) FROM ratings {_ON_BOARD}", board).fetchone()
    pages = max(1, -(-listed // size))
    page = min(max(page, 0), pages - 1)
    rows = db.execute(
        f"{_RATINGS} {_ON_BOARD} ORDER BY rating DESC, user_id LIMIT ? OFFSET ?", (*board, size, page * size)
    ).fetchall()
    own = rating(db, board, user_id)
    ranked = tuple(_ranked(db, board, Rating(*row)) for row in rows)
    return BoardPage(page, pages, ranked, _ranked(db, board, own) if own else None)


def stats(db: Connection, user_id: int, server_id: int, games: Collection[str]) -> dict[str, GameStats]:
    """For each of `games` that the player has finished on this server."""
    found = {}
    for game in games:
        if totals := _totals(db, user_id, server_id, game):
            board = Board(server_id, game, ALL_TIME)
            entry = rating(db, board, user_id)
            found[game] = GameStats(totals, _ranked(db, board, entry) if entry else None, _course(db, board, user_id))
    return found


def reset(db: Connection, server_id: int, now: float) -> None:
    db.execute("DELETE FROM ratings WHERE server_id = ?", (server_id,))
    db.execute("UPDATE servers SET reset_at = ? WHERE id = ?", (now, server_id))


def _totals(db: Connection, user_id: int, server_id: int, game: str) -> dict[Company, Totals]:
    rows = db.execute(
        "SELECT level, hinted, played, won, streak, best_streak, tallies FROM totals"
        " WHERE user_id = ? AND server_id = ? AND game = ?",
        (user_id, server_id, game),
    )
    return {
        Company(level, bool(hinted)): Totals(played, won, streak, best, json.loads(tallies))
        for level, hinted, played, won, streak, best, tallies in rows
    }


def _ranked(db: Connection, board: Board, entry: Rating) -> Ranked:
    (above,) = db.execute(f"SELECT count(*) FROM ratings {_ON_BOARD} AND rating > ?", (*board, entry.rating)).fetchone()
    return Ranked(above + 1, entry)


def _course(db: Connection, board: Board, user_id: int) -> tuple[int, ...]:
    """The rating before the player's latest rated games, and after each."""
    rows = db.execute(
        "SELECT rating, rating_change FROM results WHERE user_id = :user AND server_id = :server AND game = :game"
        " AND rating IS NOT NULL AND ended_at > (SELECT reset_at FROM servers WHERE id = :server)"
        " ORDER BY ended_at DESC, game_id DESC LIMIT :most",
        {"user": user_id, "server": board.server_id, "game": board.game, "most": CHART_POINTS - 1},
    ).fetchall()[::-1]
    return (rows[0][0] - rows[0][1], *(after for after, _ in rows)) if rows else ()
