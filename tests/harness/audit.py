"""What people pressed and saw while the bot kept dying, compared with what the database holds afterwards."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import verify

FAULTS = LOST, PICKS, TWICE, UNASKED, CLOSED, RESULTS, LIVE, UNFINISHED, RECORDS, LEDGER, PURSES, TOTALS, DAMAGE = (
    "answered moves lost",
    "answered picks lost",
    "moves answered twice",
    "people's moves that nobody pressed",
    "games closed before their end",
    "games, tournaments or seasons without exactly one result",
    "games with live buttons after the result",
    "games or tables left unfinished",
    "records that do not verify",
    "ledgers off zero, or off the final chips",
    "purses that differ from their ledger, or from the records",
    "totals or ratings that differ from the results",
    "database faults",
)
_SEATS = "SELECT seat, user_id FROM results WHERE game_id = ?"
_CHIPS = "SELECT sum(chips) FROM ledger WHERE game_id = ? AND seat >= 0 GROUP BY seat ORDER BY seat"
_MOVED = "SELECT total(chips) FROM purse_ledger WHERE game_id = ? AND user_id = ?"
_IN_PURSE = "SELECT server_id, season, user_id,"
_SUMS = "SELECT user_id, game, count(*), sum(won) FROM results {} GROUP BY 1, 2 EXCEPT SELECT user_id, game, {}"
_MUST_BE_EMPTY = (
    (CLOSED, "SELECT id, ending FROM games WHERE ending != 'finished'"),
    (UNFINISHED, "SELECT id FROM games EXCEPT SELECT game_id FROM records UNION SELECT id FROM tables"),
    (UNFINISHED, "SELECT user_id FROM daily_tries WHERE merit IS NULL"),
    (LEDGER, "SELECT game_id FROM ledger GROUP BY game_id, deal HAVING sum(chips) != 0"),
    (PURSES, f"{_IN_PURSE} sum(chips) FROM purse_ledger GROUP BY 1, 2, 3 EXCEPT {_IN_PURSE} chips FROM purses"),
    (
        PURSES,
        "SELECT game_id FROM purse_ledger WHERE cause = 'deal' GROUP BY game_id, deal, user_id HAVING count(*) > 1",
    ),
    (TOTALS, _SUMS.format("", "sum(played), sum(won) FROM totals GROUP BY 1, 2")),
    (TOTALS, _SUMS.format("WHERE rating IS NOT NULL", "played, won FROM ratings WHERE period = 'all'")),
    (DAMAGE, "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'"),
    (DAMAGE, "PRAGMA foreign_key_check"),
)


class Press(NamedTuple):
    table: int
    user: int
    number: int
    move: str  # of a Confirm, each of the moves that it makes, with spaces between


@dataclass
class Audit:
    pressed: set[Press] = field(default_factory=set)
    answered: list[Press] = field(default_factory=list)
    late: set[tuple[int, int]] = field(default_factory=set)  # tables and people, where a turn was left to run out
    results: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))  # messages, by table
    seen: Counter[str] = field(default_factory=Counter)
    faults: defaultdict[str, list[object]] = field(default_factory=lambda: defaultdict(list))

    def compare(self, db: sqlite3.Connection) -> None:
        faults, made = self.faults, self._moves_in_records(db)
        tries = dict(db.execute("SELECT user_id, coalesce(moves, '') FROM daily_tries"))
        at_tables = [press for press in self.answered if press.user not in tries]
        faults[LOST] += _moves_of(at_tables) - made
        faults[LOST] += [press for press in self.answered if not _is_among(press, tries.get(press.user))]
        faults[TWICE] += [key for key, times in Counter(press[:3] for press in self.answered).items() if times > 1]
        faults[UNASKED] += [move for move in made - _moves_of(list(self.pressed)) if move[:2] not in self.late]
        started = {game_id for (game_id,) in db.execute("SELECT id FROM games")}
        posted = {game_id: self.results[game_id] for game_id in started | {*self.results}}
        faults[RESULTS] += [(game_id, messages) for game_id, messages in posted.items() if len(messages) != 1]
        for fault, query in _MUST_BE_EMPTY:
            faults[fault] += db.execute(query)

    def _moves_in_records(self, db: sqlite3.Connection) -> Counter[tuple[int, int, str]]:
        """Those that a person had to choose."""
        made: Counter[tuple[int, int, str]] = Counter()
        for game_id, game, written in db.execute("SELECT id, game, record FROM games JOIN records ON game_id = id"):
            self.seen[f"games of {game} finished"] += 1
            record, users = json.loads(written), dict(db.execute(_SEATS, (game_id,)))
            try:
                rules, steps = verify.game_of(record), list(verify.replay(record))
            except verify.RecordError as error:
                self.faults[RECORDS].append((game_id, error))
                continue
            for state, move, step in steps:
                if (seat := step.played.seat) in users and not rules.play.automatic(rules.view(state, seat)):
                    made[game_id, users[seat], move] += 1
            chips = [chips for (chips,) in db.execute(_CHIPS, (game_id,))]
            if chips != (record["deals"][-1]["scores"] if rules.banked else []):
                self.faults[LEDGER].append(game_id)
            if rules.purse_needs and not any((game_id, user) in self.late for user in users.values()):
                self._compare_purses(db, game_id, record, users)
        return made

    def _compare_purses(self, db: sqlite3.Connection, game_id: int, record: dict, users: dict[int, int]) -> None:
        """For a game that everyone saw through, with the standard chips."""
        (server_id,) = db.execute("SELECT server_id FROM games WHERE id = ?", (game_id,)).fetchone()
        least = {"blackjack": 1, "sixteen": 2, "holdem": len(record["seats"])}[record["game"]]
        counts = server_id and len(users) >= least
        for seat, user_id in users.items():
            net = record["deals"][-1]["scores"][seat] - record["options"]["chips"] if counts else 0
            if db.execute(_MOVED, (game_id, user_id)).fetchone() != (net,):
                self.faults[PURSES].append((game_id, user_id))
            self.seen["purses moved by a game"] += 1 if net else 0


def _moves_of(presses: list[Press]) -> Counter[tuple[int, int, str]]:
    return Counter((press.table, press.user, move) for press in presses for move in press.move.split())


def _is_among(press: Press, daily_moves: str | None) -> bool:
    return daily_moves is None or all(move in daily_moves for move in press.move.split())
