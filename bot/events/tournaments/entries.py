"""What people do to a tournament: entering and leaving, choosing its rules, beginning and stopping it."""

from dataclasses import replace

from bot.events.tournaments.model import FEWEST, MOST, Ending, Entrant, Tournament
from bot.tables.model import Person, RefusedError
from rules import options
from rules.text import tr

OVER = tr("That tournament is over. `/tournament open` starts another.")
_BEGUN = tr("The tournament has already begun.")


def enter(tournament: Tournament, now: float, person: Person, press_id: int) -> Tournament:
    number = tournament.number_of(person.id)
    status = None if number is None else tournament.entrants[number].status
    if status == "in":
        raise RefusedError(tr("You have already entered."))
    if status == "removed":
        raise RefusedError(tr("A moderator removed you from this tournament."))
    if not tournament.has_rounds_to_seat:
        raise RefusedError(tr("The last round has already been seated."))
    if len(tournament.active) >= MOST:
        raise RefusedError(tr("The tournament has the most entrants allowed, {number}.", number=MOST))
    if tournament.began is None:
        tournament = replace(tournament, public_input=str(press_id))
    if number is None:
        return replace(tournament, entrants=(*tournament.entrants, Entrant(person)))
    return tournament.with_entrant(number, person=person, status="in")


def withdraw(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """From the rounds to come: a game in progress still counts."""
    if (number := tournament.number_of(user_id)) is None or number not in tournament.active:
        raise RefusedError(tr("You are not in this tournament."))
    return tournament.with_entrant(number, status="withdrawn")


def mentions(tournament: Tournament, user_id: int) -> bool:
    return tournament.organiser == user_id or tournament.number_of(user_id) is not None


def remove(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Against their will, and for good."""
    if tournament.organiser == user_id:
        tournament = replace(tournament, organiser=None)
    number = tournament.number_of(user_id)
    return tournament if number is None else tournament.with_entrant(number, status="removed")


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


def begin(tournament: Tournament, now: float, press_id: int | None = None) -> Tournament:
    if tournament.began is not None:
        raise RefusedError(_BEGUN)
    if (entered := len(tournament.active)) < FEWEST:
        raise RefusedError(tr("Too few have entered: {number} of the {needed} needed.", number=entered, needed=FEWEST))
    public_input = str(press_id or tournament.public_input)
    return replace(tournament, began=now, starters=entered, public_input=public_input)


def close(tournament: Tournament, now: float, ending: Ending) -> Tournament:
    return replace(tournament, ending=ending)
