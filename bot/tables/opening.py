"""Laying a new table: which rules it gets, who is seated at once, and the limits on opening one."""

import json
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection

from bot.store import games, servers, tables
from bot.tables.model import TIMERS, HouseRules, Person, Place, RefusedError, Seat, Table
from rules import options, snapshot
from rules.game import LEVELS, AnyGame
from rules.registry import GAMES

LOBBIES_A_PERSON = 5
TABLES_A_SERVER = 200
QUEUE_SECONDS = 30 * 60


class ChannelBusyError(RefusedError):
    def __init__(self, table: Table) -> None:
        super().__init__(f"This channel already has a table of {table.game.title}.")
        self.table = table


class ChannelNotAllowedError(RefusedError):
    def __init__(self, allowed: tuple[int, ...]) -> None:
        super().__init__("This server's settings don't allow games in this channel.")
        self.allowed = allowed


@dataclass(frozen=True)
class Request:
    table_id: int
    place: Place
    host: Person


def new_table(db: Connection, request: Request, now: float, game: AnyGame, chosen: HouseRules) -> Table:
    remembered = _house_rules(tables.remembered_rules(db, request.place.channel_id, game.key))
    return _lay(db, request, now, game, chosen.over(remembered), computers=0, invited=())


def rematch(db: Connection, request: Request, now: float, game_id: int) -> Table:
    past = games.find(db, game_id)
    if past is None or past.row.server_id != request.place.server_id:
        raise RefusedError("That game is no longer stored. Start a new one with /play.")
    invited = tuple(result.user_id for result in past.results if result.user_id not in (None, request.host.id))
    return _lay(db, request, now, GAMES[past.row.game], _house_rules(past.row.rules), past.row.computers, invited)


def check_limits(table: Table, live: Collection[Table]) -> None:
    if sum(other.host == table.host and other.is_lobby for other in live) >= LOBBIES_A_PERSON:
        raise RefusedError(f"You are hosting {LOBBIES_A_PERSON} open lobbies, the limit. Start or leave one first.")
    if sum(other.place.server_id == table.place.server_id for other in live) >= TABLES_A_SERVER:
        raise RefusedError(f"This server has {TABLES_A_SERVER} live tables, the limit. Try again when one has ended.")


def _house_rules(text: str) -> HouseRules:
    return snapshot.load(HouseRules, json.loads(text))


def _lay(
    db: Connection,
    request: Request,
    now: float,
    game: AnyGame,
    house: HouseRules,
    computers: int,
    invited: tuple[int | None, ...],
) -> Table:
    place, host, settings = request.place, request.host, servers.settings(db, request.place.server_id)
    if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
        raise ChannelNotAllowedError(settings.channels)
    if game.key in settings.games_off:
        raise RefusedError(f"{game.title} is turned off in this server's settings.")
    _check_rules(game, house)
    queued = [snapshot.load(Person, p) for p in json.loads(tables.waiting(db, place.channel_id, now - QUEUE_SECONDS))]
    people = [host, *(person for person in queued if person.id != host.id)][: game.seats[-1]]
    guests = tuple(filter(None, invited))
    # Computers give way to everyone who is expected.
    computers = min(computers, game.seats[-1] - len({*guests, *(person.id for person in people)}))
    return Table(
        id=request.table_id,
        place=place,
        game_key=game.key,
        rules_version=game.version,
        house=house,
        server_rules=HouseRules(timer=settings.timer, level=settings.level),
        host=host.id,
        seats=(*map(Seat, people), *(Seat() for _ in range(computers))),
        seed=secrets.token_hex(32),
        opened=now,
        touched=now,
        invited=guests,
    )


def _check_rules(game: AnyGame, house: HouseRules) -> None:
    if house.timer and house.timer not in TIMERS:
        raise RefusedError(f"timer takes 0 for none, or {TIMERS[0]} to {TIMERS[-1]} seconds, not {house.timer}.")
    if house.level and house.level not in LEVELS:
        raise RefusedError(f"level takes {', '.join(LEVELS)}.")
    try:
        options.complete(game.options, house.options)
    except options.OptionError as error:
        raise RefusedError(f"{error}.") from None
