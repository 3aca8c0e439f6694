"""Tournaments in a database that has been restored. `later` is what is known of the database that it replaced."""

import logging
from collections.abc import Collection
from contextlib import suppress
from sqlite3 import Connection

from bot.events.tournaments import entries, saving
from bot.events.tournaments.model import Tournament

log = logging.getLogger(__name__)


def close_overtaken(db: Connection, later: Connection, played_on: Collection[int], now: float) -> None:
    """`played_on` have a table that went further. A secret that was published since would give away every hand."""
    for ours in saving.load_all(db, now):
        theirs = _live(later, ours.id)
        if not ours.ending and (ours.id in played_on or not theirs or _progress(ours) != _progress(theirs)):
            saving.change(db, ours.id, now, lambda tournament: entries.close(tournament, now, "restored"))
            log.warning("tournament %d is closed: it may have gone further since the backup", ours.id)


def _live(db: Connection, tournament_id: int) -> Tournament | None:
    with suppress(ValueError):
        if (tournament := saving.load(db, tournament_id)) and not tournament.ending:
            return tournament
    return None


def _progress(tournament: Tournament) -> object:
    return tournament.secret, tournament.began, [match.points for match in tournament.all_matches()]
