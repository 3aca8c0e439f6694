"""The results of finished tournaments: keeping them, ranking them again after a void, and reading them back."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.events.tournaments import points, store
from bot.events.tournaments.model import MOST, ROUNDS, Match, Tournament, derived_id
from bot.events.tournaments.points import Standing
from bot.events.tournaments.store import Finished, Placing
from bot.store import codec, games, names, standings
from bot.store.games import PastGame
from bot.store.seasons import Season
from bot.tables.model import Person
from rules.registry import GAMES


@dataclass(frozen=True)
class Scoresheet:
    """All that a ranking follows from. It names nobody, and is stored by field name."""

    lot: str
    matches: tuple[Match, ...]
    placed: tuple[int, ...]  # entrants' numbers, in the order of the stored placings


class TournamentRanking(NamedTuple):
    id: int
    channel_id: int
    game: str
    held: float
    is_league: bool
    standings: list[Standing]


def keep(db: Connection, tournament: Tournament) -> None:
    owners = {number: person.id for number in points.placed(tournament) for person in tournament.people([number])}
    _rank(db, tournament.id, tournament.public_input, tuple(tournament.all_matches()), dict(owners))


def void(db: Connection, game: PastGame) -> None:
    """Takes a game's points out of the finished tournament that it was part of, if there is one."""
    game_id = game.row.id
    for past in store.finished_since(db, game.row.server_id, game.row.ended_at or 0):
        if text := store.scoresheet(db, past.id):
            sheet = codec.decode(Scoresheet, text)
            if any(match.table_id == game_id for match in sheet.matches):
                owners = dict(zip(sheet.placed, (each.user_id for each in store.placings(db, past)), strict=True))
                _rank(db, past.id, sheet.lot, points.voided(sheet.matches, game_id), owners)
        elif past.channel_id == game.row.seen_through and game_id in _table_ids(past):
            _void_without_scoresheet(db, past, game)


def of_live(tournament: Tournament) -> TournamentRanking:
    held, channel_id = tournament.began or tournament.opened, tournament.place.channel_id
    ranked = points.standings(tournament)
    return TournamentRanking(tournament.id, channel_id, tournament.game_key, held, tournament.is_league, ranked)


def find(db: Connection, server_id: int, tournament_id: int, gone: Collection[int]) -> TournamentRanking | None:
    past = store.finished(db, server_id, tournament_id)
    return _ranking(db, past, gone) if past else None


def latest(
    db: Connection, server_id: int, skip: int, most: int, gone: Collection[int], *, league_only: bool
) -> list[TournamentRanking]:
    return [_ranking(db, past, gone) for past in store.latest(db, server_id, skip, most, league_only)]


def league(db: Connection, season: Season, gone: Collection[int]) -> list[Standing]:
    """An evening is worth a point, and another for each entrant who finished lower. Titles break ties."""
    totals, titles = Counter[int](), Counter[int]()
    reset = standings.reset_at(db, season.server_id)
    for past in (each for each in store.in_league(db, season) if each.ended_at >= reset):
        placings = _unbarred(db, past, gone)
        for place, user_id, _ in placings:
            if user_id is not None:
                totals[user_id] += len(placings) - place + 1
                if place == 1:
                    titles[user_id] += 1
    merits = sorted(((totals[user_id], titles[user_id]) for user_id in totals), reverse=True)
    rows = [Placing(merits.index((total, titles[user_id])) + 1, user_id, total) for user_id, total in totals.items()]
    return _named(db, season.server_id, sorted(rows))


def league_reset(db: Connection, season: Season) -> float | None:
    """When the leaderboards were reset, if that took any of the season's tournaments out of the league."""
    reset = standings.reset_at(db, season.server_id)
    return reset if any(past.ended_at < reset for past in store.in_league(db, season)) else None


def _rank(
    db: Connection, tournament_id: int, lot: str, matches: tuple[Match, ...], owners: dict[int, int | None]
) -> None:
    """`owners` has the id of each entrant who is placed. Where nobody has a point, nobody is."""
    totals = points.totals_of(matches)
    placed = points.in_order(owners, matches, lot) if any(totals[number] for number in owners) else []
    placings = [Placing(place, owners[number], totals[number]) for place, number in enumerate(placed, 1)]
    store.rank(db, tournament_id, placings, codec.encode(Scoresheet(lot, matches, tuple(placed))))


def _table_ids(past: Finished) -> set[int]:
    return {derived_id(past.id, round_number, table) for round_number in ROUNDS for table in range(1, MOST // 2 + 1)}


def _void_without_scoresheet(db: Connection, past: Finished, game: PastGame) -> None:
    """Format 2 kept only totals. The game's places tell what it was worth, and ties stay in the order they had."""
    rules, size = GAMES.get(game.row.game), len(game.results) + game.row.computers
    sides = (rules and rules.sides_at(size)) or size

    def merit(result: games.SeatResult) -> points.Merit:
        return (-size - 1 if result.forfeit else -(result.place or 0),)

    earned = {
        own.user_id: points.share(merit(own), [merit(each) for each in game.results if (each.seat - own.seat) % sides])
        for own in game.results
        if own.user_id and not own.forfeit
    }
    before = store.placings(db, past)
    totals = [(each.user_id, each.points - earned.get(each.user_id, 0)) for each in before if each.user_id]
    moved = iter(sorted(totals, key=lambda total: -total[1]))
    after = [Placing(each.place, *next(moved)) if each.user_id else each for each in before]
    store.rank(db, past.id, after if any(each.points for each in after) else [], None)


def _unbarred(db: Connection, past: Finished, gone: Collection[int]) -> list[Placing]:
    """A barred person's row is kept for their return, but takes no place."""
    barred = store.barred(db, past.server_id).union(gone)
    kept = [each for each in store.placings(db, past) if each.user_id not in barred]
    return [each._replace(place=place) for place, each in enumerate(kept, 1)]


def _ranking(db: Connection, past: Finished, gone: Collection[int]) -> TournamentRanking:
    ranked = _named(db, past.server_id, _unbarred(db, past, gone))
    return TournamentRanking(past.id, past.channel_id, past.game, past.ended_at, past.is_league, ranked)


def _named(db: Connection, server_id: int, placings: list[Placing]) -> list[Standing]:
    known = names.find(db, server_id, [each.user_id for each in placings if each.user_id])
    return [
        Standing(place, Person(user_id, known[user_id]) if user_id else None, total)
        for place, user_id, total in placings
    ]
