"""Whole tournaments with no Discord and no database: each table is given its scores."""

from collections import Counter
from dataclasses import replace
from itertools import chain, product

import pytest

from bot.events.tournaments import entries, opening, points, rounds, schedule, seating
from bot.events.tournaments.model import Match, Round, Tournament
from bot.tables import outcomes
from bot.tables.model import Forfeit, HouseRules, Person, RefusedError, Seat, Table, Vote
from bot.tables.venue import Place, Venue
from rules.registry import GAMES
from rules.state import Deal

PLACE = Place(1, 2)


def signed_up(people, game="sixteen", length=3, **fields):
    terms = {"timer": 60, "level": "normal", "starts": None, "is_weekly": False, "secret": "s", "opened": 0} | fields
    tournament = Tournament(id=7, place=PLACE, organiser=0, games=(game,), options={game: {}}, length=length, **terms)
    for user_id in range(people):
        tournament = entries.enter(tournament, 0, Person(user_id), 100 + user_id)
    return tournament


def ended(game, people, scores, table_id=1, ending="finished", **fields):
    """A table and its deals. `people` are ids, or None for a computer."""
    seats = tuple(Seat(None if user_id is None else Person(user_id), own_turns=1) for user_id in people)
    known = {"game_key": game, "rules_version": GAMES[game].version, "house": HouseRules(), "host": 0}
    known["venue"] = Venue.at(PLACE)
    table = Table(id=table_id, seats=seats, seed="", opened=0, touched=0, ending=ending, **known, **fields)
    deals = [Deal(dealer=0, hands=(), moves=(), scores=scores)] if scores else []
    return replace(table, outcome=outcomes.decide(table, deals)), deals


def play_round(tournament):
    """The higher number always wins."""
    tournament = rounds.seat(tournament, 0, range(50))
    for match in tournament.matches:
        scores = tuple(number or 0 for number in match.seats)
        tournament = rounds.settle(tournament, 0, *ended(tournament.games[0], match.seats, scores, match.table_id))
    return tournament if tournament.has_rounds_to_seat else rounds.finish(tournament, 0)


@pytest.mark.parametrize("size", range(2, 8))
def test_every_size_of_table_is_worth_the_same_on_average(size):
    for scores in product(range(2 + (size < 5)), repeat=size):
        assert sum(points.of_table(*ended("sixteen", range(size), scores))) == points.DRAW * size


@pytest.mark.parametrize(
    ("game", "people", "scores", "fields", "earned"),
    [
        ("sixteen", [0, 1, 2, 3], (1, 4, 3, 2), {}, (0, 120, 80, 40)),
        ("sixteen", [0, 1, 2], (5, 5, 1), {}, (90, 90, 0)),
        ("hearts", [0, 1, 2, None], (9, 5, 12, 0), {}, (60, 120, 0, 0)),
        ("twenty-nine", [0, 1, 2, None], (9, 5, 9, 5), {}, (120, 0, 120, 0)),
        ("sixteen", [0, 1, 2], (9, 5, 1), {"forfeits": (Forfeit(0, "left"),)}, (0, 120, 60)),
        ("sixteen", [0, 1], (9, 5), {"forfeits": (Forfeit(0, "left"), Forfeit(1, "left"))}, (0, 0)),
        ("sixteen", [0, 1, 2], (), {"ending": "gone"}, (60, 60, 60)),
        ("sixteen", [0, 1, 2], (1, 2, 3), {"ending": "stopped"}, (0, 60, 120)),
        ("sixteen", [0, 1, 2], (), {"ending": "stopped", "votes": (Vote(0, 0), Vote(2, 0))}, (30, 120, 30)),
    ],
)
def test_points(game, people, scores, fields, earned):
    assert points.of_table(*ended(game, people, scores, **fields)) == earned


def test_ties_go_by_opponents_points_then_wins_then_lot():
    def ranked(*results, public_input="a"):
        played = tuple(Round((Match(1, 1, seats, 0, earned),), 0) for seats, earned in results)
        return points.ranked(replace(signed_up(4), rounds=played, public_input=public_input))

    assert ranked(((0, 1), (120, 0)), ((2, 3), (120, 0)), ((1, 3), (30, 90)))[:2] == [2, 0]
    assert ranked(((0, 2), (120, 0)), ((0, 2), (0, 0)), ((1, 2), (60, 0)), ((1, 2), (60, 0)))[:2] == [0, 1]
    assert {ranked(((0, 1), (60, 60)), public_input=str(lot))[0] for lot in range(20)} == {0, 1}


@pytest.mark.parametrize(("game", "people"), [("sixteen", 14), ("twenty-nine", 16), ("hearts", 5), ("cribbage", 200)])
def test_everyone_plays_every_round_and_the_leaders_meet_in_the_last(game, people):
    before = play_round(play_round(entries.begin(signed_up(people, game), 0)))
    leaders, after = points.ranked(before), play_round(before)
    for played in after.rounds:
        assert sorted(chain(*(match.players for match in played.matches))) == list(range(people))
    top = after.matches[0]
    assert set(top.players) == set(leaders[: len(top.players)])
    assert leaders[1] in top.opponents(leaders[0])
    assert after.ending == "finished"
    assert len({match.table_id for match in after.all_matches()}) == 3 * len(after.matches)


@pytest.mark.parametrize(("people", "most"), [(5, 3), (6, 2), (7, 1), (11, 1), (14, 2), (15, 1)])
def test_computers_are_shared_out_as_partners(people, most):
    """Before the last round, where the standings choose the tables, nobody has had two more than anyone else."""
    for lot in range(1, 21):
        tournament, had = entries.begin(signed_up(people, "twenty-nine"), 0, lot), Counter()
        for _ in range(3):
            assert max(had.values(), default=0) - min(had[number] for number in range(people)) <= 1
            tournament = play_round(tournament)
            had.update(n for match in tournament.matches for n in seating.computers_partners(match.seats, match.sides))
        assert 1 <= max(had.values()) <= most


def test_a_table_is_scored_once():
    seated = rounds.seat(entries.begin(signed_up(8), 0), 0, [])
    match = seated.matches[0]
    scored = rounds.settle(seated, 0, *ended("sixteen", match.seats, (1, 2, 3, 4), match.table_id))
    assert rounds.write_off(scored, 0, match) is scored


def test_erasure_changes_nobody_elses_standing():
    tournament = play_round(play_round(entries.begin(signed_up(14), 0)))
    others = [(each.person, each.points) for each in points.standings(tournament) if each.person.id != 13]
    assert [(each.person, each.points) for each in points.standings(entries.erase(tournament, 0, 13))] == others


def test_it_ends_early_when_one_is_left():
    tournament = play_round(entries.begin(signed_up(4), 0))
    for user_id in (1, 2, 3):
        tournament = entries.withdraw(tournament, 0, user_id)
    tournament = rounds.seat(tournament, 0, [])
    assert tournament.ending == "finished"
    assert len(tournament.rounds) == 1
    assert points.standings(tournament)[0].person.id == 3


def test_there_is_room_for_200():
    full = signed_up(200, length=None)
    with pytest.raises(RefusedError, match="200"):
        entries.enter(full, 0, Person(200), 1)
    assert len(entries.enter(entries.withdraw(full, 0, 5), 0, Person(200), 1).active) == 200
    assert [signed_up(people, length=None).last_round for people in (4, 16, 17, 200)] == [3, 3, 4, 5]


def test_the_public_input_is_fixed_by_the_last_press_before_the_start():
    assert entries.begin(signed_up(4), 0, 555).public_input == "555"
    assert entries.enter(entries.begin(signed_up(4), 0), 0, Person(9), 999).public_input == "103"


def test_a_long_timer_stretches_the_rounds_limit():
    limits = [schedule.round_limit(signed_up(4, timer=timer), 1) for timer in (0, 10, 60, 600)]
    assert limits == [900, 900, 900, 9000]


def test_next_week_keeps_the_hour_and_has_a_new_secret():
    past = replace(signed_up(4, starts=1000, is_weekly=True), ending="finished")
    week = 7 * 86400
    for now, weeks in ((500, 1), (5000, 1), (5000 + 2 * week, 3)):
        following = opening.next_week(past, now)
        assert following.starts == 1000 + weeks * week
        assert following.entrants == ()
        assert following.secret != past.secret
    assert opening.next_week(replace(past, ending="stopped"), 5000) is None
    assert opening.next_week(replace(past, ending="deserted", entrants=()), 5000) is None
