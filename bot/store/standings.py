"""Ratings and their boards. They are kept up to date game by game, so reading them never scans results."""

from collections.abc import Collection
from dataclasses import astuple, dataclass
from datetime import datetime
from itertools import accumulate
from operator import sub
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store import erasures, servers

ALL_TIME = "all"
CHART_POINTS = 100
ERASED = 0  # everyone who has erased their data, counted as one person
PEOPLE_TO_MEET = 3


class RatingList(NamedTuple):
    server_id: int
    game: str
    period: str


class RatingStep(NamedTuple):
    """What one game added to a rating."""

    user_id: int
    period: str
    mu: float
    sigma: float


@dataclass(frozen=True)
class Rating:
    user_id: int
    mu: float
    sigma: float
    rating: int
    played: int
    won: int
    is_provisional: bool = True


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


_RATINGS = "SELECT user_id, mu, sigma, rating, played, won, is_provisional FROM ratings"
_ON_BOARD = "WHERE server_id = ? AND game = ? AND period = ?"
# A barred person's rating is kept for their return, but takes no place.
_LISTED = f"{_ON_BOARD} AND user_id NOT IN (SELECT user_id FROM bars WHERE server_id = ?)"
# Everyone else at a person's rated games since some time.
_COMPANY = (
    f"SELECT coalesce(other.user_id, {ERASED}) FROM results AS own INDEXED BY rated_results"
    " CROSS JOIN results AS other ON other.game_id = own.game_id AND other.seat != own.seat"
    " WHERE own.user_id = ? AND own.server_id = ? AND own.game = ? AND own.rating IS NOT NULL AND own.ended_at > ?"
)


def newcomers(db: Connection, user_ids: Collection[int], game: str) -> set[int]:
    has_played = "SELECT 1 FROM totals WHERE user_id = ? AND game = ?"
    return {user_id for user_id in user_ids if not db.execute(has_played, (user_id, game)).fetchone()}


def rating(db: Connection, board: RatingList, user_id: int) -> Rating | None:
    row = db.execute(f"{_RATINGS} {_ON_BOARD} AND user_id = ?", (*board, user_id)).fetchone()
    return Rating(*row) if row else None


def save_rating(db: Connection, board: RatingList, entry: Rating) -> None:
    """One with no games behind it leaves the board."""
    # Not a REPLACE or an UPDATE, which the triggers that keep `rating_counts` would miss.
    db.execute(f"DELETE FROM ratings {_ON_BOARD} AND user_id = ?", (*board, entry.user_id))
    if entry.played:
        db.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*board, *astuple(entry)))


def keep_step(db: Connection, game_id: int, step: RatingStep) -> None:
    db.execute("INSERT INTO rating_steps VALUES (?, ?, ?, ?, ?)", (game_id, *step))


def take_steps(db: Connection, game_id: int) -> list[RatingStep]:
    rows = db.execute("SELECT user_id, period, mu, sigma FROM rating_steps WHERE game_id = ?", (game_id,)).fetchall()
    db.execute("DELETE FROM rating_steps WHERE game_id = ?", (game_id,))
    return [RatingStep(*row) for row in rows]


def has_met_enough(db: Connection, board: RatingList, user_id: int) -> bool:
    """Two people have met once both have seen the same game through."""
    began = 0 if board.period == ALL_TIME else datetime.fromisoformat(f"{board.period}-01T00:00Z").timestamp() - 1
    rows = db.execute(
        f"{_COMPANY} AND own.forfeit IS NULL AND other.forfeit IS NULL"
        f" AND ? IN ('{ALL_TIME}', strftime('%Y-%m', own.ended_at, 'unixepoch'))",
        (user_id, board.server_id, board.game, max(began, reset_at(db, board.server_id)), board.period),
    )
    met = set[int]()
    for (other,) in rows:
        met.add(other)
        if len(met - {ERASED}) == PEOPLE_TO_MEET:
            return True
    if ERASED in met and any(erasures.erased_at(db, other) for other in met):
        met.remove(ERASED)  # it may be the one who has come back
    return len(met) >= PEOPLE_TO_MEET


def forfeiters(db: Connection, server_id: int, game: str, user_id: int, since: float) -> set[int]:
    """Who has forfeited a game in which this person was rated."""
    rows = db.execute(f"{_COMPANY} AND other.forfeit IS NOT NULL", (user_id, server_id, game, since))
    return {other for (other,) in rows}


def board_page(db: Connection, board: RatingList, page: int, size: int, user_id: int) -> BoardPage:
    pages = max(1, -(-_count(db, board, "TRUE") // size))
    page = min(max(page, 0), pages - 1)
    rows = db.execute(
        f"{_RATINGS} {_LISTED} ORDER BY is_provisional, rating DESC, user_id LIMIT ? OFFSET ?",
        (*board, board.server_id, size, page * size),
    ).fetchall()
    return BoardPage(page, pages, tuple(_placed(db, board, Rating(*row)) for row in rows), ranked(db, board, user_id))


def ranked(db: Connection, board: RatingList, user_id: int) -> Ranked | None:
    entry = rating(db, board, user_id)
    return _placed(db, board, entry) if entry and not servers.is_barred(db, board.server_id, user_id) else None


def course(db: Connection, board: RatingList, entry: Rating) -> tuple[int, ...]:
    """The rating before the player's latest rated games, and after each. Worked backwards, past any that are void."""
    changes = db.execute(
        "SELECT rating_change FROM results WHERE user_id = ? AND server_id = ? AND game = ? AND rating IS NOT NULL"
        " ORDER BY ended_at DESC, game_id DESC LIMIT ?",
        (entry.user_id, board.server_id, board.game, min(entry.played, CHART_POINTS - 1)),
    )
    return tuple(accumulate((change for (change,) in changes), sub, initial=entry.rating))[::-1]


def reset(db: Connection, server_id: int, now: float) -> None:
    db.execute("DELETE FROM ratings WHERE server_id = ?", (server_id,))
    db.execute("UPDATE servers SET reset_at = ? WHERE id = ?", (now, server_id))


def reset_at(db: Connection, server_id: int) -> float:
    """When the server's ratings last started afresh; 0 if never."""
    row = db.execute("SELECT reset_at FROM servers WHERE id = ?", (server_id,)).fetchone()
    return float(row[0]) if row else 0.0


def reset_person(db: Connection, server_id: int, user_id: int) -> bool:
    """Whether they had a rating."""
    theirs, who = "user_id = :user AND server_id = :server", {"user": user_id, "server": server_id}
    db.execute(
        f"DELETE FROM rating_steps WHERE user_id = :user AND game_id IN (SELECT game_id FROM results WHERE {theirs})",
        who,
    )
    db.execute(f"UPDATE results SET rating = NULL, rating_change = NULL WHERE {theirs} AND rating IS NOT NULL", who)
    return bool(db.execute(f"DELETE FROM ratings WHERE {theirs}", who).rowcount)


def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    rows = db.execute("SELECT CAST(game_id AS TEXT), period, mu, sigma FROM rating_steps WHERE user_id = ?", (user_id,))
    return {"rating_steps": [dict(zip(("game_id", "period", "mu", "sigma"), row, strict=True)) for row in rows]}


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM rating_steps WHERE user_id = ?", (user_id,))


def _placed(db: Connection, board: RatingList, entry: Rating) -> Ranked:
    settled = _count(db, board, "is_provisional = 0") if entry.is_provisional else 0
    above = _count(db, board, "is_provisional = ? AND rating > ?", entry.is_provisional, entry.rating)
    return Ranked(settled + above + 1, entry)


def _count(db: Connection, board: RatingList, condition: str, *values: int) -> int:
    """Of those who are listed."""
    everyone = f"SELECT total(people) FROM rating_counts {_ON_BOARD} AND {condition}"
    barred = f"SELECT count(*) FROM bars CROSS JOIN ratings USING (server_id, user_id) {_ON_BOARD} AND {condition}"
    return int(db.execute(f"SELECT ({everyone}) - ({barred})", (*board, *values) * 2).fetchone()[0])
