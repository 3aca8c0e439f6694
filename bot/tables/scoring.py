"""What the outcome of a game means for the people who played it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from bot.store import games, names, standings
from bot.store.games import Result, Tally
from bot.tables import ratings
from bot.tables.model import Outcome, Table
from rules import record
from rules.state import Deal


@dataclass(frozen=True)
class Summary:
    results: tuple[Result, ...] = ()
    course: tuple[tuple[int, ...], ...] = ()  # the scores at the start, and after each deal
    tonight: Tally = field(default_factory=lambda: Tally(0, ()))
    names: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # of tonight's winners


def score(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    """Stores the results and the record of a game that has ended, and adds it to totals and ratings."""
    assert table.outcome
    assert table.ending
    game, server_id, outcome = table.game, table.place.server_id, table.outcome
    reasons = dict(outcome.forfeits)
    results = [
        Result(
            index,
            seat.person.id if seat.person else None,
            table.cards.scores[index],
            outcome.places[index],
            index in outcome.winners,
            forfeit=reasons.get(index),
        )
        for index, seat in enumerate(table.seats)
        if seat.is_human
    ]
    counted = {result.user_id: result for result in results if result.user_id and result.place}
    is_rated = len({table.side_of(result.seat) for result in results}) > 1
    company = standings.Company() if is_rated else standings.Company(table.level, table.hinted)
    for user_id, result in counted.items():
        tallies = game.play.tallies(table.cards.options, deals, result.seat) if table.ending == "finished" else {}
        standings.add_game(db, user_id, server_id, game.key, company, result.won, tallies)
    if is_rated and table.ending == "finished" and len(sides := _sides(table, outcome)) > 1:
        _rate(db, standings.Board(server_id, game.key, ratings.month_of(now)), sides, counted)
        counted = _rate(db, standings.Board(server_id, game.key, standings.ALL_TIME), sides, counted)
    results = [counted.get(result.user_id or 0, result) for result in results]
    games.end(db, table.id, table.ending, now, results, table.shuffler)
    if table.ending == "finished":
        games.keep_record(db, table.id, _record(table, outcome, deals))


def _record(table: Table, outcome: Outcome, deals: Sequence[Deal]) -> record.Record:
    players = ["human" if seat.is_human else table.level for seat in table.seats]
    return record.write(table.game, players, table.cards, deals, table.shuffler) | {
        "stand_in_moves": table.stand_in_moves,
        "hinted": table.hinted,
        "outcome": {
            "winners": outcome.winners,
            "places": outcome.places,
            "forfeits": [forfeit._asdict() for forfeit in outcome.forfeits],
        },
    }


def _sides(table: Table, outcome: Outcome) -> list[ratings.Side]:
    sides, forfeited = table.game.sides_at(len(table.seats)), dict(outcome.forfeits)
    size = len(table.seats) // sides if sides else 1
    deserted = {table.side_of(index) for index in forfeited}
    members: defaultdict[tuple[int, bool, int], list[int]] = defaultdict(list)
    for index, (seat, place) in enumerate(zip(table.seats, outcome.places, strict=True)):
        if seat.person and place:
            members[table.side_of(index), index in forfeited, place].append(seat.person.id)
    return [
        ratings.Side(tuple(user_ids), place, size, was_deserted=side in deserted and not forfeits)
        for (side, forfeits, place), user_ids in members.items()
    ]


def _rate(
    db: Connection, board: standings.Board, sides: Sequence[ratings.Side], results: dict[int, Result]
) -> dict[int, Result]:
    before = {user_id: standings.rating(db, board, user_id) or ratings.unrated(user_id) for user_id in results}
    rated = {}
    for user_id, entry in ratings.rate(sides, before).items():
        standings.save_rating(db, board, replace(entry, played=entry.played + 1, won=entry.won + results[user_id].won))
        change = entry.rating - before[user_id].rating
        rated[user_id] = replace(results[user_id], rating=entry.rating, rating_change=change)
    return rated


def summarise(db: Connection, table: Table) -> Summary:
    """For a table whose game has ended."""
    past, written = games.find(db, table.id), games.record(db, table.id)
    if past is None or written is None:
        return Summary(past.results if past else ())
    opening = table.game.play.start(len(table.seats), table.cards.options, table.shuffler).scores
    course = (opening, *(tuple(deal["scores"]) for deal in written["deals"]))
    tonight = games.tonight(db, table.place.channel_id, past.row.ended_at or 0)
    return Summary(past.results, course, tonight, names.find(db, past.row.server_id, dict(tonight.wins)))
