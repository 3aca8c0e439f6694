"""Seating a round, and settling its tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from bot.events.tournaments import points, schedule, seating
from bot.events.tournaments.model import Match, Round, Tournament, derived_id
from bot.tables import deadlines, turns
from bot.tables.model import Table
from rules.state import Deal


def seat(tournament: Tournament, now: float, threads: Sequence[int]) -> Tournament:
    """The next round, or the end if too few are left for one. With too few threads, tables share."""
    if tournament.paused_until:
        return tournament
    if not (sizes := schedule.next_sizes(tournament)):
        return finish(tournament, now)
    number, channels = len(tournament.rounds) + 1, threads or [tournament.place.channel_id]
    game = tournament.game(number)
    matches = tuple(
        Match(derived_id(tournament.id, number, index + 1), channel_id, tuple(seats), game.sides_at(len(seats)))
        for index, (seats, channel_id) in enumerate(zip(_tables(tournament, number, sizes), cycle(channels)))
    )
    seated = Round(matches, now + schedule.round_limit(tournament, number), resumed=now)
    return replace(tournament, rounds=(*tournament.rounds, seated))


def postpone(tournament: Tournament, now: float, until: float) -> Tournament:
    return replace(tournament, postponed=until)


def settle(tournament: Tournament, now: float, table: Table, deals: Sequence[Deal]) -> Tournament:
    """Scores a table that has ended, and drops whoever forfeited it and is not back."""
    assert table.outcome
    for index, _ in table.outcome.forfeits:
        taken = table.seats[index]
        number = tournament.number_of(taken.person.id) if taken.person else None
        if number is None or number not in tournament.active:
            continue
        has_entered_again = tournament.entrants[number].entered_in == len(tournament.rounds)
        if not has_entered_again and not (taken.is_attended and taken.own_turns):
            tournament = tournament.with_entrant(number, status="dropped")
    return _score(tournament, now, table.id, points.of_table(table, deals))


def write_off(tournament: Tournament, now: float, match: Match) -> Tournament:
    """A table that cannot be played, through nobody's fault, is a draw."""
    return _score(tournament, now, match.table_id, (points.DRAW,) * len(match.seats))


def void(tournament: Tournament, game_id: int) -> Tournament:
    played = tuple(replace(each, matches=points.voided(each.matches, game_id)) for each in tournament.rounds)
    return tournament if played == tournament.rounds else replace(tournament, rounds=played)


def hurry(table: Table, now: float, resumed: float) -> Table:
    """At the round's limit. Whoever has long been awaited, and has yet to take a turn, did not come."""
    if now - max(table.turn.began, resumed) >= max(deadlines.LEAST_FAIR_WAIT, table.timer):
        for index in turns.awaited(table):
            if not table.seats[index].own_turns:
                table = table.with_seat(index, presence="away")
    return replace(turns.hurry(table, now), touched=now)


def finish(tournament: Tournament, now: float) -> Tournament:
    has_champion = any(standing.points for standing in points.standings(tournament))
    return replace(tournament, ending="finished" if has_champion else "deserted")


def _score(tournament: Tournament, now: float, table_id: int, earned: tuple[int, ...]) -> Tournament:
    if not any(match.table_id == table_id and not match.points for match in tournament.matches):
        return tournament
    matches = tuple(replace(each, points=earned) if each.table_id == table_id else each for each in tournament.matches)
    return tournament.with_round(matches=matches, ended=now if all(match.points for match in matches) else None)


def _tables(tournament: Tournament, number: int, sizes: Sequence[int]) -> list[seating.Seats]:
    game, is_final = tournament.game(number), number == tournament.last_round > 1
    partnered, tables = seating.meetings(_partnerships(tournament)), list[seating.Seats]()
    for players in _by_standing(tournament, sizes) if is_final else _mixed(tournament, sizes):
        computers = [None] * (game.seats[0] - len(players))
        sides = game.sides_at(len(players) + len(computers))
        if is_final:
            tables.append(seating.with_even_sides([*players, *computers], sides))
        else:
            tables.append([*seating.with_new_partners(players, sides, partnered), *computers])
    had = Counter(n for match in tournament.all_matches() for n in seating.computers_partners(match.seats, match.sides))
    # In the last round the standings say who sits at which table.
    for group in [[table] for table in tables] if is_final else [tables]:
        seating.share_computers(group, game.sides_at(game.seats[0]), had)
    return tables


def _mixed(tournament: Tournament, sizes: Sequence[int]) -> seating.Tables:
    met = seating.meetings(match.players for match in tournament.all_matches())
    return seating.mixed(tournament.active, sizes, met, tournament.public_input)


def _by_standing(tournament: Tournament, sizes: Sequence[int]) -> seating.Tables:
    active = set(tournament.active)
    return seating.in_order([number for number in points.ranked(tournament) if number in active], sizes)


def _partnerships(tournament: Tournament) -> list[list[int]]:
    sides = (match.seats[side :: match.sides] for match in tournament.all_matches() for side in range(match.sides))
    return [[number for number in side if number is not None] for side in sides]
