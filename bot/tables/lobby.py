"""Changes to a table before its game starts. Each returns the changed table or raises `RefusedError`."""

from collections.abc import Collection
from dataclasses import replace

from bot.tables.model import HouseRules, Person, RefusedError, Seat, Table, Turn

LONE_PLAYER_SEATS = 4
HOST_ALONE_STARTS_SECONDS = 5 * 60


def join(table: Table, now: float, person: Person) -> Table:
    _require_lobby(table)
    if table.seat_of(person.id) is not None:
        raise RefusedError("You already have a seat at this table.")
    if person.id in table.removed:
        raise RefusedError("The host removed you from this lobby. You can join the next one.")
    _require_room(table)
    return replace(table, seats=(*table.seats, Seat(person)), touched=now)


def add_computer(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id, "add a computer")
    _require_room(table)
    return replace(table, seats=(*table.seats, Seat()), touched=now)


def remove_computer(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id, "remove a computer")
    computers = [index for index, seat in enumerate(table.seats) if not seat.person]
    if not computers:
        raise RefusedError("There is no computer at this table.")
    return _without_seat(table, now, computers[-1])


def remove_person(table: Table, now: float, user_id: int, removed_id: int) -> Table:
    _require_host(table, user_id, "remove someone")
    if (index := table.seat_of(removed_id)) is None or removed_id == user_id:
        raise RefusedError("That person has already left the lobby.")
    return replace(_without_seat(table, now, index), removed=(*table.removed, removed_id))


def leave(table: Table, now: float, user_id: int) -> Table:
    _require_lobby(table)
    table = _without_seat(table, now, _require_seat(table, user_id))
    if not table.people:
        return replace(table, ending="deserted")
    return replace(table, host=table.people[0].id) if table.host == user_id else table


def choose_side(table: Table, now: float, person: Person, side: int) -> Table:
    _require_lobby(table)
    if table.seat_of(person.id) is None:
        table = join(table, now, person)
    index = _require_seat(table, person.id)
    if not 0 <= side < table.game.sides:
        raise RefusedError("This game has no such side.")
    rivals = sum(seat.side == side for other, seat in enumerate(table.seats) if other != index)
    if rivals >= table.game.seats[-1] // table.game.sides:
        raise RefusedError(f"Side {side + 1} is full: its players have all chosen it.")
    return replace(table.with_seat(index, side=side), touched=now)


def reset_rules(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id, "change the rules")
    return replace(table, house=HouseRules(), touched=now)


def start(table: Table, now: float, user_id: int, public_input: str, newcomers: Collection[int]) -> Table:
    _require_lobby(table)
    # A host who has wandered off must not keep the others waiting.
    if now - table.opened < HOST_ALONE_STARTS_SECONDS:
        _require_host(table, user_id, "start the game in the lobby's first five minutes")
    _require_seat(table, user_id)
    seats = tuple(
        replace(seat, is_new=bool(seat.person and seat.person.id in newcomers)) if seat else Seat()
        for seat in seating(table)
    )
    table = replace(table, seats=seats, public_input=public_input, invited=(), removed=(), stop_votes=())
    state = table.game.play.start(len(seats), table.options, table.shuffler)
    return replace(table, state=state, touched=now, turn=Turn(began=now))


def seating(table: Table) -> list[Seat | None]:
    """The seats as Start would lay them, with None where it would add a computer."""
    game = table.game
    fewest = LONE_PLAYER_SEATS if len(table.seats) == 1 else 0
    size = min(max(len(table.seats), game.seats[0], fewest), game.seats[-1])
    places: list[Seat | None] = [None] * size
    for seat in sorted(table.seats, key=lambda seat: seat.side is None):
        free = (index for index, taken in enumerate(places) if not taken and seat.side in (None, game.side_of(index)))
        places[next(free)] = seat
    return places


def _without_seat(table: Table, now: float, index: int) -> Table:
    return replace(table, seats=table.seats[:index] + table.seats[index + 1 :], touched=now)


def _require_lobby(table: Table) -> None:
    if not table.is_lobby:
        raise RefusedError("This game has already started. The table has a button to queue for the next one.")


def _require_host(table: Table, user_id: int, deed: str) -> None:
    _require_lobby(table)
    if user_id != table.host:
        raise RefusedError(f"Only the host can {deed}.")


def _require_seat(table: Table, user_id: int) -> int:
    if (index := table.seat_of(user_id)) is None:
        raise RefusedError("You don't have a seat at this table. Press Join to take one.")
    return index


def _require_room(table: Table) -> None:
    if len(table.seats) >= (most := table.game.seats[-1]):
        cure = " The host can remove a computer to make room." if len(table.people) < most else ""
        raise RefusedError(f"This table is full: {table.game.title} seats {most}.{cure}")
