import sqlite3
from contextlib import closing

import pytest

from bot.events.daily import store
from bot.store import files, servers

HOME, AWAY, PAR = 1, 2, 10


@pytest.fixture
def db(tmp_path):
    files.prepare(tmp_path / "parlour.db", files.migrations())
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        for day in range(1, 10):
            columns = "day, game, rules_version, seed, public_input"
            connection.execute(f"INSERT INTO daily_deals ({columns}) VALUES (?, 'hearts', 1, 'seed', 'input')", (day,))
            store.set_par(connection, day, PAR, [])
        yield connection


def play(db, user, day, margin, server=HOME):
    store.enter(db, server, day, user, (f"name{user}",))
    store.add_try(db, user, day, server, None if margin is None else PAR + margin, [])


def figures(ranking):
    return [(each.place, each.user_id, each.figure) for each in ranking.shown]


def test_equals_share_a_place_and_the_reader_is_shown_below_the_leaders(db):
    for user, margin in enumerate([-4, 2, 2, 0, -9, None], 1):
        play(db, user, 5, margin)
    play(db, 7, 5, 20, AWAY)
    margins = store.rankings(db, HOME, range(1, 6), 3, reader=5).margins
    assert figures(margins) == [(1, 2, 2), (1, 3, 2), (3, 4, 0), (5, 5, -9)]
    assert margins.size == 5


def test_the_month_counts_only_its_own_days_and_nobody_who_is_barred(db):
    for day, margin in {1: 5, 2: 5, 3: 0, 4: -5, 5: 5}.items():
        play(db, 1, day, margin)
        play(db, 2, day, 1)
    db.execute("INSERT INTO bars (server_id, user_id) VALUES (?, 2)", (HOME,))
    assert figures(store.rankings(db, HOME, range(2, 5), 10).month) == [(1, 1, 3 + 2 + 1)]


def test_an_unfinished_try_breaks_a_persons_streak_but_another_can_keep_the_servers(db):
    for day, margin in {2: 0, 3: 0, 4: 0, 5: None, 6: 0, 7: 0}.items():
        play(db, 1, day, margin)
    assert store.streak(db, 1, 7) == (2, 3)
    assert store.rankings(db, HOME, range(1, 8), 10).streak == 2
    play(db, 2, 5, -1)
    assert store.rankings(db, HOME, range(1, 8), 10).streak == 6


def test_a_purge_takes_the_tries_that_only_that_server_showed(db):
    play(db, 1, 1, 0)
    play(db, 1, 2, 0, AWAY)
    play(db, 1, 3, 4, AWAY)
    store.enter(db, HOME, 3, 1, ("name1",))
    servers.set_event_channel(db, AWAY, "daily", 7)
    store.close(db, 2)
    servers.mark_left(db, [AWAY], 0)
    while servers.purge_some(db, 1):
        pass
    assert [each["day"] for each in store.export(db, 1)["daily_tries"]] == ["1970-01-02", "1970-01-04"]
    assert {each["server_id"] for kept in store.export(db, 1).values() for each in kept} == {str(HOME)}
    assert figures(store.rankings(db, HOME, range(1, 4), 10).margins) == [(1, 1, 4)]
    assert store.posts_owed(db) == []


def test_format_2_keeps_its_results_channel_and_owes_only_what_it_had_not_posted(tmp_path):
    files.prepare(path := tmp_path / "old.db", files.migrations()[:2])
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT INTO daily_deals VALUES (5, 'hearts', 1, 'seed', 'input', 0, '[]', 1)")
        for server, day, is_done in ((1, 5, True), (2, 5, False), (3, 4, True)):
            old.execute("INSERT INTO servers (id, settings) VALUES (?, ?)", (server, '{"daily_channel":7,"timer":30}'))
            old.execute("INSERT INTO daily_posts VALUES (?, ?, ?)", (server, day, is_done))
    files.prepare(path, files.migrations())
    with closing(sqlite3.connect(path)) as new:
        assert servers.settings(new, 1) == servers.ServerSettings(timer=30, event_channels={"daily": 7})
        assert store.posts_owed(new) == [store.OwedPost(2, 5), store.OwedPost(3, 5)]
