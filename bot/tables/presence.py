"""Coming and going: leaving, returning, queueing, and ending a table early."""

from dataclasses import replace

from bot.tables import lobby
from bot.tables.model import Ending, Forfeit, Person, Reason, RefusedError, Table, Vote
from rules.text import tr

MOST_QUEUED = 20
VOTE_SECONDS = 5 * 60  # or the length of a turn, if that is more


def require_seat(table: Table, user_id: int) -> int:
    if (index := table.seat_of(user_id)) is None:
        if table.is_lobby:
            raise RefusedError(lobby.NOT_SEATED)
        raise RefusedError(tr("You don't have a seat at this table."))
    return index


def leave(table: Table, now: float, user_id: int) -> Table:
    if table.is_lobby:
        return lobby.leave(table, now, user_id)
    if table.seat_of(user_id) is None and is_queued(table, user_id):
        return _unqueue(table, user_id)
    index = require_seat(table, user_id)
    if not table.terms.can_be_left:
        raise RefusedError(table.terms.words.refusal)
    if table.seats[index].presence in ("left", "removed"):
        raise RefusedError(tr("You have already left. A computer is playing your cards."))
    return unseat(table, index, "left")


def remove(table: Table, now: float, user_id: int) -> Table:
    """Against their will, and for good."""
    if user_id in table.guests.removed:
        return table
    if not mentions(table, user_id):
        raise RefusedError(tr("That person is not at this table."))
    if (index := table.seat_of(user_id)) is None:
        table = _unqueue(table, user_id)
    else:
        table = lobby.vacate(table, now, index) if table.is_lobby else unseat(table, index, "removed")
    return table.with_guests(removed=(*table.guests.removed, user_id))


def unseat(table: Table, index: int, reason: Reason) -> Table:
    """Someone who is already knocked out keeps the place that the cards gave them."""
    forfeits = table.forfeits
    if table.is_in(index) and all(forfeit.seat != index for forfeit in forfeits):
        forfeits = (*forfeits, Forfeit(index, reason))
    presets = tuple(preset for preset in table.presets if preset.seat != index)
    picks = tuple(pick for pick in table.picks if pick.seat != index)
    table = table.with_seat(index, presence="left" if reason == "left" else "removed")
    return replace(table, forfeits=forfeits, presets=presets, picks=picks)


def come_back(table: Table, now: float, user_id: int) -> Table:
    index = require_seat(table, user_id)
    if table.seats[index].presence == "here":
        raise RefusedError(tr("You are already in your seat."))
    if table.seats[index].presence == "removed":
        raise RefusedError(tr("You were removed from this game, so you can't come back to it."))
    # Returning just to see the result does not undo walking out on cards that were then lost.
    forfeits = tuple(forfeit for forfeit in table.forfeits if forfeit.seat != index or not table.is_in(index))
    return replace(table.with_seat(index, presence="here", timeouts=0), forfeits=forfeits)


def note_locale(table: Table, now: float, user_id: int, locale: str) -> Table:
    index = require_seat(table, user_id)
    person = table.seats[index].person
    return table.with_seat(index, person=replace(person, locale=locale)) if person else table


def settle(table: Table) -> Table:
    """After any change: carry a vote that now has enough, close a table that nobody is at, and keep a host."""
    if table.ending:
        return table
    if table.votes:
        votes, needed = stop_votes(table)
        if votes >= needed:
            return replace(table, ending="stopped")
    if attending := table.attending:
        return table if table.host in attending else replace(table, host=attending[0])
    return table if _is_owed_a_result(table) else replace(table, ending="deserted")


def _is_owed_a_result(table: Table) -> bool:
    """By its terms, or to someone who stayed until they were knocked out. Then the computers finish the game."""
    forfeited = {forfeit.seat for forfeit in table.forfeits}
    is_anyone_out = any(seat.person and not table.is_in(i) and i not in forfeited for i, seat in enumerate(table.seats))
    return table.is_playing and (table.terms.is_played_out or is_anyone_out)


def is_queued(table: Table, user_id: int) -> bool:
    return any(person.id == user_id for person in table.guests.queue)


def queue(table: Table, now: float, person: Person) -> Table:
    if not table.terms.has_next_game:
        raise RefusedError(tr("No game follows this one, so there is no queue."))
    if table.seat_of(person.id) is not None:
        raise RefusedError(tr("You have a seat in this game. Rematch will invite you to the next."))
    if person.id in table.guests.removed:
        raise RefusedError(tr("You were removed from this table's queue. You can join the next lobby."))
    if is_queued(table, person.id):
        raise RefusedError(tr("You are already queued for the next game. Press Leave to drop out."))
    if len(table.guests.queue) >= MOST_QUEUED:
        raise RefusedError(tr("The queue for the next game is full."))
    return table.with_guests(queue=(*table.guests.queue, person))


def still_waiting(table: Table) -> tuple[Person, ...]:
    """Who is owed a seat in the channel's next lobby, now that this table has ended."""
    unplayed = [seat.person for seat in table.seats if seat.person and seat.is_promised and table.state is None]
    return (*unplayed, *table.guests.queue)


def voters(table: Table) -> list[int]:
    """Those who are present and still in the game."""
    return [seat.person.id for i, seat in enumerate(table.seats) if seat.person and seat.is_attended and table.is_in(i)]


def stop_votes(table: Table) -> tuple[int, int]:
    """How many want to stop, and how many it takes."""
    eligible = voters(table)
    return len([vote for vote in table.votes if vote.user_id in eligible]), len(eligible) // 2 + 1


def stop(table: Table, now: float, user_id: int, is_moderator: bool) -> Table:
    """A vote, or the end. A moderator with something to lose has only a vote: see `concede`."""
    _require_stoppable(table)
    has_stake = is_at_stake(table, user_id)
    if table.is_solo and has_stake:
        return concede(table, now, user_id)
    if (is_moderator and not has_stake) or (table.is_lobby and user_id == table.host):
        own = (Vote(user_id, now),) if table.is_playing and user_id in voters(table) else ()
        return replace(table, ending="stopped", votes=(*table.votes, *own))  # it costs them any chips staked
    if user_id not in voters(table):
        if is_moderator:
            return table
        raise RefusedError(tr("Only the people still in the game, or someone with Manage Messages, can stop it."))
    others = (vote for vote in table.votes if vote.user_id != user_id)
    return replace(table, votes=(*others, Vote(user_id, now + max(VOTE_SECONDS, table.timer))))


def is_at_stake(table: Table, user_id: int) -> bool:
    """Whether stopping the game could spare them a loss. One that was started by mistake can be called off freely."""
    if not table.is_playing or (index := table.seat_of(user_id)) is None or index in dict(table.forfeits):
        return False
    return bool(table.seats[index].own_turns) or table.cards.number > 1 or table.terms.stopping != "unscored"


def concede(table: Table, now: float, user_id: int) -> Table:
    """Stops the game on one player's word, which must be no cheaper than losing it, even once they are knocked out."""
    _require_stoppable(table)
    if is_at_stake(table, user_id):
        index = require_seat(table, user_id)
        table = replace(table.with_seat(index, presence="left"), forfeits=(*table.forfeits, Forfeit(index, "left")))
    return replace(table, ending="stopped")


def _require_stoppable(table: Table) -> None:
    if table.terms.stopping == "never":
        raise RefusedError(table.terms.words.refusal)


def close(table: Table, now: float, ending: Ending) -> Table:
    return replace(table, ending=ending)


def give_up_channel(table: Table, now: float) -> Table:
    return replace(table, venue=table.venue.without_channel())


def mentions(table: Table, user_id: int) -> bool:
    named = (person.id for person in (*table.people, *table.guests.queue, *table.guests.invited))
    return user_id in (*named, *table.guests.removed, *(vote.user_id for vote in table.votes), table.host)


def erase(table: Table, now: float, user_id: int) -> Table:
    """Remove every trace of someone. A seat in play is forfeited, and stays in the game without a name."""
    if (index := table.seat_of(user_id)) is not None:
        if table.state is None:
            table = lobby.vacate(table, now, index)
        else:
            table = (table if table.ending else unseat(table, index, "left")).with_seat(
                index, person=None, is_erased=True
            )
    removed = tuple(other for other in table.guests.removed if other != user_id)
    return replace(
        table,
        host=0 if table.host == user_id else table.host,
        guests=replace(table.guests.without(user_id), removed=removed),
        votes=tuple(vote for vote in table.votes if vote.user_id != user_id),
    )


def _unqueue(table: Table, user_id: int) -> Table:
    return replace(table, guests=table.guests.without(user_id))


def has_place(table: Table, user_id: int) -> bool:
    return table.seat_of(user_id) is not None or is_queued(table, user_id)
