"""Who may challenge whom, and laying the table once they have agreed."""

import secrets
from dataclasses import replace
from sqlite3 import Connection

from bot.events.challenges import store
from bot.events.challenges.model import KIND, OPEN_SECONDS, TERMS, USUAL_TIMER, Challenge
from bot.store import people, servers
from bot.tables import opening
from bot.tables.model import HouseRules, Origin, Person, RefusedError, Table
from bot.tables.venue import Place, Venue
from rules.registry import GAMES
from rules.text import tr

# Of challenges that are not accepted, in a day. The second to one person leaves room to correct the first.
MOST_TO_ONE, MOST_IN_ALL = 2, 5
UNAVAILABLE = tr("That person can't be challenged here.")  # it does not say why, which is their own business


def new_challenge(
    db: Connection, request: opening.Request, now: float, rival: Person, game_key: str, timer: int | None
) -> Challenge:
    game, challenger = GAMES[game_key], request.host
    settings = opening.require_allowed(db, request.place, game)
    opening.require_welcome(db, request.place.server_id, challenger.id)
    opening.check_rules(game, HouseRules(timer=timer))
    if game.seats[-1] < 2:
        raise RefusedError(tr("This table is full: {game} seats {number}.", game=game.title, number=1))
    if servers.is_barred(db, request.place.server_id, rival.id) or store.refuses(db, rival.id):
        raise RefusedError(UNAVAILABLE)
    seconds, cap = USUAL_TIMER if timer is None else timer, settings.timer_cap
    return Challenge(
        id=request.table_id,
        place=request.place,
        challenger=challenger,
        rival=rival,
        game_key=game_key,
        timer=min(seconds or cap, cap) if cap else seconds,
        is_pinged=people.contacts(db, [rival.id])[rival.id].wants_pings,
        made=now,
        lapses=now + OPEN_SECONDS,
        has_purses=settings.has_purses,
    )


def add(db: Connection, challenge: Challenge) -> None:
    """The limits hold across servers, and through an erasure."""
    sent = store.unanswered(db, challenge.challenger.id, challenge.rival.id, challenge.made)
    if sent.was_declined or sent.to_rival >= MOST_TO_ONE:
        raise RefusedError(tr("They have not taken up your last challenge, so wait a day. They can challenge you."))
    if sent.in_all >= MOST_IN_ALL:
        raise RefusedError(tr("Too many of your challenges today have not been taken up. Try again tomorrow."))
    store.add(db, challenge)


def require_allowed(db: Connection, challenge: Challenge) -> None:
    """The server's settings and bars may have changed since it was made."""
    opening.require_allowed(db, challenge.place, GAMES[challenge.game_key])
    opening.require_welcome(db, challenge.place.server_id, challenge.rival.id)


def table_for(db: Connection, challenge: Challenge, place: Place, now: float) -> Table:
    """The two sit side by side, so they are never partners."""
    game = GAMES[challenge.game_key]
    computers = [None] * (game.seats[0] - 2)
    table = opening.arranged(
        db,
        challenge.id,
        Venue.at(place).without_channel(),
        now,
        game,
        HouseRules(timer=challenge.timer, level=servers.settings(db, place.server_id).level),
        [challenge.challenger, challenge.rival, *computers],
        secrets.token_hex(32),
        challenge.public_input,
        terms=TERMS,
        origin=Origin(KIND, str(challenge.id)),
    )
    # The challenger did not choose the hour, so a game that they never come to does not count for them.
    return replace(table, seats=(replace(table.seats[0], is_promised=True), *table.seats[1:]))
