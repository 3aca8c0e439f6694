"""What an outage does to a tournament. A short one costs nobody any time; after a long one, people have gone home."""

from collections.abc import Collection
from dataclasses import replace

from bot.events.tournaments import rounds, schedule
from bot.events.tournaments.model import Match, Tournament

PATIENCE_SECONDS = 30 * 60  # for which people can be expected to wait; a long timer stretches it
PAUSE_SECONDS = 12 * 3600


def resume(tournament: Tournament, now: float, since: float, pace: float, undealt: Collection[Match]) -> Tournament:
    patience, step = PATIENCE_SECONDS * schedule.slowness(tournament), schedule.next_step(tournament, pace)
    if tournament.began is None:
        return _resume_sign_up(tournament, now, since, patience)
    if step.what == "crown":
        # The entrants could not answer meanwhile.
        return _pause(tournament, now) if tournament.paused_until and since < step.at < now else tournament
    if tournament.rounds:
        since = max(since, tournament.rounds[-1].resumed)
    # After a crash `since` is near the truth only if turn timers were running. Otherwise lateness has to tell.
    is_timed = step.what == "hurry" and tournament.timer > 0
    if now - (since if is_timed else step.at) > patience:
        for match in undealt:
            tournament = rounds.write_off(tournament, now, match)
        return _pause(tournament, now)
    if step.what == "seat":
        return replace(tournament, postponed=_later(step.at, now, since, pace * schedule.BREAK_PACES))
    limit = _later(step.at, now, since, schedule.round_limit(tournament, len(tournament.rounds)))
    return tournament.with_round(limit=limit, resumed=now)


def _later(due: float, now: float, since: float, whole: float) -> float:
    """With as long to go as there was at `since`, though no longer than the `whole` wait."""
    return max(due, now + min(due - since, whole))


def _resume_sign_up(tournament: Tournament, now: float, since: float, patience: float) -> Tournament:
    lost = now - max(since, tournament.starts or tournament.opened)
    if lost > patience:
        return replace(tournament, ending="missed") if now > schedule.sign_up_closes(tournament) else tournament
    return replace(tournament, given_back=min(tournament.given_back + lost, patience)) if lost > 0 else tournament


def _pause(tournament: Tournament, now: float) -> Tournament:
    """Games in progress can be finished, but only those who say that they are still there are dealt another."""
    until = now + max(PAUSE_SECONDS, schedule.round_limit(tournament, len(tournament.rounds) or 1))
    if tournament.rounds:
        tournament = tournament.with_round(limit=until, resumed=now)
    if not tournament.has_rounds_to_seat:
        return tournament
    for number in tournament.active:
        tournament = tournament.with_entrant(number, status="asked")
    return replace(tournament, paused_until=until)
