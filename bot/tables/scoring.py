"""What a finished game means for the people who played it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from bot.store import games, standings, tables
from bot.store.games import Result, Tally
from bot.tables import ratings
from bot.tables.model import Table
from rules import snapshot
from rules.state import Deal


@dataclass(frozen=True)
class Summary:
    results: tuple[Result, ...] = ()
    places: tuple[int, ...] = ()
    course: tuple[tuple[int, ...], ...] = ()  # the scores at the start, and after each deal
    tonight: Tally = field(default_factory=lambda: Tally(0, ()))


def places(table: Table, merits: Sequence[int]) -> list[int]:
    """By seat, from 1. Equals share a place, partners count once, and whoever walked out comes last."""
    game = table.game
    stayed = {game.side_of(index): merits[index] for index, seat in enumerate(table.seats) if not seat.forfeits}
    return [
        1 + (len(stayed) if seat.forfeits else sum(other > merit for other in stayed.values()))
        for seat, merit in zip(table.seats, merits, strict=True)
    ]


def winners(table: Table, placed: Sequence[int]) -> list[int]:
    """If the best seat was walked out of, the win passes to the best of those who stayed."""
    return [index for index, seat in enumerate(table.seats) if placed[index] == 1 and not seat.forfeits]


def unscored(table: Table) -> list[Result]:
    seats = enumerate(table.seats)
    return [Result(index, seat.person.id, table.state.scores[index]) for index, seat in seats if seat.person]


def score(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> list[Result]:
    """Adds the game to totals and ratings, and returns each person's result."""
    game, server_id = table.game, table.place.server_id
    placed = places(table, game.play.merits(deals))
    won = winners(table, placed)
    results = {
        result.user_id or 0: replace(result, place=placed[result.seat], won=result.seat in won)
        for result in unscored(table)
    }
    is_rated = len({game.side_of(result.seat) for result in results.values()}) > 1
    company = standings.Company() if is_rated else standings.Company(table.level, table.hinted)
    for user_id, result in results.items():
        tallies = game.play.tallies(table.state.options, deals, result.seat)
        standings.add_game(db, user_id, server_id, game.key, company, result.won, tallies)
    if is_rated:
        sides = _sides(table, placed)
        _rate(db, standings.Board(server_id, game.key, ratings.month_of(now)), sides, results)
        results = _rate(db, standings.Board(server_id, game.key, standings.ALL_TIME), sides, results)
    return list(results.values())


def _sides(table: Table, placed: Sequence[int]) -> list[ratings.Side]:
    game = table.game
    size = len(table.seats) // game.sides if game.sides else 1
    deserted = {game.side_of(index) for index, seat in enumerate(table.seats) if seat.forfeits}
    members: defaultdict[tuple[int, bool, int], list[int]] = defaultdict(list)
    for index, seat in enumerate(table.seats):
        if seat.person:
            members[game.side_of(index), seat.forfeits, placed[index]].append(seat.person.id)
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
    past = games.find(db, table.id)
    if past is None or table.ending != "finished":
        return Summary()
    play, deals = table.game.play, finished_deals(db, table.id)
    opening = play.start(len(table.seats), table.state.options, table.shuffler).scores
    return Summary(
        past.results,
        tuple(places(table, play.merits(deals))),
        (opening, *(deal.scores for deal in deals)),
        games.tonight(db, table.place.channel_id, past.row.ended_at or 0),
    )


def finished_deals(db: Connection, table_id: int) -> list[Deal]:
    return [snapshot.load(Deal, json.loads(text)) for text in tables.deals(db, table_id)]
