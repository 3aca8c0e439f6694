"""What a game is worth, and the order that it puts everyone in. docs/game-night.md states these rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from bot.events.tournaments.model import Match, Status, Tournament, derived_id
from bot.tables.model import Person, Table
from rules.state import Deal

WIN = 120  # which divides exactly, ties and all, at any table of up to seven
DRAW = WIN // 2

Merit: TypeAlias = tuple[int, ...]  # higher is better


class Standing(NamedTuple):
    place: int
    person: Person | None  # None after erasure, which also takes their points
    points: int
    status: Status = "in"


def of_table(table: Table, deals: Sequence[Deal]) -> tuple[int, ...]:
    """By seat: the share of the people on other sides who were beaten, so that it averages the same at any table.

    A game that was cut short goes by the deals that were finished, with those who voted to stop it below the rest.
    """
    assert table.outcome
    people = [index for index, seat in enumerate(table.seats) if seat.is_human]
    merits = table.game.merits(deals) if deals else (0,) * len(table.seats)
    forfeited = dict(table.outcome.forfeits)
    quitters = {table.seat_of(vote.user_id) for vote in table.votes if table.ending == "stopped"}
    ranks = {index: (index not in forfeited, index not in quitters, merits[index]) for index in people}

    def earned(index: int) -> int:
        return share(ranks[index], [ranks[other] for other in people if table.side_of(other) != table.side_of(index)])

    return tuple(earned(index) if index in ranks and index not in forfeited else 0 for index in range(len(merits)))


def share(own: Merit, opponents: Sequence[Merit]) -> int:
    if not opponents:
        return DRAW
    beaten = [other for other in opponents if own > other]
    return (WIN * len(beaten) + DRAW * opponents.count(own)) // len(opponents)


def voided(matches: Iterable[Match], game_id: int) -> tuple[Match, ...]:
    return tuple(
        replace(match, points=(0,) * len(match.seats), is_void=True) if match.table_id == game_id else match
        for match in matches
    )


def totals_of(matches: Iterable[Match]) -> Counter[int]:
    totals = Counter[int]()
    for match in _counted(matches):
        for number in match.players:
            totals[number] += match.points_of(number)
    return totals


def in_order(numbers: Iterable[int], matches: Sequence[Match], lot: str) -> list[int]:
    """By points, then their opponents' points, then games won outright, then by lot."""
    totals, wins, opposition = totals_of(matches), Counter[int](), Counter[int]()
    for match in _counted(matches):
        for number in match.players:
            if match.points_of(number) == WIN:
                wins[number] += 1
            if others := match.opponents(number):
                opposition[number] += WIN * sum(totals[other] for other in others) // len(others)  # an exact mean
    return sorted(numbers, key=lambda n: (totals[n], opposition[n], wins[n], derived_id(lot, n)), reverse=True)


def ranked(tournament: Tournament) -> list[int]:
    """Every entrant's number, best first."""
    return in_order(range(len(tournament.entrants)), list(tournament.all_matches()), tournament.public_input)


def placed(tournament: Tournament) -> list[int]:
    """Those who have had a seat, best first. Whoever withdraws keeps their points."""
    seated = {number for match in tournament.all_matches() for number in match.players}
    return [number for number in ranked(tournament) if number in seated and tournament.entrants[number].is_ranked]


def standings(tournament: Tournament) -> list[Standing]:
    totals, entrants = totals_of(tournament.all_matches()), tournament.entrants
    return [
        Standing(place, entrants[number].person, totals[number], entrants[number].status)
        for place, number in enumerate(placed(tournament), 1)
    ]


def _counted(matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if match.points and not match.is_void]
