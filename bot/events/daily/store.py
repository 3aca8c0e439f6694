"""Daily deals, people's tries at them, and each server's boards."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeAlias

from bot.events.daily import days
from bot.events.daily.lines import PlayLine
from bot.store import erasures, names
from bot.tables.venue import NO_SERVER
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
    par: Moves = ()  # format 2 stored a deal before its par
    is_closed: bool = False
    held_until: float = 0.0  # for tries that an outage kept from being finished

    @property
    def deadline(self) -> float:
        """For its tries."""
        return max(days.closing_time(self.day), self.held_until)


class RankedPlayer(NamedTuple):
    place: int  # shared by equals
    user_id: int
    names: tuple[str, ...]
    figure: int


class Ranking(NamedTuple):
    shown: list[RankedPlayer]  # the leaders, and the reader
    size: int


class ServerRankings(NamedTuple):
    margins: Ranking  # over par, on one day
    month: Ranking
    streak: int  # days running on which somebody finished


class Streak(NamedTuple):
    days: int
    best: int


class OwedPost(NamedTuple):
    server_id: int
    day: int


def find(db: Connection, day: int) -> DailyDeal | None:
    query = "SELECT game, rules_version, seed, public_input, par_moves, is_closed, held_until FROM daily_deals"
    if (row := db.execute(f"{query} WHERE day = ?", (day,)).fetchone()) is None:
        return None
    game, version, seed, public_input, par, is_closed, held_until = row
    return DailyDeal(day, game, version, seed, public_input, _moves(par), bool(is_closed), held_until)


def add(db: Connection, day: int, par: PlayLine) -> None:
    """It may take the place of a deal that nobody has begun."""
    db.execute(
        "INSERT INTO daily_deals (day, game, rules_version, seed, public_input) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (day) DO UPDATE"
        " SET game = excluded.game, rules_version = excluded.rules_version, public_input = excluded.public_input",
        (day, par.game.key, par.game.version, par.shuffler.seed, par.shuffler.public_input),
    )
    set_par(db, day, par.merit, par.state.played)


def set_par(db: Connection, day: int, merit: int, played: Iterable[Played]) -> None:
    db.execute("UPDATE daily_deals SET par_merit = ?, par_moves = ? WHERE day = ?", (merit, _text(played), day))


def still_open(db: Connection) -> list[DailyDeal]:
    """Earliest first."""
    rows = db.execute("SELECT day FROM daily_deals WHERE NOT is_closed ORDER BY day").fetchall()
    return [deal for (day,) in rows if (deal := find(db, day))]


def last_closed(db: Connection) -> DailyDeal | None:
    """Of those that anybody played."""
    (day,) = db.execute("SELECT max(day) FROM daily_tries JOIN daily_deals USING (day) WHERE is_closed").fetchone()
    return None if day is None else find(db, day)


def is_tried(db: Connection, day: int) -> bool:
    return bool(db.execute("SELECT 1 FROM daily_tries WHERE day = ? LIMIT 1", (day,)).fetchone())


def last_tried(db: Connection) -> int | None:
    day: int | None = db.execute("SELECT max(day) FROM daily_tries").fetchone()[0]
    return day


def hold(db: Connection, day: int, until: float) -> None:
    db.execute("UPDATE daily_deals SET held_until = ? WHERE day = ?", (until, day))


def close(db: Connection, day: int) -> list[OwedPost]:
    """From now on its results are owed, in each server that has a channel for them and had a player."""
    db.execute("UPDATE daily_deals SET is_closed = 1 WHERE day = ?", (day,))
    db.execute(
        "INSERT OR IGNORE INTO daily_posts_owed SELECT id, :day FROM servers"
        " WHERE json_extract(settings, '$.event_channels.daily') AND left_at IS NULL"
        " AND EXISTS (SELECT 1 FROM daily_entries WHERE server_id = id AND day = :day)",
        {"day": day},
    )
    return [post for post in posts_owed(db) if post.day == day]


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
    """A DM has no board, but its entry too shows that they have seen the day's cards."""
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    db.execute("INSERT OR IGNORE INTO daily_entries VALUES (?, ?, ?, 0)", (server_id, day, user_id))
    if server_id != NO_SERVER:
        names.remember(db, server_id, {user_id: known_as})


def is_shared(db: Connection, server_id: int, day: int, user_id: int) -> bool:
    query = "SELECT 1 FROM daily_entries WHERE server_id = ? AND day = ? AND user_id = ? AND is_shared"
    return bool(db.execute(query, (server_id, day, user_id)).fetchone())


def note_shared(db: Connection, server_id: int, day: int, user_id: int) -> None:
    query = "UPDATE daily_entries SET is_shared = 1 WHERE server_id = ? AND day = ? AND user_id = ?"
    db.execute(query, (server_id, day, user_id))


def rankings(db: Connection, server_id: int, month: range, leaders: int, reader: int | None = None) -> ServerRankings:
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
        return Ranking([RankedPlayer(place, user, known[user], total) for place, user, total in shown], len(rows))

    points = f"CASE WHEN merit > par_merit THEN {BEAT_PAR} WHEN merit = par_merit THEN {MET_PAR} ELSE {MISSED_PAR} END"
    running = next(back for back in count() if not _was_played(db, server_id, day - back))
    return ServerRankings(ranking("merit - par_merit", day), ranking(points, month[0]), running)


def posts_owed(db: Connection) -> list[OwedPost]:
    return [OwedPost(*row) for row in db.execute("SELECT server_id, day FROM daily_posts_owed ORDER BY day")]


def settle_post(db: Connection, post: OwedPost) -> None:
    db.execute("DELETE FROM daily_posts_owed WHERE server_id = ? AND day = ?", post)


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


def erase(db: Connection, user_id: int, now: float) -> None:
    """It gives no second try at a deal that is still open."""
    seen = db.execute(
        "SELECT day FROM daily_deals WHERE NOT is_closed AND day IN (SELECT day FROM daily_entries"
        " WHERE user_id = :user UNION SELECT day FROM daily_tries WHERE user_id = :user)",
        {"user": user_id},
    )
    for (day,) in seen.fetchall():
        erasures.hold(db, user_id, _seen(day), now)
    db.execute("DELETE FROM daily_tries WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM daily_entries WHERE user_id = ?", (user_id,))


def was_erased(db: Connection, user_id: int, day: int) -> bool:
    """Whether they had a try that day, which went with their data."""
    return erasures.is_held(db, user_id, _seen(day))


def _seen(day: int) -> str:
    return f"daily:{days.date_of(day)}"


def _was_played(db: Connection, server_id: int, day: int) -> bool:
    span = {"server": server_id, "first": day, "last": day}
    return bool(db.execute(f"SELECT 1 {_ON_THE_BOARD} LIMIT 1", span).fetchone())


def _text(played: Iterable[Played]) -> str:
    return json.dumps([each[:2] for each in played], separators=(",", ":"))


def _moves(text: str | None) -> Moves:
    return tuple((seat, move) for seat, move in json.loads(text or "[]"))
