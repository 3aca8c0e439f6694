"""Changes to a table before its game starts. Each returns the changed table or raises `RefusedError`."""

from collections.abc import Collection
from dataclasses import replace

from bot.tables.model import Guests, HouseRules, Person, RefusedError, Seat, Table, Turn
from rules.text import joined, tr

HOST_ALONE_STARTS_SECONDS = 5 * 60
REMOVED = tr("You were removed from this lobby. You can join the next one.")
NOT_SEATED = tr("You don't have a seat at this table. Press **Join** to take one.")


class TableFullError(RefusedError):
    pass


def join(table: Table, now: float, person: Person) -> Table:
    _require_lobby(table)
    if (index := table.seat_of(person.id)) is not None:
        if not table.seats[index].is_promised:
            raise RefusedError(tr("You already have a seat at this table."))
        return replace(table.with_seat(index, person=person, is_promised=False), touched=now)
    if person.id in table.guests.removed:
        raise RefusedError(REMOVED)
    _require_room(table)
    queue = table.guests.without(person.id).queue
    return replace(table.with_guests(queue=queue), seats=(*table.seats, Seat(person)), touched=now)


def add_computer(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    _require_room(table)
    return replace(table, seats=(*table.seats, Seat()), touched=now)


def remove_computer(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    computers = [index for index, seat in enumerate(table.seats) if not seat.person]
    if not computers:
        raise RefusedError(tr("There is no computer at this table."))
    return vacate(table, now, computers[-1])


def remove_person(table: Table, now: float, user_id: int, removed_id: int) -> Table:
    _require_host(table, user_id)
    if (index := table.seat_of(removed_id)) is None or removed_id == user_id:
        raise RefusedError(tr("That person has already left the lobby."))
    return vacate(table, now, index).with_guests(removed=(*table.guests.removed, removed_id))


def leave(table: Table, now: float, user_id: int) -> Table:
    _require_lobby(table)
    if (others := table.guests.without(user_id).queue) != table.guests.queue:
        return table.with_guests(queue=others)
    return vacate(table, now, _require_seat(table, user_id))


def choose_side(table: Table, now: float, person: Person, side: int) -> Table:
    _require_lobby(table)
    if table.seat_of(person.id) is None:
        table = join(table, now, person)
    index, sides = _require_seat(table, person.id), table.game.sides
    if not 0 <= side < sides:
        raise RefusedError(tr("This game has no such side."))
    rivals = [other for other, seat in enumerate(table.seats) if other != index and seat.side == side]
    if len(rivals) >= table.game.seats[-1] // sides:
        raise RefusedError(tr("Side {number} is full: its players have all chosen it.", number=side + 1))
    return replace(table.with_seat(index, side=side, is_promised=False), touched=now)


def reset_rules(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    return replace(table, house=HouseRules(), carried=(), touched=now)


def shorten(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    carried = tuple(name for name in table.carried if name not in table.game.short)
    return replace(table, house=HouseRules(table.game.short).over(table.house), carried=carried, touched=now)


def cap_timer(table: Table, now: float, cap: int | None) -> Table:
    """A lobby follows the server's limit, so that it shows the timer that its game will have."""
    if not table.is_lobby or cap == table.server_rules.timer_cap:
        return table
    return replace(table, server_rules=replace(table.server_rules, timer_cap=cap))


def expected(table: Table) -> list[int]:
    """Everyone who has a seat in the lobby, or may be given one."""
    return [person.id for person in (*table.people, *table.guests.queue, *table.guests.invited)]


def drop(table: Table, now: float, absent: Collection[int]) -> Table:
    """Frees the seats of those who cannot be there, for others who can."""
    if not table.is_lobby:
        return table
    for user_id in absent:
        table = replace(table, guests=table.guests.without(user_id))
    for user_id in absent:
        if (index := table.seat_of(user_id)) is not None:
            table = vacate(table, now, index)
    return table


def start(table: Table, now: float, user_id: int, public_input: str, newcomers: Collection[int]) -> Table:
    _require_lobby(table)
    # A host who has wandered off must not keep the others waiting.
    if now - table.opened < HOST_ALONE_STARTS_SECONDS and user_id != table.host:
        raise RefusedError(tr("Only the host can start the game in the lobby's first five minutes."))
    table = table.with_seat(_require_seat(table, user_id), is_promised=False)
    return deal(replace(table, seats=tuple(seat or Seat() for seat in seating(table))), now, public_input, newcomers)


def deal(table: Table, now: float, public_input: str, newcomers: Collection[int]) -> Table:
    """Starts the game with the seats just as they are."""
    seats = tuple(replace(seat, is_new=bool(seat.person and seat.person.id in newcomers)) for seat in table.seats)
    table = replace(table, seats=seats, public_input=public_input, guests=Guests(queue=table.guests.queue), votes=())
    state = table.game.play.start(len(seats), table.options, table.shuffler)
    return replace(table, state=state, touched=now, turn=Turn(began=now))


def seating(table: Table) -> list[Seat | None]:
    """The seats as Start would lay them, with None where it would add a computer."""
    game = table.game
    fewest = game.lone_seats if len(table.seats) == 1 else 0
    size = min(max(len(table.seats), game.seats[0], fewest), game.seats[-1])
    places: list[Seat | None] = [None] * size
    sides = game.sides_at(size)
    for seat in sorted(table.seats, key=lambda seat: not sides or seat.side is None):
        free = [index for index, taken in enumerate(places) if not taken]
        places[next((index for index in free if sides and index % sides == seat.side), free[0])] = seat
    return places


def vacate(table: Table, now: float, index: int) -> Table:
    """The seat goes to whoever has waited longest for one."""
    promised = tuple(Seat(person, is_promised=True) for person in table.guests.queue[:1])
    seats = table.seats[:index] + table.seats[index + 1 :] + promised
    return replace(table.with_guests(queue=table.guests.queue[1:]), seats=seats, touched=now)


def _require_lobby(table: Table) -> None:
    if not table.is_lobby:
        raise RefusedError(tr("This game has already started. The table has a button to queue for the next one."))


def _require_host(table: Table, user_id: int) -> None:
    _require_lobby(table)
    if user_id != table.host:
        raise RefusedError(tr("Only the host can do that."))


def _require_seat(table: Table, user_id: int) -> int:
    if (index := table.seat_of(user_id)) is None:
        raise RefusedError(NOT_SEATED)
    return index


def _require_room(table: Table) -> None:
    if len(table.seats) >= (most := table.game.seats[-1]):
        full = tr("This table is full: {game} seats {number}.", game=table.game.title, number=most)
        cure = tr("The host can remove a computer to make room.") if len(table.people) < most else ""
        raise TableFullError(joined(" ", (full, cure)))
