"""Daily deals in a database that has been restored. `later` is what is known of the database that it replaced."""

import logging
from sqlite3 import Connection

from bot.events.daily import days, store
from bot.events.daily.service import KIND, day_of
from bot.tables import restoring

log = logging.getLogger(__name__)


def close_overtaken(db: Connection, later: Connection, now: float) -> None:
    """A deal goes on if its seed is still secret, and it is known who has seen its cards."""
    for deal in store.still_open(db):
        theirs = store.find(later, deal.day)
        if theirs and theirs.seed == deal.seed and not theirs.is_closed:
            _carry_tries(db, later, deal.day)
        elif deal.day <= days.day_at(now) or (theirs and theirs.is_closed):
            store.close(db, deal.day)
            log.warning("the daily deal of %s is closed: it may have gone further", days.date_of(deal.day))


def _carry_tries(db: Connection, later: Connection, day: int) -> None:
    """So that nobody gets a second. One that went further without ending counts as unfinished."""
    ended = later.execute("SELECT user_id, server_id, merit, moves FROM daily_tries WHERE day = ?", (day,)).fetchall()
    begun = [
        (person.id, table.place.server_id, None, None)
        for table in restoring.overtaken(db, later)
        if table.origin and table.origin.kind == KIND and day_of(table) == day
        for person in table.people
    ]
    for user_id, server_id, merit, moves in (*ended, *begun):
        db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
        db.execute("INSERT OR IGNORE INTO daily_tries VALUES (?, ?, ?, ?, ?)", (user_id, day, server_id, merit, moves))
