"""Games that were started: who played, how they ended, and their records."""

import json
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass
from sqlite3 import Connection

from rules.record import Record
from rules.shuffle import FairShuffler

EVENING_SECONDS = 12 * 3600
_ROOM = "coalesce(seen_through, channel_id)"  # as the index games_by_room has it


@dataclass(frozen=True)
class SeatResult:
    seat: int
    user_id: int | None
    score: int
    place: int | None = None
    won: bool = False
    rating: int | None = None
    rating_change: int | None = None
    forfeit: str | None = None


@dataclass(frozen=True)
class GameRow:
    id: int
    server_id: int
    channel_id: int
    seen_through: int | None
    game: str
    rules: str
    computers: int
    ending: str | None = None
    ended_at: float | None = None
    seed: str | None = None
    public_input: str | None = None
    is_void: bool = False


@dataclass(frozen=True)
class PastGame:
    row: GameRow
    results: tuple[SeatResult, ...]

    def seat_of(self, user_id: int) -> int | None:
        return next((result.seat for result in self.results if result.user_id == user_id), None)


@dataclass(frozen=True)
class Tally:
    games: int
    wins: tuple[tuple[int, int], ...]  # user id and games won, most first


def begin(db: Connection, row: GameRow) -> None:
    db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(row))


def end(
    db: Connection, game_id: int, ending: str, now: float, results: Sequence[SeatResult], shuffler: FairShuffler
) -> None:
    db.execute(
        "UPDATE games SET ending = ?, ended_at = ?, seed = ?, public_input = ? WHERE id = ?",
        (ending, now, shuffler.seed, shuffler.public_input, game_id),
    )
    db.executemany(
        "INSERT INTO results (game_id, server_id, game, ended_at,"
        " seat, user_id, score, place, won, rating, rating_change, forfeit)"
        " SELECT id, server_id, game, ended_at, ?, ?, ?, ?, ?, ?, ?, ? FROM games WHERE id = ?",
        [(*astuple(result), game_id) for result in results],
    )


def note_rating(db: Connection, game_id: int, user_id: int, rating: int, change: int) -> None:
    query = "UPDATE results SET rating = ?, rating_change = ? WHERE game_id = ? AND user_id = ?"
    db.execute(query, (rating, change, game_id, user_id))


def void(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET is_void = 1 WHERE id = ?", (game_id,))
    db.execute("UPDATE results SET rating = NULL, rating_change = NULL WHERE game_id = ?", (game_id,))


def keep_record(db: Connection, game_id: int, record: Record) -> None:
    db.execute("INSERT INTO records VALUES (?, ?)", (game_id, json.dumps(record, separators=(",", ":"))))


def record(db: Connection, game_id: int) -> Record | None:
    row = db.execute("SELECT record FROM records WHERE game_id = ?", (game_id,)).fetchone()
    return json.loads(row[0]) if row else None


def find(db: Connection, game_id: int) -> PastGame | None:
    row = db.execute("SELECT * FROM games WHERE id = ? AND ending IS NOT NULL", (game_id,)).fetchone()
    return _with_results(db, GameRow(*row)) if row else None


def recent(db: Connection, server_id: int, here: int, visible: Collection[int], skip: int, most: int) -> list[PastGame]:
    """Finished games in the channel `here`, or seen through one of the `visible` channels, newest first."""
    on_server = (
        "INDEXED BY games_by_server WHERE server_id = :server"
        " AND (channel_id = :here OR seen_through IN (SELECT value FROM json_each(:visible)))"
    )
    in_dm = f"WHERE {_ROOM} = :here"  # server 0 holds everyone's
    rows = db.execute(
        f"SELECT * FROM games {on_server if server_id else in_dm} AND ending = 'finished'"
        " ORDER BY ended_at DESC, id DESC LIMIT :most OFFSET :skip",
        {"server": server_id, "here": here, "visible": json.dumps([*visible]), "most": most, "skip": skip},
    )
    return [_with_results(db, GameRow(*row)) for row in rows.fetchall()]


def head_to_head(db: Connection, server_id: int, user_id: int, other_id: int) -> tuple[int, int]:
    """In how many of their games together the first finished above the other, and in how many below."""
    above, below = db.execute(
        "SELECT total(own.place < other.place), total(own.place > other.place)"
        " FROM results AS own INDEXED BY results_by_person"
        " CROSS JOIN results AS other INDEXED BY results_by_person ON other.game_id = own.game_id"
        " WHERE own.user_id = ? AND own.server_id = ? AND other.user_id = ?"
        " AND +own.game_id NOT IN (SELECT id FROM games INDEXED BY void_games WHERE is_void)",
        (user_id, server_id, other_id),
    ).fetchone()
    return int(above), int(below)


def last_played(db: Connection, server_id: int) -> str | None:
    row = db.execute(
        "SELECT game FROM games WHERE server_id = ? AND ending = 'finished' ORDER BY ended_at DESC, id DESC LIMIT 1",
        (server_id,),
    ).fetchone()
    return row[0] if row else None


def tonight(db: Connection, last: GameRow) -> Tally:
    """The evening up to this game, in a channel together with its public threads."""
    evening = f"{_ROOM} = ? AND games.ended_at BETWEEN ? AND ? AND ending = 'finished' AND NOT is_void"
    until = last.ended_at or 0
    span = (last.seen_through or last.channel_id, until - EVENING_SECONDS, until)
    (games,) = db.execute(f"SELECT count(*) FROM games WHERE {evening}", span).fetchone()
    wins = db.execute(
        f"SELECT user_id, sum(won) AS wins FROM games CROSS JOIN results ON game_id = id WHERE {evening}"
        " AND user_id IS NOT NULL AND user_id NOT IN (SELECT user_id FROM bars WHERE bars.server_id = ?)"
        " GROUP BY user_id ORDER BY wins DESC, user_id",
        (*span, last.server_id),
    )
    return Tally(games, tuple(wins))


def _with_results(db: Connection, row: GameRow) -> PastGame:
    results = db.execute(
        "SELECT seat, user_id, score, place, won, rating, rating_change, forfeit FROM results"
        " WHERE game_id = ? ORDER BY seat",
        (row.id,),
    )
    return PastGame(row, tuple(SeatResult(*result) for result in results))
