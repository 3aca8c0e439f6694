"""Seating a round, and settling its tables."""

from collections.abc import Sequence
from dataclasses import replace

from bot.events.tournaments import points, schedule, seating
from bot.events.tournaments.model import Match, Round, Tournament, derived_id
from bot.tables import turns
from bot.tables.model import Table
from rules.state import Deal

GRACE_SECONDS = 5 * 60


def seat(tournament: Tournament, now: float, threads: Sequence[int]) -> Tournament:
    """The next round, or the end if too few are left for one. With too few threads, tables share."""
    if not (sizes := schedule.next_sizes(tournament)):
        return _finish(tournament)
    number, channels = len(tournament.rounds) + 1, threads or [tournament.place.channel_id]
    game, matches = tournament.game(number), []
    is_final = number == tournament.last_round > 1
    partnered = seating.meetings(_partnerships(tournament))
    for index, players in enumerate(_by_standing(tournament, sizes) if is_final else _mixed(tournament, sizes)):
        computers = [None] * (game.seats[0] - len(players))
        sides = game.sides_at(len(players) + len(computers))
        if is_final:
            seats = seating.with_even_sides([*players, *computers], sides)
        else:
            seats = [*seating.with_new_partners(players, sides, partnered), *computers]
        table_id = derived_id(tournament.id, number, index + 1)
        matches.append(Match(table_id, channels[index % len(channels)], tuple(seats), sides))
    seated = Round(tuple(matches), now + schedule.round_limit(tournament, number))
    return replace(tournament, rounds=(*tournament.rounds, seated))


def settle(tournament: Tournament, now: float, table: Table, deals: Sequence[Deal]) -> Tournament:
    """Scores a table that has ended, and drops whoever forfeited it and is not back."""
    assert table.outcome
    for index, _ in table.outcome.forfeits:
        taken = table.seats[index]
        number = tournament.number_of(taken.person.id) if taken.person else None
        if number is not None and number in tournament.active and not (taken.is_attended and taken.own_turns):
            tournament = tournament.with_entrant(number, status="dropped")
    return _score(tournament, now, table.id, points.of_table(table, deals))


def write_off(tournament: Tournament, now: float, match: Match) -> Tournament:
    """A table that cannot be played, through nobody's fault, is a draw."""
    return _score(tournament, now, match.table_id, (points.DRAW,) * len(match.seats))


def hurry(table: Table, now: float) -> Table:
    """At the round's limit. Whoever is awaited, and has yet to take a turn, did not come."""
    for index in turns.awaited(table):
        table = table if table.seats[index].own_turns else table.with_seat(index, presence="away")
    return turns.hurry(table, now)


def allow_for_outage(tournament: Tournament, now: float) -> Tournament:
    """So that tables are not hurried the moment that their players can move again."""
    is_pressed = tournament.rounds and tournament.rounds[-1].limit < now + GRACE_SECONDS
    return tournament.with_round(limit=now + GRACE_SECONDS) if is_pressed else tournament


def _score(tournament: Tournament, now: float, table_id: int, earned: tuple[int, ...]) -> Tournament:
    if not any(match.table_id == table_id and not match.points for match in tournament.matches):
        return tournament
    matches = tuple(replace(each, points=earned) if each.table_id == table_id else each for each in tournament.matches)
    if not all(match.points for match in matches):
        return tournament.with_round(matches=matches)
    tournament = tournament.with_round(matches=matches, ended=now)
    return tournament if tournament.has_rounds_to_seat else _finish(tournament)


def _finish(tournament: Tournament) -> Tournament:
    has_champion = any(standing.points for standing in points.standings(tournament))
    return replace(tournament, ending="finished" if has_champion else "deserted")


def _mixed(tournament: Tournament, sizes: Sequence[int]) -> seating.Tables:
    met = seating.meetings(match.players for match in tournament.all_matches())
    return seating.mixed(tournament.active, sizes, met, tournament.public_input)


def _by_standing(tournament: Tournament, sizes: Sequence[int]) -> seating.Tables:
    active = set(tournament.active)
    return seating.in_order([number for number in points.ranked(tournament) if number in active], sizes)


def _partnerships(tournament: Tournament) -> list[list[int]]:
    sides = (match.seats[side :: match.sides] for match in tournament.all_matches() for side in range(match.sides))
    return [[number for number in side if number is not None] for side in sides]
