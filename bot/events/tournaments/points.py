"""What a game is worth, and the order that it puts everyone in. docs/game-night.md states these rules."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.events.tournaments.model import Match, Status, Tournament, derived_id
from bot.tables.model import Person, Table
from rules.state import Deal

WIN = 120  # which divides exactly, ties and all, at any table of up to seven
DRAW = WIN // 2


class Standing(NamedTuple):
    place: int
    person: Person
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
        others = [ranks[other] for other in people if table.side_of(other) != table.side_of(index)]
        shares = [WIN if ranks[index] > other else DRAW * (ranks[index] == other) for other in others]
        return sum(shares) // len(shares) if shares else DRAW

    return tuple(earned(index) if index in ranks and index not in forfeited else 0 for index in range(len(merits)))


def ranked(tournament: Tournament) -> list[int]:
    """Every entrant's number, by points, then their opponents' points, then games won outright, then by lot."""
    totals, wins, opposition = totals_of(tournament), Counter[int](), Counter[int]()
    for match in _settled(tournament):
        for number in match.players:
            others = match.opponents(number)
            wins[number] += match.points_of(number) == WIN
            opposition[number] += WIN * sum([totals[other] for other in others]) // (len(others) or 1)  # an exact mean

    def merit(number: int) -> tuple[int, ...]:
        return totals[number], opposition[number], wins[number], derived_id(tournament.public_input, number)

    return sorted(range(len(tournament.entrants)), key=merit, reverse=True)


def standings(tournament: Tournament) -> list[Standing]:
    """Of those who have had a seat. Whoever leaves keeps their points, unless they were removed."""
    totals, seated = totals_of(tournament), {number for match in tournament.all_matches() for number in match.players}
    rows: list[Standing] = []
    for number in ranked(tournament):
        entrant = tournament.entrants[number]
        if entrant.person and entrant.status != "removed" and number in seated:
            rows.append(Standing(len(rows) + 1, entrant.person, totals[number], entrant.status))
    return rows


def totals_of(tournament: Tournament) -> Counter[int]:
    totals = Counter[int]()
    for match in _settled(tournament):
        for number in match.players:
            totals[number] += match.points_of(number)
    return totals


def _settled(tournament: Tournament) -> list[Match]:
    return [match for match in tournament.all_matches() if match.points]
