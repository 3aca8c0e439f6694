"""A server's past, written straight into a new database: games, ratings, purses, seasons and weekly tournaments."""

import json
import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from bot.events.club import store as purses
from bot.events.tournaments import store as tournaments
from bot.store import files, games, seasons, standings, totals
from bot.tables import ratings
from rules.registry import GAMES

# At a scale of 1.
GAMES_PLAYED, PLAYERS, WEEKS = 25_000, 1000, 52
SEATS, CHANNELS, ENTRANTS, WEEK = 4, 20, 16, 7 * 86400
REGULARS_SHARE = 0.01  # of all games; theirs are Ranter
REGULARS_RATING = 300  # below everyone else's
_RESULT = "game_id, seat, user_id, server_id, game, ended_at, score, place, won, rating, rating_change, tallies"
_TALLIES = {"deals": 4}


def write(path: Path, server: int, channel: int, members: Sequence[int], scale: int) -> None:
    """`members`, whom Discord knows, are the regulars and then the other entrants. They are also the richest."""
    random, now, regulars = Random(1), time.time(), members[:SEATS]
    others = [server - 1000 - number for number in range(scale * PLAYERS - len(members))]
    files.prepare(path, files.migrations())
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        db.execute("INSERT INTO servers (id) VALUES (?)", (server,))
        channels, count = [channel, *(server - 1 - number for number in range(CHANNELS - 1))], scale * GAMES_PLAYED
        played: defaultdict[tuple[str, int], list[tuple[float, bool]]] = defaultdict(list)
        for number in range(count):
            at, is_theirs = now - scale * WEEKS * WEEK * (1 - number / count), random.random() < REGULARS_SHARE
            game = "ranter" if is_theirs else random.choice(list(GAMES))
            seated, place = random.sample(regulars if is_theirs else others, SEATS), random.choice(channels)
            _game(db, games.GameRow(_id_at(at), server, place, place, game, "{}", 0, "finished", at, "seed"), seated)
            for user in seated:
                played[game, user].append((at, user == seated[0]))
        for (game, user), results in played.items():
            rating = REGULARS_RATING if user in regulars else round(random.gauss(ratings.STARTING_RATING, 150))
            _standing(db, totals.Account(user, server, game), results, rating)
        for week in range(scale * WEEKS):
            _tournament(db, server, channel, now - week * WEEK - 1, random.sample(members, ENTRANTS))
        season = seasons.enter(db, server, now, channel)
        for user in (*members, *others):  # so that this season is full, however young it is
            purse = purses.Purse(server, season.began, user)
            purses.move(
                db, purse, random.randint(0, 500) + (5000 if user in members else 0), "deal", _id_at(at), 1, now
            )
        db.execute("UPDATE seasons SET is_posted = 1 WHERE ends <= ?", (now,))
    with path.open("rb+") as written:
        os.fsync(written.fileno())  # now, rather than during the bot's first commits


def _id_at(at: float) -> int:
    return int(1000 * at)


def _game(db: sqlite3.Connection, row: games.GameRow, seated: Sequence[int]) -> None:
    """The seats finish in order."""
    assert row.ended_at
    games.begin(db, row)
    for seat, user in enumerate(seated):
        place = SEATS - seat, seat + 1, seat == 0, ratings.STARTING_RATING, 0, json.dumps(_TALLIES)
        result = row.id, seat, user, row.server_id, row.game, row.ended_at, *place
        db.execute(f"INSERT INTO results ({_RESULT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", result)
        if GAMES[row.game].purse_needs:
            season = seasons.enter(db, row.server_id, row.ended_at, row.channel_id)
            purse = purses.Purse(row.server_id, season.began, user)
            purses.move(db, purse, 30 - 20 * seat, "deal", row.id, 1, row.ended_at)


def _standing(db: sqlite3.Connection, own: totals.Account, results: Sequence[tuple[float, bool]], rating: int) -> None:
    periods, total = defaultdict[str, list[bool]](list), totals.Totals()
    for at, won in results:
        total = total.after(won)
        for period in (standings.ALL_TIME, ratings.month_of(at)):
            periods[period].append(won)
    tallies = json.dumps({key: number * total.played for key, number in _TALLIES.items()})
    counts = total.played, total.won, total.streak, total.best_streak, tallies
    db.execute("INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*own, *counts))
    mu = 12 + (rating - ratings.STARTING_RATING) / ratings.POINTS_A_UNIT
    for period, wins in periods.items():
        rated = standings.Rating(own.user_id, mu, 4.0, rating, len(wins), sum(wins), is_provisional=False)
        standings.save_rating(db, standings.RatingList(own.server_id, own.game, period), rated)


def _tournament(db: sqlite3.Connection, server: int, channel: int, at: float, in_order: Sequence[int]) -> None:
    placings = [tournaments.Placing(index + 1, user, 100 - index) for index, user in enumerate(in_order)]
    tournaments.insert(db, _id_at(at), server, channel, "ranter", "secret", is_league=True)
    tournaments.rank(db, _id_at(at), placings, None)
    tournaments.forget(db, _id_at(at), at)
    seasons.enter(db, server, at, channel)
