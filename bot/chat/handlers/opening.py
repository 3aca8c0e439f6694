"""Opening a table: by `/play`, by Rematch, or in a new thread."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import commands, permissions, places, routes
from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.reply import Reply
from bot.chat.handlers import timers
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, Style, button, link
from bot.store import games
from bot.tables import lobby, opening
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER, TIMERS, HouseRules, RefusedError, Table
from bot.tables.venue import NO_SERVER, Place, Venue
from rules import options
from rules.game import LEVELS, AnyGame
from rules.options import Option, Value
from rules.registry import GAMES
from rules.text import joined, tr

TIMER = Option("timer", DEFAULT_TIMER, timers.MEANING, span=range(TIMERS.stop))
LEVEL = Option("level", DEFAULT_LEVEL, tr("How well the computers play"), words=LEVELS)
_MOST_TYPED = 60  # characters of options that fit in a button's id


def _subcommands() -> list[Json]:
    def declared(rule: Option) -> Json:
        return timers.timer_option() if rule is TIMER else commands.rule_option(rule)

    return [
        commands.option(routes.SUBCOMMAND, key, game.wording.lesson.pitch, options=[*map(declared, _rules(game))])
        for key, game in GAMES.items()
    ]


def _rules(game: AnyGame) -> tuple[Option, ...]:
    return *game.options, TIMER, LEVEL


@routes.command("play", tr("Open a card table here"), _subcommands, in_dms=True)
async def play(context: Context, reply: Reply, game: str, /, **chosen: Value) -> None:
    await places.require_playable(context, reply)
    try:
        table = await _lay(context, reply, reply.place, game, chosen)
        await context.boards.open(await _vetted(context, reply, table), reply)
    except opening.ChannelBusyError as busy:
        await offer_new_table(reply, _directions(context, busy), game, chosen)


@routes.button("new:GAME:MOVE")
async def new_table(context: Context, reply: Reply, game: str, typed: str) -> None:
    places.require_threads(reply)
    try:
        pairs = (pair.partition("=") for pair in typed.split(",") if "=" in pair)
        chosen = {name: options.find(_rules(GAMES[game]), name).parse(value) for name, _, value in pairs}
    except options.OptionError as error:
        raise RefusedError(error.args[0]) from None
    # Laid for the channel, so that whatever would refuse it does so before there is a thread.
    table = await _lay(context, reply, reply.place, game, chosen)
    table = replace(table.with_guests(queue=()), seats=table.seats[:1])
    opening.check_limits(table, context.tables.live())
    name = tr("{game} with {name}", game=table.game.title, name=reply.person.names[0])
    thread = await reply.wait_for(places.thread_for_table(context, reply.place, name, table.game.title))
    await context.tables.open(replace(table, venue=Venue.at(thread)))
    await reply.say(tr("Your table is ready: {link}", link=link(thread)))


@routes.button("rematch:#")
async def rematch(context: Context, reply: Reply, game_id: int) -> None:
    past = await context.database.read(games.find, game_id)
    is_from_afar = bool(past and reply.server_id == NO_SERVER and past.row.server_id != NO_SERVER)
    if past and past.row.server_id == NO_SERVER and past.row.channel_id != reply.channel_id:
        raise RefusedError(tr("That can't be done from here. Type `/play` where the game was played."))
    if past and is_from_afar:
        place = await reply.wait_for(_place_of(context, reply, past.row))
    else:
        await places.require_playable(context, reply)
        place = reply.place
    for event in context.events:
        if past and past.row.server_id == place.server_id and await event.rematch(reply, place, past):
            return
    request = opening.Request(reply.interaction.id, place, reply.person)
    table = await context.database.read(opening.rematch, request, context.clock.now(), game_id)
    table = await _vetted(context, reply, table)
    try:
        if waiting := _slow_rematch(context, table):
            raise opening.ChannelBusyError(waiting)
        if not is_from_afar:
            await context.boards.open(table, reply)
            return
        await context.tables.open(table)
    except opening.ChannelBusyError as busy:
        if not (busy.table.is_lobby and busy.table.game_key == table.game_key):
            raise RefusedError(_directions(context, busy)) from None
        # Someone else pressed Rematch first.
        table = busy.table
        if table.seat_of(reply.user_id) is None or table.seats[table.seat_of(reply.user_id) or 0].is_promised:
            await context.tables.change(table.id, lobby.join, reply.person)
    await reply.say(tr("You have a seat in the lobby: {link}", link=link_to(context, table)))


async def offer_new_table(reply: Reply, text: str, game: str, chosen: dict[str, Value]) -> None:
    if reply.place.is_outside or not isinstance(reply.interaction.channel, discord.TextChannel):
        raise RefusedError(text)
    typed = ",".join(f"{name}={value}" for name, value in chosen.items())
    offer = button(tr("New table"), "new", game, typed if 0 < len(typed) <= _MOST_TYPED else "-", style=Style.GREEN)
    await reply.show(Screen(joined(" ", (text, tr("**New table** opens another in a thread."))), rows=[[offer]]))


async def absent_from(context: Context, reply: Reply, table: Table) -> set[int]:
    """Of those whom a lobby expects, who cannot be there. Short of requests, it trusts those who pressed Join."""
    place, expected = table.place, set(lobby.expected(table)) - {reply.user_id}
    if not (expected and table.is_lobby) or place.is_outside:
        return set()
    absent = await context.database.read(opening.barred_among, place.server_id, expected)
    if not context.membership.can_spare_requests:
        expected -= {seat.person.id for seat in table.seats if seat.person and not seat.is_promised}
    return absent | await context.membership.absent(place, expected - absent)


def link_to(context: Context, table: Table) -> str:
    board = context.boards.by_table.get(table.id)
    message = board.messages.get(("table", None)) if board else None
    return link(table.place, message.id if message else None)


def _slow_rematch(context: Context, table: Table) -> Table | None:
    """A lobby for the same game that already expects this one's host. Being slow, it does not keep others out."""
    for other in context.tables.live():
        is_alike = other.game_key == table.game_key and other.place.channel_id == table.place.channel_id
        if is_alike and other.is_lobby and other.is_slow and table.host in lobby.expected(other):
            return other
    return None


def _directions(context: Context, busy: opening.ChannelBusyError) -> str:
    if not busy.table.venue.is_public:
        return tr("You already have a game here. `/hand` shows it, and `/leave` ends it.")
    return joined(" ", (busy.text, tr("Go to it: {link}", link=link_to(context, busy.table))))


async def _vetted(context: Context, reply: Reply, table: Table) -> Table:
    return lobby.drop(table, context.clock.now(), await absent_from(context, reply, table))


async def _lay(context: Context, reply: Reply, place: Place, game: str, chosen: dict[str, Value]) -> Table:
    rules = {name: value for name, value in chosen.items() if name not in (TIMER.name, LEVEL.name)}
    timer, level = chosen.get(TIMER.name), chosen.get(LEVEL.name)
    house = HouseRules(rules, None if timer is None else int(timer), None if level is None else str(level))
    request = opening.Request(reply.interaction.id, place, reply.person)
    return await context.database.read(opening.new_table, request, context.clock.now(), GAMES[game], house)


async def _place_of(context: Context, reply: Reply, row: games.GameRow) -> Place:
    """Where a game was played, for a Rematch pressed in a DM, if the person and the bot may both still play there."""
    channel = context.client.get_channel(row.channel_id)
    if isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel):
        guild, parent_id = channel.guild, channel.parent_id if isinstance(channel, discord.Thread) else None
        locale = guild.preferred_locale.value
        place = Place(guild.id, channel.id, guild.name, channel.name, parent_id, row.seen_through is None, locale)
        permissions.require(channel.permissions_for(guild.me), place)
        with suppress(DiscordError):
            granted = channel.permissions_for(await context.membership.member(guild, reply.user_id))
            if granted.view_channel and granted.use_application_commands:
                return place
    where = link(Place(row.server_id, row.channel_id))
    raise RefusedError(tr("That can't be done from here. Press **Rematch** in the channel: {link}", link=where))
