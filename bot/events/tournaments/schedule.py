"""What a tournament does next by itself, and when. All of it follows from what is stored."""

from typing import Literal, NamedTuple

from bot.events.tournaments import seating
from bot.events.tournaments.model import FEWEST, FEWEST_LEFT, Tournament
from bot.tables import lengths
from bot.tables.model import DEFAULT_TIMER
from rules import options

SIGN_UP_SECONDS = 12 * 3600  # when there is no time to begin at
LATE_START_SECONDS = 30 * 60  # for which it waits for enough entrants
REMINDER_SECONDS = 10 * 60  # before the start
BREAK_PACES = 20
USUAL_MINUTES, LEAST_LIMIT_MINUTES = 10, 15


class DueStep(NamedTuple):
    at: float
    what: Literal["lapse", "begin", "seat", "hurry", "crown"]


def next_step(tournament: Tournament, pace: float) -> DueStep:
    """For one that has not ended."""
    if tournament.began is None:
        if tournament.starts and len(tournament.active) >= FEWEST:
            return DueStep(tournament.starts, "begin")
        return DueStep(sign_up_closes(tournament), "lapse")
    break_ends = tournament.began
    if tournament.rounds:
        latest = tournament.rounds[-1]
        if latest.ended is None:
            return DueStep(latest.limit, "hurry")
        if not tournament.has_rounds_to_seat:
            return DueStep(0, "crown")
        break_ends = latest.ended + pace * BREAK_PACES
    if tournament.paused_until:
        return DueStep(tournament.paused_until, "crown")
    return DueStep(max(break_ends, tournament.postponed), "seat")


def sign_up_closes(tournament: Tournament) -> float:
    if tournament.starts:
        return tournament.starts + LATE_START_SECONDS + tournament.given_back
    return tournament.opened + SIGN_UP_SECONDS + tournament.given_back


def reminder_due(tournament: Tournament) -> float | None:
    if tournament.starts and tournament.began is None and tournament.reminded is None:
        return tournament.starts - REMINDER_SECONDS
    return None


def likely_end(tournament: Tournament) -> float:
    """Never before the step that it is waiting for."""
    if tournament.began is None:
        return max((tournament.starts or 0) + 60 * evening_minutes(tournament), sign_up_closes(tournament))
    limits = (tournament.paused_until or 0, *(each.limit for each in tournament.rounds[-1:]))
    return max(tournament.began + 60 * evening_minutes(tournament), *limits)


def next_sizes(tournament: Tournament) -> list[int]:
    """Of the next round's tables, were it seated now."""
    fewest = FEWEST if tournament.began is None else FEWEST_LEFT
    if not tournament.has_rounds_to_seat or len(tournament.active) < fewest:
        return []
    game = tournament.game(len(tournament.rounds) + 1)
    return seating.table_sizes(len(tournament.active), game.seats, tournament.seats)


def round_minutes(tournament: Tournament, round_number: int) -> int:
    """At its largest table, for which the others wait."""
    game = tournament.game(round_number)
    people = seating.table_sizes(max(len(tournament.active), FEWEST), game.seats, tournament.seats)[0]
    chosen = options.complete(game.options, tournament.options[game.key])
    return lengths.minutes(game, max(people, game.seats[0]), people, chosen) or USUAL_MINUTES


def slowness(tournament: Tournament) -> float:
    """People who are given longer for a turn take longer."""
    return max(tournament.timer / DEFAULT_TIMER, 1)


def evening_minutes(tournament: Tournament) -> int:
    """With a minute for each break."""
    playing = sum(round_minutes(tournament, number + 1) for number in range(tournament.last_round))
    return round(playing * slowness(tournament)) + tournament.last_round - 1


def round_limit(tournament: Tournament, round_number: int) -> float:
    """In seconds."""
    return 60 * max(3 * round_minutes(tournament, round_number), LEAST_LIMIT_MINUTES) * slowness(tournament)
