import sqlite3
from contextlib import closing
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from bot.store import files
from bot.tables import scoring
from bot.tables.ratings import RatedPlayer, rate, unrated, with_skill


def entrant(user_id, side, place, has_forfeited=False):
    return RatedPlayer(unrated(user_id), side, place, has_forfeited)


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
            table.append(RatedPlayer(before, seat % sides, place, has_forfeited))
        random.shuffle(table)
        yield table[0], table[1:], side_size


def test_a_forfeit_never_raises_the_rating_of_whoever_made_it():
    moved = [
        rate(own, others, size).rating - own.before.rating for own, others, size in random_tables() if own.has_forfeited
    ]
    assert max(moved) <= 0
    assert sum(change < 0 for change in moved) > len(moved) / 2


def changes(table, side_size=1):
    rated = [rate(own, [other for other in table if other is not own], side_size) for own in table]
    return [after.rating - own.before.rating for own, after in zip(table, rated, strict=True)]


def table_with_equals(random):
    """Partners are all equals. Elsewhere the first two seats are, among anyone."""

    def skill():
        return random.choice([(25, 25 / 3), (random.uniform(5, 45), random.uniform(1, 8.3))])

    size, side_size = random.choice([(2, 1), (3, 1), (4, 1), (5, 1), (8, 1), (4, 2), (4, 2)])
    sides, shared = size // side_size, skill()
    merits = [random.randint(0, 3) for _ in range(sides)]
    left = {seat: random.randint(1, 3) for seat in range(size) if random.random() < 0.2}
    table = []
    for seat in range(size):
        place = sides + left[seat] if seat in left else 1 + sum(other > merits[seat % sides] for other in merits)
        before = with_skill(unrated(seat + 1), *(shared if seat < 2 or side_size > 1 else skill()))
        table.append(RatedPlayer(before, seat % sides, place, seat in left))
    return table, side_size


def test_among_equals_a_better_place_never_gains_less():
    random = Random(2)
    for _ in range(600):
        table, side_size = table_with_equals(random)
        for (one, gain), (other, other_gain) in permutations(zip(table, changes(table, side_size), strict=True), 2):
            are_equals = (one.before.mu, one.before.sigma) == (other.before.mu, other.before.sigma)
            if are_equals and one.place < other.place:
                assert gain >= other_gain, f"place {one.place} against place {other.place}, at {table}"
            if are_equals and one.place == other.place and side_size == 1:
                assert gain == other_gain, f"two who share place {one.place}, at {table}"


@pytest.mark.parametrize("places", [(1, 1, 3, 4), (1, 2, 2, 4, 5), (1, 1, 1), (1, 2, 3, 3)])
def test_a_tie_between_newcomers_shares_what_its_places_would_gain(places):
    tied = changes([entrant(seat + 1, seat, place) for seat, place in enumerate(places)])
    strict = changes([entrant(seat + 1, seat, seat + 1) for seat in range(len(places))])
    for place, gain in zip(places, tied, strict=True):
        assert gain == pytest.approx(fmean(strict[place - 1 :][: places.count(place)]), abs=1), f"place {place}"


def test_a_draw_moves_the_weaker_up_and_the_stronger_down():
    weak, strong = (RatedPlayer(with_skill(unrated(side + 1), mu, 3), side, 1) for side, mu in enumerate((20, 35)))
    gain, loss = changes([weak, strong])
    assert gain > 0 > loss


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
    assert (after == own.before) == is_spared
    assert (after.rating < 1000) == (not is_spared)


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
