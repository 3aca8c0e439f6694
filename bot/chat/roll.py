"""Reading a ranking without those who can no longer be on the server."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import TypeVar

from bot.chat.context import Context
from bot.store import absentees
from bot.store.database import StorageError
from bot.tables.model import Person
from bot.tables.venue import Place

T = TypeVar("T")
MOST_CALLS = 10


async def without_absent(
    context: Context,
    server_id: int,
    read: Callable[[Connection, Collection[int]], T],
    shown: Callable[[T], Iterable[Person | None]],
) -> T:
    """`read` is told whom to leave out. Discord is asked after everyone `shown`, and after those who move up."""
    database, asked, gone = context.database, set[int](), set[int]()
    found = await database.read(read, gone)
    for _ in range(MOST_CALLS):
        unasked = {person.id for person in shown(found) if person} - asked
        asked |= unasked
        if not (absent := await context.membership.absent(Place(server_id, channel_id=0), unasked)):
            break
        gone |= absent
        found = await database.read(read, gone)
    if gone != await database.read(absentees.among, server_id, asked):
        with suppress(StorageError):  # the next look notes it
            await database.write(absentees.note, server_id, asked, gone)
    return found
