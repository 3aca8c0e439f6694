"""A tournament's transactions. Each reads what is stored and changes that, so a table's can change it too."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from bot.events.tournaments import opening, points, rounds, store
from bot.events.tournaments.model import Tournament
from bot.store import codec
from bot.tables.model import RefusedError, Table
from rules.registry import GAMES
from rules.state import Deal
from rules.text import tr

log = logging.getLogger(__name__)
TOURNAMENTS_A_SERVER = 10


def insert(db: Connection, tournament: Tournament) -> None:
    place = tournament.place
    busy = store.busy_channels(db, place.server_id)
    if place.channel_id in busy:
        raise RefusedError(tr("This channel already has a tournament. `/tournament stop` ends it."))
    if len(busy) >= TOURNAMENTS_A_SERVER:
        raise RefusedError(tr("This server has the most tournaments allowed, {number}.", number=TOURNAMENTS_A_SERVER))
    store.insert(db, tournament.id, place.server_id, place.channel_id, tournament.game_key, tournament.secret)
    store.update(db, tournament.id, codec.encode(tournament))


def load(db: Connection, tournament_id: int) -> Tournament | None:
    text = store.snapshot(db, tournament_id)
    return codec.decode(Tournament, text) if text else None


def load_all(db: Connection, now: float) -> list[Tournament]:
    """One that cannot be carried on is closed, so that it keeps neither its channel nor anyone's name."""
    loaded = []
    for tournament_id in store.displays(db):
        with suppress(ValueError):
            if (tournament := load(db, tournament_id)) and set(tournament.games) <= GAMES.keys():
                loaded.append(tournament)
                continue
        log.error("tournament %d is closed: it cannot be read, or its game is not installed", tournament_id)
        store.forget(db, tournament_id, now)
    return loaded


def change(
    db: Connection, tournament_id: int, now: float, apply: Callable[[Tournament], Tournament]
) -> Tournament | None:
    """None if it has been forgotten."""
    if (before := load(db, tournament_id)) is None or (after := apply(before)) is before:
        return before
    after = replace(after, revision=before.revision + 1)
    store.update(db, after.id, codec.encode(after))
    if after.ending and not before.ending:
        placed = points.standings(after) if after.ending == "finished" else []
        store.end(db, after.id, now, [store.Placing(s.place, s.person.id, s.points) for s in placed])
    return after


def keep_score(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    """Runs in the transaction that ends the table, so that no result can be lost."""
    assert table.origin
    change(db, int(table.origin.key), now, lambda t: t if t.ending else rounds.settle(t, now, table, deals))


def forget(db: Connection, tournament_id: int, now: float) -> Tournament | None:
    """Returns next week's, if that opens in its place."""
    past = load(db, tournament_id)
    store.forget(db, tournament_id, now)
    if past and (following := opening.next_week(past, now)):
        with suppress(RefusedError):
            opening.require_allowed(db, following)
            insert(db, following)
            return following
    return None
