"""After a long outage a table's people have gone, so nothing that they agreed to for that hour binds them now."""

from dataclasses import replace

from bot.tables import presence
from bot.tables.model import Guests, Table

LONG_SECONDS = 30 * 60  # or the length of a turn, if that is more
PATIENCE_SECONDS = 86400  # for each move of a paused game
TOGETHER_SECONDS = 5 * 60  # between moves that show their players to be at the table at the same time


def is_long(table: Table, seconds: float) -> bool:
    return seconds > max(LONG_SECONDS, table.timer)


def interrupt(table: Table) -> Table:
    """Drops a game's queue and votes, and pauses its clock. A turn of a day or more falls at every hour anyway."""
    table = replace(table.with_guests(queue=()), votes=())
    if 0 < table.timer < PATIENCE_SECONDS:
        return replace(table, yet_to_return=_players(table))
    return table


def note_return(table: Table, now: float, index: int) -> Table:
    """Someone moves. The clock runs again once all have, close enough together that the first have not gone again."""
    if not table.is_paused:
        return table
    is_together = now - table.touched <= TOGETHER_SECONDS
    others = (other for other in _players(table) if other != index)
    missing = tuple(other for other in others if other in table.yet_to_return or not is_together)
    return replace(table, yet_to_return=missing, turn=replace(table.turn, began=now))


def close(table: Table) -> Table:
    """Through nobody's fault, and with no seat promised in the channel's next lobby."""
    seats = tuple(seat for seat in table.seats if table.state or not seat.is_promised)
    return replace(table, ending="interrupted", seats=seats, guests=Guests())


def _players(table: Table) -> tuple[int, ...]:
    voters = presence.voters(table)
    return tuple(index for index, seat in enumerate(table.seats) if seat.person and seat.person.id in voters)
