"""Laying a new table: which rules it gets, who is seated at once, and who may play where."""

import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.store import codec, games, names, servers, standings, tables
from bot.tables import lobby
from bot.tables.model import TIMERS, Guests, HouseRules, Origin, Person, RefusedError, Seat, ServerRules, Table
from bot.tables.terms import Terms
from bot.tables.venue import Place, Venue
from rules import options
from rules.game import LEVELS, AnyGame
from rules.registry import GAMES
from rules.text import joined, layout, tr

LOBBIES_A_PERSON = 5
TABLES_A_SERVER = 200
QUEUE_SECONDS = 30 * 60


class ChannelBusyError(RefusedError):
    def __init__(self, table: Table) -> None:
        super().__init__(tr("This channel already has a table of {game}.", game=table.game.title))
        self.table = table


@dataclass(frozen=True)
class Request:
    """Someone's wish for a table. Its id is that of their command or press."""

    table_id: int
    place: Place
    host: Person


def new_table(db: Connection, request: Request, now: float, game: AnyGame, chosen: HouseRules) -> Table:
    """A lobby, or in a DM a game already dealt."""
    remembered = _house_rules(game, tables.remembered_rules(db, request.place.channel_id, game.key))
    carried = tuple(name for name in remembered.names if name not in chosen.names)
    return _lay(db, request, now, game, chosen.over(remembered), carried, computers=0, invited=())


def rematch(db: Connection, request: Request, now: float, game_id: int) -> Table:
    past = games.find(db, game_id)
    if past is None or past.row.server_id != request.place.server_id or past.row.game not in GAMES:
        raise RefusedError(tr("That game is no longer stored. Start a new one with `/play`."))
    game, played = GAMES[past.row.game], [result.user_id for result in past.results if result.user_id]
    known = names.find(db, past.row.server_id, played)
    invited = tuple(Person(user_id, known[user_id]) for user_id in played if user_id != request.host.id)
    house = _house_rules(game, past.row.rules)
    return _lay(db, request, now, game, house, tuple(house.names), past.row.computers, invited)


def arranged(
    db: Connection,
    table_id: int,
    venue: Venue,
    now: float,
    game: AnyGame,
    house: HouseRules,
    people: Sequence[Person | None],
    seed: str,
    public_input: str,
    *,
    terms: Terms,
    origin: Origin | None,
) -> Table:
    """A game that the bot starts by itself. None is a computer's seat."""
    host, seats = next(filter(None, people)).id, tuple(map(Seat, people))
    settings = servers.settings(db, venue.place.server_id)
    table = Table(
        id=table_id,
        venue=venue,
        terms=terms,
        origin=origin,
        game_key=game.key,
        rules_version=game.version,
        house=house,
        server_rules=ServerRules(
            timer_cap=settings.timer_cap if venue.is_public else None, has_purses=settings.has_purses
        ),
        host=host,
        seats=seats,
        seed=seed,
        opened=now,
        touched=now,
    )
    return lobby.deal(table, now, public_input, newcomers(db, table))


def newcomers(db: Connection, table: Table) -> set[int]:
    return standings.newcomers(db, [person.id for person in table.people], table.game_key)


def require_allowed(db: Connection, place: Place, game: AnyGame | None) -> servers.ServerSettings:
    """The server's settings, if they allow games in the channel, and this one."""
    settings = servers.settings(db, place.server_id)
    if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
        allowed = joined(" ", (layout("<#{}>", channel) for channel in settings.channels))
        raise RefusedError(tr("This server doesn't allow games in this channel. Try {channels}.", channels=allowed))
    if game and game.key in settings.games_off:
        raise RefusedError(tr("{game} is turned off in this server's settings.", game=game.title))
    return settings


def require_welcome(db: Connection, server_id: int, user_id: int) -> None:
    if servers.is_barred(db, server_id, user_id):
        raise RefusedError(tr("A moderator has barred you from games on this server."))


def barred_among(db: Connection, server_id: int, user_ids: Collection[int]) -> set[int]:
    return {user_id for user_id in user_ids if servers.is_barred(db, server_id, user_id)}


def check_limits(table: Table, live: Collection[Table]) -> None:
    """Only lobbies are limited: a game that opens already dealt is in a DM, or has an event's own limits."""
    if not table.is_lobby:
        return
    if len([other for other in live if other.host == table.host and other.is_lobby]) >= LOBBIES_A_PERSON:
        text = tr(
            "You are hosting the most open lobbies allowed, {number}. Start or leave one.", number=LOBBIES_A_PERSON
        )
        raise RefusedError(text)
    if len([other for other in live if other.venue.is_on_server(table.place.server_id)]) >= TABLES_A_SERVER:
        text = tr("This server has the most live tables allowed, {number}. Try again later.", number=TABLES_A_SERVER)
        raise RefusedError(text)


def check_rules(game: AnyGame, house: HouseRules) -> None:
    if house.timer and house.timer not in TIMERS:
        text = tr("`timer` takes 0 for none, or {least} to {most} seconds.", least=TIMERS[0], most=TIMERS[-1])
        raise RefusedError(text)
    if house.level and house.level not in LEVELS:
        raise RefusedError(tr("`level` takes `easy`, `normal` or `hard`."))
    try:
        options.complete(game.options, house.options)
    except options.OptionError as error:
        raise RefusedError(error.args[0]) from None


def _house_rules(game: AnyGame, text: str) -> HouseRules:
    """Without any option that the game's present edition lacks."""
    house, offered = codec.decode(HouseRules, text), {option.name for option in game.options}
    return replace(house, options={name: value for name, value in house.options.items() if name in offered})


def _lay(
    db: Connection,
    request: Request,
    now: float,
    game: AnyGame,
    house: HouseRules,
    carried: tuple[str, ...],
    computers: int,
    invited: tuple[Person, ...],
) -> Table:
    place, host, most = request.place, request.host, game.seats[-1]
    settings = require_allowed(db, place, game)
    require_welcome(db, place.server_id, host.id)
    check_rules(game, house)
    waiting = [codec.convert(Person, p) for p in json.loads(tables.waiting(db, place.channel_id, now - QUEUE_SECONDS))]
    waiting = [p for p in waiting if p.id != host.id and not servers.is_barred(db, place.server_id, p.id)]
    invited = tuple(guest for guest in invited if not servers.is_barred(db, place.server_id, guest.id))
    seats = (Seat(host), *(Seat(person, is_promised=True) for person in waiting[: most - 1]))
    # Computers give way to everyone who is expected, and nobody is invited to a seat that is not there.
    invited = tuple(guest for guest in invited if all(p.id != guest.id for p in waiting))[: most - len(seats)]
    computers = min(computers, most - len(seats) - len(invited))
    table = Table(
        id=request.table_id,
        venue=Venue.at(place),
        game_key=game.key,
        rules_version=game.version,
        house=house,
        server_rules=ServerRules(settings.timer, settings.level, settings.timer_cap, settings.has_purses),
        carried=carried,
        host=host.id,
        seats=(*seats, *(Seat() for _ in range(computers))),
        seed=secrets.token_hex(32),
        opened=now,
        touched=now,
        guests=Guests(invited, queue=tuple(waiting[most - 1 :])),
    )
    return table if table.venue.is_public else lobby.start(table, now, host.id, str(table.id), newcomers(db, table))
