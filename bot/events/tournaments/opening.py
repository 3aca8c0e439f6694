"""Laying a new tournament, next week's, and each of their tables."""

import hmac
import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count
from random import Random
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from bot.events.tournaments import entries
from bot.events.tournaments.model import KIND, MIXED, SEATS, Match, Obstacle, Tournament, derived_id
from bot.events.tournaments.terms import TERMS
from bot.store import servers
from bot.tables import opening
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER, HouseRules, Origin, RefusedError, Table
from bot.tables.venue import Place, Venue
from rules.registry import GAMES
from rules.text import tr


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What `/tournament open` was given."""

    game_key: str
    length: int | None
    timer: int | None
    starts: float | None
    zone: str | None
    is_weekly: bool
    seats: int | None
    is_league: bool


def new_tournament(db: Connection, request: opening.Request, now: float, chosen: Choices) -> Tournament:
    game_key = chosen.game_key
    if chosen.seats and (game := GAMES.get(game_key)) and chosen.seats not in game.seats:
        sizes = "–".join(map(str, sorted({max(game.seats[0], SEATS[0]), game.seats[-1]})))
        raise RefusedError(tr("For {game}, `seats` takes {sizes}.", game=game.title, sizes=sizes))
    settings = opening.require_allowed(db, request.place, GAMES.get(game_key))
    opening.require_welcome(db, request.place.server_id, request.host.id)
    keys = [key for key in GAMES if key not in settings.games_off and game_key in (key, MIXED)]
    if not keys:
        raise RefusedError(tr("Every game is turned off in this server's settings."))
    house = HouseRules(timer=chosen.timer).over(HouseRules(timer=settings.timer, level=settings.level))
    opening.check_rules(GAMES[keys[0]], house)
    seconds, cap = DEFAULT_TIMER if house.timer is None else house.timer, settings.timer_cap
    tournament = Tournament(
        id=request.table_id,
        place=request.place,
        organiser=request.host.id,
        games=tuple(Random(request.table_id).sample(keys, len(keys))),
        options={key: GAMES[key].short for key in keys},
        timer=min(seconds or cap, cap) if cap else seconds,
        level=house.level or DEFAULT_LEVEL,
        length=chosen.length,
        starts=None,
        is_weekly=chosen.is_weekly,
        secret=secrets.token_hex(32),
        opened=now,
        seats=chosen.seats,
        is_league=chosen.is_league,
        has_purses=settings.has_purses,
        zone=chosen.zone,
    )
    return entries.move(tournament, now, chosen.starts) if chosen.starts else tournament


def next_week(past: Tournament, now: float) -> Tournament | None:
    if not past.is_held_again:
        return None
    first_held = past.first_held or past.starts or past.began or past.opened
    local = datetime.fromtimestamp(first_held, ZoneInfo(past.zone or "UTC"))
    # One that was begun early has still used up its week. Weeks are added by the wall clock.
    times = ((week, (local + timedelta(weeks=week)).timestamp()) for week in count(past.week + 1))
    week, starts = next((week, time) for week, time in times if time >= now)
    played = past.last_round % len(past.games)
    return Tournament(
        id=derived_id(past.id),
        place=past.place,
        organiser=past.organiser,
        games=past.games[played:] + past.games[:played],
        options=past.options,
        timer=past.timer,
        level=past.level,
        length=past.length,
        starts=starts,
        is_weekly=True,
        secret=secrets.token_hex(32),
        opened=now,
        seats=past.seats,
        is_league=past.is_league,
        has_purses=past.has_purses,
        zone=past.zone,
        first_held=first_held,
        week=week,
    )


def review(tournament: Tournament, now: float, settings: servers.ServerSettings) -> Tournament:
    """Notes what the server's settings, which may have changed since the sign-up opened, now mean for it."""
    obstacle: Obstacle | None = None
    if settings.channels and tournament.place.channel_id not in settings.channels:
        obstacle = "channel_off"
    elif set(tournament.games) <= set(settings.games_off):
        obstacle = "game_off"
    reviewed = replace(tournament, obstacle=obstacle, has_purses=settings.has_purses)
    return tournament if reviewed == tournament else reviewed


def begin(tournament: Tournament, now: float, settings: servers.ServerSettings, press_id: int | None) -> Tournament:
    """With the games that are still on. With none, it is called off if this is its time, and a press is refused."""
    if tournament.began is None:
        tournament = review(tournament, now, settings)
        if tournament.obstacle and press_id:
            raise RefusedError(obstacle_text(tournament))
        if tournament.obstacle:
            return entries.close(tournament, now, "called_off")
        tournament = replace(tournament, games=tuple(key for key in tournament.games if key not in settings.games_off))
    return entries.begin(tournament, now, press_id)


def obstacle_text(tournament: Tournament) -> str:
    if tournament.obstacle == "channel_off":
        return tr("This server's settings no longer allow games in this channel.")
    if tournament.game_key == MIXED:
        return tr("Every game of this tournament is turned off in this server's settings.")
    return tr("{game} is turned off in this server's settings.", game=tournament.game(1).title)


def table_seed(secret: str, round_number: int, table_number: int) -> str:
    """It is shown when its game ends, and tells nothing of any other."""
    return hmac.new(secret.encode(), f"{round_number}-{table_number}".encode(), "sha256").hexdigest()


def table_for(db: Connection, tournament: Tournament, match: Match, place: Place, now: float) -> Table | None:
    """Of the latest round. None if everyone who was to sit at it has since been removed or shut out."""
    entrants = [None if number is None else tournament.entrants[number] for number in match.seats]
    people = [entrant.person if entrant and entrant.is_ranked else None for entrant in entrants]
    if not any(people):
        return None
    round_number, table_number = len(tournament.rounds), tournament.matches.index(match) + 1
    game = tournament.game(round_number)
    table = opening.arranged(
        db,
        match.table_id,
        Venue.at(place),
        now,
        game,
        HouseRules(tournament.options[game.key], tournament.timer, tournament.level),
        people,
        table_seed(tournament.secret, round_number, table_number),
        f"{tournament.public_input}-{round_number}-{table_number}",
        terms=TERMS,
        origin=Origin(KIND, str(tournament.id)),
    )
    # Nobody's rating moves for a game that a computer played in their absence from first card to last.
    return replace(table, seats=tuple(replace(seat, is_promised=seat.is_human) for seat in table.seats))
