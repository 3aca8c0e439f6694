"""A tournament's transactions. Each reads what is stored and changes that, so a table's can change it too."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from bot.events.tournaments import entries, opening, results, rounds, store
from bot.events.tournaments.model import Tournament
from bot.store import codec, erasures, games, seasons, servers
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
    store.insert(
        db,
        tournament.id,
        place.server_id,
        place.channel_id,
        tournament.game_key,
        tournament.secret,
        tournament.is_league,
    )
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
    is_ending = after.ending is not None and before.ending is None
    if is_ending:
        after = opening.review(after, now, servers.settings(db, after.place.server_id))  # for next week's sake
    after = replace(after, revision=before.revision + 1)
    store.update(db, after.id, codec.encode(after))
    if is_ending:
        store.end(db, after.id, now)
        if after.ending == "finished":
            results.keep(db, after)
            if after.is_league:
                seasons.enter(db, after.place.server_id, now, after.place.channel_id)
    return after


def keep_score(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    """Runs in the transaction that ends the table, so that no result can be lost."""
    assert table.origin
    change(db, int(table.origin.key), now, lambda t: t if t.ending else rounds.settle(t, now, table, deals))


def void(db: Connection, game_id: int, now: float) -> None:
    if game := games.find(db, game_id):
        for tournament_id in store.displays(db):
            change(db, tournament_id, now, lambda tournament: rounds.void(tournament, game_id))
        results.void(db, game)


def erase(db: Connection, tournament_id: int, user_id: int, now: float) -> Tournament | None:
    """A removal outlasts it."""
    if (before := load(db, tournament_id)) and before.status_of(user_id) == "removed":
        erasures.hold(db, user_id, _removal(tournament_id), now)
    return change(db, tournament_id, now, lambda tournament: entries.erase(tournament, now, user_id))


def was_removed_and_erased(db: Connection, tournament_id: int, user_id: int) -> bool:
    return erasures.is_held(db, user_id, _removal(tournament_id))


def readmit(db: Connection, tournament_id: int, user_id: int, now: float) -> bool:
    """Whether they had been removed."""
    before, was_held = load(db, tournament_id), erasures.lift(db, user_id, _removal(tournament_id))
    change(db, tournament_id, now, lambda tournament: entries.readmit(tournament, now, user_id))
    return was_held or (before is not None and before.status_of(user_id) == "removed")


def _removal(tournament_id: int) -> str:
    return f"tournament:{tournament_id}"


def forget(db: Connection, tournament_id: int, now: float) -> Tournament | None:
    """Returns next week's, if that opens in its place."""
    past = load(db, tournament_id)
    store.forget(db, tournament_id, now)
    if past and (following := opening.next_week(past, now)):
        with suppress(RefusedError):
            insert(db, following)
            return following
    return None
