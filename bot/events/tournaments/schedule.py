"""What a tournament does next by itself, and when. All of it follows from what is stored."""

from typing import Literal, NamedTuple

from bot.events.tournaments import seating
from bot.events.tournaments.model import FEWEST, Tournament
from bot.tables import lengths
from bot.tables.model import DEFAULT_TIMER
from rules import options

SIGN_UP_SECONDS = 12 * 3600  # when there is no time to begin at
LATE_START_SECONDS = 30 * 60  # for which it waits for enough entrants
PREPARE_SECONDS = 30 * 60  # before the start
BREAK_PACES = 20
USUAL_MINUTES, LEAST_LIMIT_MINUTES = 10, 15


class Step(NamedTuple):
    at: float
    what: Literal["lapse", "begin", "seat", "hurry"]


def next_step(tournament: Tournament, pace: float) -> Step:
    """For one that has not ended."""
    if tournament.rounds:
        latest = tournament.rounds[-1]
        return Step(latest.limit, "hurry") if latest.ended is None else Step(latest.ended + pace * BREAK_PACES, "seat")
    if tournament.began is not None:
        return Step(0, "seat")
    if tournament.starts is None:
        return Step(tournament.opened + SIGN_UP_SECONDS, "lapse")
    if len(tournament.active) < FEWEST:
        return Step(tournament.starts + LATE_START_SECONDS, "lapse")
    return Step(tournament.starts, "begin")


def prepares_from(tournament: Tournament) -> float:
    """Threads made long before the evening would only clutter the channel."""
    return tournament.starts - PREPARE_SECONDS if tournament.starts and tournament.began is None else 0


def next_sizes(tournament: Tournament) -> list[int]:
    """Of the next round's tables, were it seated now."""
    if not tournament.has_rounds_to_seat or len(tournament.active) < (FEWEST if tournament.began is None else 2):
        return []
    return seating.table_sizes(len(tournament.active), tournament.game(len(tournament.rounds) + 1).seats)


def round_minutes(tournament: Tournament, round_number: int) -> int:
    """At its largest table, for which the others wait."""
    game = tournament.game(round_number)
    people = seating.table_sizes(max(len(tournament.active), FEWEST), game.seats)[0]
    chosen = options.complete(game.options, tournament.options[game.key])
    return lengths.minutes(game, max(people, game.seats[0]), people, chosen) or USUAL_MINUTES


def evening_minutes(tournament: Tournament) -> int:
    """With a minute for each break."""
    return sum(round_minutes(tournament, number + 1) + 1 for number in range(tournament.last_round)) - 1


def round_limit(tournament: Tournament, round_number: int) -> float:
    """In seconds. A long timer stretches it."""
    minutes = max(3 * round_minutes(tournament, round_number), LEAST_LIMIT_MINUTES)
    return 60 * minutes * max(tournament.timer / DEFAULT_TIMER, 1)
