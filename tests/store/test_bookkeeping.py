"""Figures that are kept up step by step agree with counting them afresh."""

import sqlite3
from contextlib import closing
from functools import reduce
from random import Random

import pytest

from bot.store import barred, files, games, personal, standings, totals
from rules.shuffle import FairShuffler

SERVER, PERSON = 1, 2
BOARD = standings.RatingList(SERVER, "ranter", standings.ALL_TIME)


@pytest.fixture
def db(tmp_path):
    files.prepare(tmp_path / "parlour.db", files.migrations())
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as db:
        db.execute("INSERT INTO servers (id) VALUES (?)", (SERVER,))
        yield db


@pytest.mark.parametrize("seed", range(8))
def test_totals_after_each_void_are_those_of_the_games_that_are_left(db, seed):
    random, account = Random(seed), totals.Account(PERSON, SERVER, "ranter")
    played = {game_id: (random.random() < 0.65, random.randrange(9)) for game_id in range(1, 30)}
    for game_id, (won, figure) in played.items():
        games.begin(db, games.GameRow(game_id, SERVER, 3, 3, "ranter", "{}", 0))
        result = games.SeatResult(0, PERSON, 0, 1 if won else 2, won)
        games.end(db, game_id, "finished", 1 + game_id // 3, [result], FairShuffler("seed", ""))
        totals.add_game(db, account, game_id, won, {"sum": figure, "best": figure}, ["best"])
    for game_id in random.sample(list(played), len(played) - 1):
        games.void(db, game_id)
        totals.take_back(db, game_id, ["best"])
        del played[game_id]
        wins, figures = zip(*played.values(), strict=True)
        afresh = totals.Totals(tallies={"sum": sum(figures), "best": max(figures)})
        assert totals.of_player(db, PERSON, SERVER) == {account: reduce(totals.Totals.after, wins, afresh)}


@pytest.mark.parametrize("seed", range(3))
def test_a_place_counts_those_above_through_new_ratings_bars_and_erasures(db, seed):
    random, rated, bars = Random(seed), {}, set()
    for _ in range(120):
        user_id, roll = random.randrange(1, 20), random.random()
        if roll < 0.05:
            barred.add(db, SERVER, user_id)
            bars.add(user_id)
        elif roll < 0.15:
            personal.erase(db, user_id)
            rated.pop(user_id, None)
        else:
            rated[user_id] = standings.Rating(user_id, 0, 0, random.randrange(990, 996), 1, 0, random.random() < 0.4)
            standings.save_rating(db, BOARD, rated[user_id])
        listed = {user: (each.is_provisional, -each.rating) for user, each in rated.items() if user not in bars}
        places = {user: 1 + sum(other < own for other in listed.values()) for user, own in listed.items()}
        page = standings.board_page(db, BOARD, 0, 20, user_id)
        assert {row.entry.user_id: row.place for row in page.rows} == places
        assert standings.board_page(db, BOARD, 0, 1, user_id).pages == max(len(listed), 1)
