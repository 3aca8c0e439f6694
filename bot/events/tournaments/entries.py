"""What people do to a tournament: entering and leaving, choosing its rules, beginning and stopping it."""

from collections.abc import Collection
from dataclasses import replace

from bot.events.tournaments import schedule
from bot.events.tournaments.model import FEWEST, FEWEST_LEFT, MOST, Ending, Entrant, Tournament
from bot.tables.model import Person, RefusedError
from rules import options
from rules.state import put
from rules.text import tr

OVER = tr("That tournament is over. `/tournament open` starts another.")
REMOVED = tr("A moderator removed you from this tournament.")
_BEGUN = tr("The tournament has already begun.")


def enter(tournament: Tournament, now: float, person: Person, press_id: int) -> Tournament:
    """During a round it also counts for someone who is in, since leaving their table would otherwise drop them."""
    number, entrant = tournament.number_of(person.id), Entrant(person, entered_in=len(tournament.rounds))
    before = None if number is None else tournament.entrants[number]
    is_in = before is not None and before.status == "in"
    if before and is_in and before.entered_in == entrant.entered_in:
        raise RefusedError(tr("You have already entered."))
    if before and before.status == "removed":
        raise RefusedError(REMOVED)
    if not tournament.has_rounds_to_seat:
        raise RefusedError(tr("The last round has already been seated."))
    if not is_in and len(tournament.active) >= MOST:
        raise RefusedError(tr("The tournament has the most entrants allowed, {number}.", number=MOST))
    if tournament.began is None:
        tournament = replace(tournament, public_input=str(press_id))
    entrants = (*tournament.entrants, entrant) if number is None else put(tournament.entrants, number, entrant)
    return _answered(replace(tournament, entrants=entrants), now)


def withdraw(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """From the rounds to come: a game in progress still counts."""
    if (number := tournament.number_of(user_id)) is None or tournament.entrants[number].status not in ("in", "asked"):
        raise RefusedError(tr("You are not in this tournament."))
    return _answered(tournament.with_entrant(number, status="withdrawn"), now)


def _answered(tournament: Tournament, now: float) -> Tournament:
    """A pause is over once everyone has said whether they are there."""
    if tournament.paused_until and not tournament.with_status("asked"):
        return _carry_on(tournament, now)
    return tournament


def _carry_on(tournament: Tournament, now: float) -> Tournament:
    """Tables that are still playing have a round's time to finish, so that one sleeper holds nobody up."""
    if tournament.rounds:
        limit = now + schedule.round_limit(tournament, len(tournament.rounds))
        tournament = tournament.with_round(limit=limit, resumed=now)
    return replace(tournament, paused_until=None, postponed=now)


def mentions(tournament: Tournament, user_id: int) -> bool:
    return tournament.organiser == user_id or tournament.number_of(user_id) is not None


def remove(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Against their will, until a moderator relents."""
    if tournament.organiser == user_id:
        tournament = replace(tournament, organiser=None)
    number = tournament.number_of(user_id)
    return tournament if number is None else _answered(tournament.with_entrant(number, status="removed"), now)


def readmit(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """They may press Enter again, and then have their points back."""
    if (number := tournament.number_of(user_id)) is None or tournament.entrants[number].status != "removed":
        return tournament
    return tournament.with_entrant(number, status="shut_out")


def shut_out(tournament: Tournament, now: float, user_ids: Collection[int]) -> Tournament:
    for number, entrant in enumerate(tournament.entrants):
        if entrant.person and entrant.is_ranked and entrant.person.id in user_ids:
            tournament = tournament.with_entrant(number, status="shut_out")
    return _answered(tournament, now)


def erase(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Their number stays, so that nobody else's points or tie-breaks change."""
    number, tournament = tournament.number_of(user_id), remove(tournament, now, user_id)
    return tournament if number is None else tournament.with_entrant(number, person=None)


def change_rule(tournament: Tournament, now: float, game_key: str | None, name: str, value: str) -> Tournament:
    """In the one game, or else in each of the tournament's that has such a rule."""
    if tournament.began is not None:
        raise RefusedError(_BEGUN)
    games = [game for game in map(tournament.game, range(len(tournament.games))) if game_key in (None, game.key)]
    if not games:
        raise RefusedError(tr("That game is not part of this tournament."))
    chosen = dict(tournament.options)
    try:
        options.find([*{option.name: option for game in games for option in game.options}.values()], name)
        for game in games:
            changed = {option.name: option.parse(value) for option in game.options if option.name == name}
            chosen[game.key] = {**chosen[game.key], **changed}
    except options.OptionError as error:
        raise RefusedError(error.args[0]) from None
    return replace(tournament, options=chosen)


def move(tournament: Tournament, now: float, starts: float) -> Tournament:
    """This evening alone: a weekly series keeps its time."""
    if tournament.began is not None:
        raise RefusedError(_BEGUN)
    # Whoever enters just before the start needs no reminding.
    reminded = None if starts - now > 1.5 * schedule.REMINDER_SECONDS else ()
    first_held = tournament.first_held or tournament.starts
    return replace(tournament, starts=starts, first_held=first_held, reminded=reminded, given_back=0.0)


def remind(tournament: Tournament, now: float) -> Tournament:
    """Nobody, if an outage has kept it until the start."""
    if (due := schedule.reminder_due(tournament)) is None or now < due - 1:
        return tournament
    return replace(tournament, reminded=tuple(tournament.active) if now < due + schedule.REMINDER_SECONDS else ())


def begin(tournament: Tournament, now: float, press_id: int | None = None) -> Tournament:
    """Or carry on after a pause, with those who have answered."""
    if tournament.began is not None and not tournament.paused_until:
        raise RefusedError(_BEGUN)
    entered, needed = len(tournament.active), FEWEST_LEFT if tournament.paused_until else FEWEST
    if entered < needed:
        raise RefusedError(tr("Too few have entered: {number} of the {needed} needed.", number=entered, needed=needed))
    if tournament.paused_until:
        return _carry_on(tournament, now)
    public_input = str(press_id or tournament.public_input)
    return replace(tournament, began=now, starters=entered, public_input=public_input)


def close(tournament: Tournament, now: float, ending: Ending) -> Tournament:
    return replace(tournament, ending=ending)
