"""Daily deals, people's tries at them, and each server's boards."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeAlias

from bot.store import names
from rules.state import Played

Moves: TypeAlias = tuple[tuple[int, str], ...]  # each with its seat
BEAT_PAR, MET_PAR, MISSED_PAR = 3, 2, 1  # what a finished deal adds to the month's table
_ON_THE_BOARD = (
    "FROM daily_entries AS entry JOIN daily_tries USING (user_id, day) JOIN daily_deals USING (day)"
    " WHERE entry.server_id = :server AND day BETWEEN :first AND :last AND merit - par_merit IS NOT NULL"
    " AND user_id NOT IN (SELECT user_id FROM bars WHERE bars.server_id = :server)"
)


@dataclass(frozen=True, repr=False)
class DailyDeal:
    day: int
    game: str
    rules_version: int
    seed: str
    public_input: str
    par: Moves = ()  # until it has been worked out
    is_closed: bool = False


class Standing(NamedTuple):
    place: int  # shared by equals
    user_id: int
    names: tuple[str, ...]
    figure: int


class Ranking(NamedTuple):
    shown: list[Standing]  # the leaders, and the reader
    size: int


class Boards(NamedTuple):
    margins: Ranking  # over par, on one day
    month: Ranking
    streak: int  # days running on which somebody finished


class Streak(NamedTuple):
    days: int
    best: int


class Post(NamedTuple):
    server_id: int
    channel_id: int
    is_doubtful: bool  # it was begun before, and may have arrived


def find(db: Connection, day: int) -> DailyDeal | None:
    query = "SELECT game, rules_version, seed, public_input, par_moves, is_closed FROM daily_deals WHERE day = ?"
    if (row := db.execute(query, (day,)).fetchone()) is None:
        return None
    game, version, seed, public_input, par, is_closed = row
    return DailyDeal(day, game, version, seed, public_input, _moves(par), bool(is_closed))


def add(db: Connection, deal: DailyDeal) -> None:
    row = deal.day, deal.game, deal.rules_version, deal.seed, deal.public_input
    db.execute("INSERT INTO daily_deals (day, game, rules_version, seed, public_input) VALUES (?, ?, ?, ?, ?)", row)


def set_par(db: Connection, day: int, merit: int, played: Iterable[Played]) -> None:
    db.execute("UPDATE daily_deals SET par_merit = ?, par_moves = ? WHERE day = ?", (merit, _text(played), day))


def still_open(db: Connection) -> list[DailyDeal]:
    """Earliest first."""
    rows = db.execute("SELECT day FROM daily_deals WHERE NOT is_closed ORDER BY day").fetchall()
    return [deal for (day,) in rows if (deal := find(db, day))]


def last_closed(db: Connection) -> DailyDeal | None:
    """Of those that anybody played."""
    (day,) = db.execute("SELECT max(day) FROM daily_deals WHERE is_closed AND par_merit IS NOT NULL").fetchone()
    return None if day is None else find(db, day)


def close(db: Connection, day: int) -> None:
    db.execute("UPDATE daily_deals SET is_closed = 1 WHERE day = ?", (day,))


def add_try(
    db: Connection, user_id: int, day: int, server_id: int, merit: int | None, played: Iterable[Played]
) -> None:
    row = user_id, day, server_id, merit, None if merit is None else _text(played)
    db.execute("INSERT OR IGNORE INTO daily_tries VALUES (?, ?, ?, ?, ?)", row)


def tried(db: Connection, user_id: int, day: int) -> Moves | None:
    """A try that has ended. It has no moves if it was not finished."""
    row = db.execute("SELECT moves FROM daily_tries WHERE user_id = ? AND day = ?", (user_id, day)).fetchone()
    return _moves(row[0]) if row else None


def streak(db: Connection, user_id: int, day: int) -> Streak:
    """As it stood on that day."""
    query = "SELECT day FROM daily_tries WHERE user_id = ? AND day <= ? AND merit IS NOT NULL ORDER BY day"
    runs: dict[int, int] = {}
    for (finished,) in db.execute(query, (user_id, day)):
        runs[finished] = runs.get(finished - 1, 0) + 1
    return Streak(runs.get(day, 0), max(runs.values(), default=0))


def enter(db: Connection, server_id: int, day: int, user_id: int, known_as: tuple[str, ...]) -> None:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    db.execute("INSERT OR IGNORE INTO daily_entries VALUES (?, ?, ?, 0)", (server_id, day, user_id))
    names.remember(db, server_id, {user_id: known_as})


def is_shared(db: Connection, server_id: int, day: int, user_id: int) -> bool:
    query = "SELECT 1 FROM daily_entries WHERE server_id = ? AND day = ? AND user_id = ? AND is_shared"
    return bool(db.execute(query, (server_id, day, user_id)).fetchone())


def note_shared(db: Connection, server_id: int, day: int, user_id: int) -> None:
    query = "UPDATE daily_entries SET is_shared = 1 WHERE server_id = ? AND day = ? AND user_id = ?"
    db.execute(query, (server_id, day, user_id))


def boards(db: Connection, server_id: int, month: range, leaders: int, reader: int | None = None) -> Boards:
    """For the last day of `month`."""
    day = month[-1]

    def ranking(figure: str, first: int) -> Ranking:
        query = (
            f"SELECT rank() OVER (ORDER BY sum({figure}) DESC), user_id, sum({figure}) {_ON_THE_BOARD}"
            " GROUP BY user_id ORDER BY 1, 2"
        )
        rows = db.execute(query, {"server": server_id, "first": first, "last": day}).fetchall()
        shown = rows[:leaders] + [row for row in rows[leaders:] if row[1] == reader]
        known = names.find(db, server_id, [user_id for _, user_id, _ in shown])
        return Ranking([Standing(place, user, known[user], total) for place, user, total in shown], len(rows))

    points = f"CASE WHEN merit > par_merit THEN {BEAT_PAR} WHEN merit = par_merit THEN {MET_PAR} ELSE {MISSED_PAR} END"
    running = next(back for back in count() if not _was_played(db, server_id, day - back))
    return Boards(ranking("merit - par_merit", day), ranking(points, month[0]), running)


def posts_owed(db: Connection, day: int) -> list[Post]:
    query = (
        "SELECT id, json_extract(settings, '$.daily_channel') AS channel, day IS :day"
        " FROM servers LEFT JOIN daily_posts ON server_id = id"
        " WHERE channel AND left_at IS NULL AND (day IS NULL OR day < :day OR (day = :day AND NOT is_done))"
    )
    rows = db.execute(query, {"day": day}).fetchall()
    return [Post(server, channel, bool(begun)) for server, channel, begun in rows if _was_played(db, server, day)]


def note_post(db: Connection, server_id: int, day: int, *, is_done: bool) -> None:
    db.execute("INSERT OR REPLACE INTO daily_posts VALUES (?, ?, ?)", (server_id, day, is_done))


def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Moves name cards, so those of a day that is still open are held back."""
    day = "date(day * 86400, 'unixepoch')"
    tries = db.execute(
        f"SELECT {day}, game, server_id, merit, iif(is_closed, moves, NULL)"
        " FROM daily_tries JOIN daily_deals USING (day) WHERE user_id = ?",
        (user_id,),
    )
    entries = db.execute(f"SELECT {day}, server_id, is_shared FROM daily_entries WHERE user_id = ?", (user_id,))
    return {
        "daily_tries": [
            {"day": date, "game": game, "server_id": str(server), "merit": merit, "moves": _moves(moves)}
            for date, game, server, merit, moves in tries
        ],
        "daily_boards": [
            {"day": date, "server_id": str(server), "is_shared": bool(shared)} for date, server, shared in entries
        ],
    }


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM daily_tries WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM daily_entries WHERE user_id = ?", (user_id,))


def _was_played(db: Connection, server_id: int, day: int) -> bool:
    span = {"server": server_id, "first": day, "last": day}
    return bool(db.execute(f"SELECT 1 {_ON_THE_BOARD} LIMIT 1", span).fetchone())


def _text(played: Iterable[Played]) -> str:
    return json.dumps([each[:2] for each in played], separators=(",", ":"))


def _moves(text: str | None) -> Moves:
    return tuple((seat, move) for seat, move in json.loads(text or "[]"))
