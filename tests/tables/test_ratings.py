import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store import files
from bot.tables import scoring
from bot.tables.ratings import Entrant, rate, unrated, with_skill


def entrant(user_id, side, place, has_forfeited=False):
    return Entrant(unrated(user_id), side, place, has_forfeited)


def random_tables():
    random = Random(1)
    for _ in range(300):
        size, side_size = random.choice([(2, 1), (3, 1), (7, 1), (4, 2)])
        sides = size // side_size
        places, table = [random.randint(1, sides) for _ in range(sides)], []
        for seat in range(size):
            before = with_skill(unrated(seat + 1), random.uniform(5, 45), random.uniform(1, 8.3))
            has_forfeited = random.random() < 0.4
            place = sides + 1 + seat if has_forfeited else places[seat % sides]
            table.append(Entrant(before, seat % sides, place, has_forfeited))
        random.shuffle(table)
        yield table[0], table[1:], side_size


def test_a_forfeit_never_raises_the_rating_of_whoever_made_it():
    changes = [
        rate(own, others, size).rating - own.before.rating for own, others, size in random_tables() if own.has_forfeited
    ]
    assert max(changes) <= 0
    assert sum(change < 0 for change in changes) > len(changes) / 2


def test_a_spent_forfeit_counts_for_no_more_than_a_computer():
    for own, others, size in random_tables():
        if not own.has_forfeited:
            spent = {other.before.user_id for other in others if other.has_forfeited}
            stayed = [other for other in others if not other.has_forfeited]
            assert rate(own, others, size, spent) == rate(own, stayed, size)


@pytest.mark.parametrize(("spent", "is_spared"), [((), True), ((2,), False)])
def test_a_partner_who_keeps_walking_out_is_no_shield_against_losing(spent, is_spared):
    own = entrant(1, 0, 2)
    after = rate(own, [entrant(2, 0, 3, has_forfeited=True), entrant(3, 1, 1), entrant(4, 1, 1)], 2, spent)
    assert (after == own.before, after.rating < 1000) == (is_spared, not is_spared)


def test_ratings_from_format_1_know_whom_they_have_met_and_can_be_voided(tmp_path):
    path, migrations = tmp_path / "parlour.db", files.migrations()
    files.prepare(path, migrations[:1])
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO servers (id) VALUES (1)")
        for rival in (2, 3, 4):
            db.execute("INSERT INTO games VALUES (?, 1, 1, 1, 'ranter', '{}', 0, 'finished', ?)", (rival, rival))
            rows = [(rival, 0, 1, rival, 1, 1, 40), (rival, 1, rival, rival, 2, 0, -40)]
            db.executemany("INSERT INTO results VALUES (?, ?, ?, 1, 'ranter', ?, 0, ?, ?, 1000, ?)", rows)
        for period in ("all", "1970-01"):
            rows = [(period, 1, 28, 1120, 3, 3), *((period, rival, 24, 960, 1, 0) for rival in (2, 3, 4))]
            db.executemany("INSERT INTO ratings VALUES (1, 'ranter', ?, ?, ?, 25 / 3.0, ?, ?, ?)", rows)
    files.prepare(path, migrations)
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT DISTINCT user_id, rating, is_provisional FROM ratings ORDER BY user_id"
        assert db.execute(query).fetchall() == [(1, 1120, 0), (2, 960, 1), (3, 960, 1), (4, 960, 1)]
        scoring.void(db, 3)
        assert db.execute(query).fetchall() == [(1, 1080, 1), (2, 960, 1), (4, 960, 1)]
