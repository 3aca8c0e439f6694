"""Each player's running totals: games, wins, streaks, and the figures that a game keeps of its own."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from sqlite3 import Connection, Cursor
from typing import NamedTuple


class Account(NamedTuple):
    """Games against people are kept apart from those against each level of computer, and from those with hints."""

    user_id: int
    server_id: int
    game: str
    level: str = ""
    hinted: bool = False


@dataclass(frozen=True)
class Totals:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    tallies: Mapping[str, int] = field(default_factory=dict)

    def after(self, won: bool) -> "Totals":
        streak = self.streak + 1 if won else 0
        wins = self.won + 1 if won else self.won
        return Totals(self.played + 1, wins, streak, max(streak, self.best_streak), self.tallies)


_IN_ACCOUNT = "user_id = ? AND server_id = ? AND game = ? AND level = ? AND hinted = ?"
_COUNTS = "played, won, streak, best_streak, tallies"
_COUNTED = (
    f"SELECT won, tallies FROM results INDEXED BY results_in_order WHERE {_IN_ACCOUNT} AND place IS NOT NULL"
    " AND NOT (SELECT is_void FROM games WHERE id = game_id)"
)


def code(key: str) -> str:
    """How a tally's key is stored."""
    return key.replace(" ", "_")


def combined(tallies: Iterable[Mapping[str, int]], bests: Collection[str]) -> dict[str, int]:
    """By code: the highest of each of `bests`, and the sum of every other."""
    highest, found = set(map(code, bests)), dict[str, list[int]]()
    for each in tallies:
        for key, number in each.items():
            found.setdefault(code(key), []).append(number)
    return {key: max(numbers) if key in highest else sum(numbers) for key, numbers in found.items()}


def add_game(
    db: Connection, account: Account, game_id: int, won: bool, tallies: Mapping[str, int], bests: Collection[str]
) -> None:
    """For a game whose results are stored."""
    before = _find(db, account)
    _save(db, account, replace(before.after(won), tallies=combined([before.tallies, tallies], bests)))
    db.execute(
        "UPDATE results SET level = ?, hinted = ?, tallies = ? WHERE game_id = ? AND user_id = ?",
        (account.level, account.hinted, json.dumps(combined([tallies], bests)), game_id, account.user_id),
    )


def untallied(db: Connection, game_id: int, *, with_others: bool) -> list[tuple[int, int]]:
    """The game and seat of each result from format 1, which did not keep what it added.

    Those of this game, and `with_others` all that went into the same accounts. Format 1 kept no seed in `games`.
    """
    rows = db.execute(
        "SELECT other.game_id, other.seat FROM results AS own CROSS JOIN results AS other INDEXED BY untallied_results"
        " USING (user_id, server_id, game, level, hinted) CROSS JOIN games ON id = other.game_id"
        " WHERE own.game_id = :game AND (:others OR id = :game)"
        " AND seed IS NULL AND other.place IS NOT NULL AND other.tallies = '{}'",
        {"game": game_id, "others": with_others},
    )
    return rows.fetchall()


def note_tallies(db: Connection, game_id: int, seat: int, tallies: Mapping[str, int]) -> None:
    row = json.dumps(combined([tallies], ())), game_id, seat
    db.execute("UPDATE results SET tallies = ? WHERE game_id = ? AND seat = ?", row)


def take_back(db: Connection, game_id: int, bests: Collection[str]) -> None:
    """For a game that has just been marked void. Only where it held a record are the other games gone through."""
    results = db.execute(
        "SELECT user_id, server_id, game, level, hinted, ended_at, won, tallies FROM results"
        " WHERE game_id = ? AND user_id IS NOT NULL AND place IS NOT NULL",
        (game_id,),
    )
    for *owner, ended_at, won, added in results.fetchall():
        account = Account(*owner)
        totals = _without_result(db, account, _find(db, account), (ended_at, game_id), won)
        tallies = dict(totals.tallies)
        for key, number in json.loads(added).items():
            if key not in tallies:  # a game may have gained a tally since format 1
                continue
            if key not in map(code, bests):
                tallies[key] -= number
            elif number >= tallies[key]:
                tallies[key] = max((json.loads(each).get(key, 0) for _, each in _games_after(db, account)), default=0)
        _save(db, account, replace(totals, tallies=tallies))


def _without_result(db: Connection, account: Account, totals: Totals, when: tuple[float, int], won: bool) -> Totals:
    wins_before, _ = _run_of_wins(_games_before(db, account, when))
    wins_after, is_unbeaten = _run_of_wins(_games_after(db, account, when))
    run = wins_before + wins_after
    if won and run + 1 == totals.best_streak:
        best = reduce(Totals.after, (won for won, _ in _games_after(db, account)), Totals()).best_streak
    else:
        best = max(run, totals.best_streak)
    wins = totals.won - 1 if won else totals.won
    return Totals(totals.played - 1, wins, run if is_unbeaten else totals.streak, best, totals.tallies)


def _run_of_wins(games: Iterable[tuple[bool, str]]) -> tuple[int, bool]:
    """How many wins they begin with, and whether that is all of them."""
    wins = 0
    for won, _ in games:
        if not won:
            return wins, False
        wins += 1
    return wins, True


def _games_after(db: Connection, account: Account, when: tuple[float, int] = (0, 0)) -> Cursor:
    return db.execute(f"{_COUNTED} AND (ended_at, game_id) > (?, ?) ORDER BY ended_at, game_id", (*account, *when))


def _games_before(db: Connection, account: Account, when: tuple[float, int]) -> Cursor:
    """Newest first."""
    query = f"{_COUNTED} AND (ended_at, game_id) < (?, ?) ORDER BY ended_at DESC, game_id DESC"
    return db.execute(query, (*account, *when))


def of_player(db: Connection, user_id: int, server_id: int) -> dict[Account, Totals]:
    rows = db.execute(
        f"SELECT game, level, hinted, {_COUNTS} FROM totals WHERE user_id = ? AND server_id = ?", (user_id, server_id)
    )
    return {Account(user_id, server_id, game, level, bool(hinted)): _read(*rest) for game, level, hinted, *rest in rows}


def on_servers(db: Connection, user_id: int) -> Totals:
    """Games and wins everywhere but in DMs."""
    query = "SELECT total(played), total(won) FROM totals WHERE user_id = ? AND server_id"
    played, won = db.execute(query, (user_id,)).fetchone()
    return Totals(int(played), int(won))


def _find(db: Connection, account: Account) -> Totals:
    row = db.execute(f"SELECT {_COUNTS} FROM totals WHERE {_IN_ACCOUNT}", account).fetchone()
    return _read(*row) if row else Totals()


def _read(played: int, won: int, streak: int, best_streak: int, tallies: str) -> Totals:
    return Totals(played, won, streak, best_streak, json.loads(tallies))


def _save(db: Connection, account: Account, totals: Totals) -> None:
    if totals.played:
        counts = (totals.played, totals.won, totals.streak, totals.best_streak, json.dumps(totals.tallies))
        db.execute("INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*account, *counts))
    else:
        db.execute(f"DELETE FROM totals WHERE {_IN_ACCOUNT}", account)
