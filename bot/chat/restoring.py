"""Putting right what a backup brings back: games that have gone further since, and people who have been erased."""

import logging
from sqlite3 import Connection

from bot.chat.context import Context
from bot.chat.erasing import erase
from bot.store import erasures
from bot.tables import restoring

log = logging.getLogger(__name__)


async def close_overtaken(context: Context) -> None:
    """Before anything is loaded. It closes nothing unless the database is a copy from earlier."""
    now = context.clock.now()

    def compare(db: Connection, later: Connection) -> None:
        origins = {table.origin for table in restoring.overtaken(db, later) if table.origin}
        for event in context.events:
            event.restored(db, later, {key for kind, key in origins if kind == event.kind}, now)
        restoring.close_overtaken(db, later, now, context.events.table_ended)

    await context.database.review(compare)


async def erase_again(context: Context) -> None:
    """After the login, since it rewrites messages, and before the first command."""
    database = context.database
    if not database.erased:
        return
    undone = await database.read(erasures.undone, database.erased)
    for user_id, when in undone.items():
        await erase(context, user_id, when)
    await database.write(erasures.adopt, database.erased)
    if undone:
        log.info("erasures applied again, because the database is from before them: %d", len(undone))
