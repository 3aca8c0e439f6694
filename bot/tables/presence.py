"""Coming and going: leaving, returning, queueing, and ending a table early."""

from dataclasses import replace

from bot.tables import lobby
from bot.tables.model import Ending, Person, RefusedError, Seat, Table
from rules.state import put

NOT_SEATED = "You don't have a seat at this table."


def require_seat(table: Table, user_id: int) -> int:
    if (index := table.seat_of(user_id)) is None:
        raise RefusedError(f"{NOT_SEATED} Press {'Join' if table.is_lobby else 'Play next'} on it to take part.")
    return index


def leave(table: Table, now: float, user_id: int) -> Table:
    if table.is_lobby:
        return lobby.leave(table, now, user_id)
    if table.seat_of(user_id) is None and is_queued(table, user_id):
        return _unqueue(table, user_id)
    index = require_seat(table, user_id)
    if table.seats[index].presence == "left":
        raise RefusedError("You have already left. A computer is playing your cards.")
    return settle(table.with_seat(index, presence="left", forfeits=table.game.play.is_in(table.state, index)))


def come_back(table: Table, now: float, user_id: int) -> Table:
    index = require_seat(table, user_id)
    if table.seats[index].presence == "here":
        raise RefusedError("You are already in your seat.")
    # Returning just to see the result does not undo walking out on cards that were then lost.
    forfeits = table.seats[index].forfeits and not table.game.play.is_in(table.state, index)
    return table.with_seat(index, presence="here", timeouts=0, forfeits=forfeits)


def settle(table: Table) -> Table:
    """After someone has gone: close a table with nobody at it, or else see that the host is present."""
    attending = table.attending
    if not attending:
        return replace(table, ending="deserted")
    return table if table.host in attending else replace(table, host=attending[0])


def is_queued(table: Table, user_id: int) -> bool:
    return any(person.id == user_id for person in table.queue)


def queue(table: Table, now: float, person: Person) -> Table:
    if table.seat_of(person.id) is not None:
        raise RefusedError("You have a seat in this game. Rematch will invite you to the next.")
    if is_queued(table, person.id):
        raise RefusedError("You are already queued for the next game. Press Leave to drop out.")
    if len(table.queue) >= table.game.seats[-1] - 1:
        raise RefusedError("The queue for the next game is full.")
    return replace(table, queue=(*table.queue, person))


def stop_votes(table: Table) -> tuple[int, int]:
    """How many of the people at the table want to stop, and how many it takes."""
    attending = table.attending
    return sum(voter in attending for voter in table.stop_votes), len(attending) // 2 + 1


def stop(table: Table, now: float, user_id: int, is_moderator: bool) -> Table:
    if is_moderator or (table.is_lobby and user_id == table.host):
        return replace(table, ending="stopped")
    if user_id not in table.attending:
        raise RefusedError("Only the people at the table, or someone with Manage Messages, can stop it.")
    table = replace(table, stop_votes=tuple(dict.fromkeys((*table.stop_votes, user_id))))
    votes, needed = stop_votes(table)
    return replace(table, ending="stopped") if votes >= needed else table


def close(table: Table, now: float, ending: Ending) -> Table:
    return replace(table, ending=ending)


def mentions(table: Table, user_id: int) -> bool:
    lists = (table.invited, table.removed, table.stop_votes, (table.host,))
    return table.seat_of(user_id) is not None or is_queued(table, user_id) or any(user_id in ids for ids in lists)


def erase(table: Table, now: float, user_id: int) -> Table:
    """Remove every trace of someone. A seat in play becomes a computer's."""
    if (index := table.seat_of(user_id)) is not None:
        if table.is_lobby:
            table = lobby.leave(table, now, user_id)
        else:
            table = replace(table, seats=put(table.seats, index, Seat()))
            table = table if table.ending else settle(table)

    def others(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in ids if other != user_id)

    return replace(
        _unqueue(table, user_id),
        host=0 if table.host == user_id else table.host,
        invited=others(table.invited),
        removed=others(table.removed),
        stop_votes=others(table.stop_votes),
    )


def _unqueue(table: Table, user_id: int) -> Table:
    return replace(table, queue=tuple(person for person in table.queue if person.id != user_id))
