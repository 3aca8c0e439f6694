"""What moderators can do: `remove` in their channel, and the rest across the server. Each deed is announced."""

from collections.abc import Sequence
from sqlite3 import Connection

from bot.chat import commands, permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.history import UNSEEN, listing, players_of, visible_game
from bot.chat.handlers.scores import named, require_person
from bot.chat.screens.history import title_of, void_question, voiding_screen
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, countdown
from bot.chat.screens.voice import people_names
from bot.store import barred, standings
from bot.store.games import PastGame
from bot.tables import presence, scoring
from bot.tables.model import RefusedError, Table
from rules.text import series, tr

routes.group("moderate", tr("Tools for moderators"), permissions=routes.MANAGE_MESSAGES)


def _player() -> Sequence[Json]:
    return [commands.option(routes.USER, "player", tr("Which person"), required=True)]


@routes.command("moderate remove", tr("Remove someone from play in this channel"), _player)
async def remove(context: Context, reply: Reply, player: str) -> None:
    if not permissions.is_moderator(reply.interaction):
        raise RefusedError(tr("That needs the Manage Messages permission."))
    user_id, moderator, name = _parties(reply, player)
    here = [table for table in context.tables.live() if table.venue.is_in(reply.channel_id)]
    if any(user_id in table.guests.removed for table in here) and not any(_can_lose(table, user_id) for table in here):
        raise RefusedError(tr("{name} has already been removed from this table.", name=name))
    theirs, titles = [table for table in here if _can_lose(table, user_id)], []
    for table in theirs:
        await context.tables.change(table.id, presence.remove, user_id)
    # An ordinary table has nothing to do with a sign-up that shares its channel.
    if not theirs or any(table.origin for table in theirs):
        for event in context.events:
            titles += await event.expel(reply.server_id, reply.channel_id, user_id)
    if titles:
        news = tr(
            "{moderator} removed {name} from **{event}**, with any points. `/moderate unbar` lets them enter again.",
            moderator=moderator,
            name=name,
            event=series(titles),
        )
    elif theirs:
        news = tr("{moderator} removed {name} from play here.", moderator=moderator, name=name)
    else:
        raise RefusedError(tr("{name} is not playing in this channel.", name=name))
    await _announce(reply, news)


def _can_lose(table: Table, user_id: int) -> bool:
    """Whether they have a place there still."""
    return presence.has_place(table, user_id) and user_id not in table.guests.removed


@routes.command("moderate bar", tr("Keep someone from playing on this server"), _player)
async def bar(context: Context, reply: Reply, player: str) -> None:
    _require_server_moderator(reply)
    user_id, moderator, name = _parties(reply, player)
    require_person(reply, user_id)
    is_new = await context.database.write(barred.add, reply.server_id, user_id)
    # Even if they were barred already: the last attempt may have been cut short.
    for event in context.events:
        await event.expel(reply.server_id, None, user_id)
    await context.tables.expel(reply.server_id, user_id)
    if not is_new:
        raise RefusedError(tr("{name} is already barred.", name=name))
    await _announce(reply, tr("{moderator} barred {name} from games on this server.", moderator=moderator, name=name))


@routes.command("moderate unbar", tr("Let someone play on this server again"), _player)
async def unbar(context: Context, reply: Reply, player: str) -> None:
    _require_server_moderator(reply)
    user_id, moderator, name = _parties(reply, player)
    readmitted = [await event.readmit(reply.server_id, user_id) for event in context.events]
    if not await context.database.write(barred.lift, reply.server_id, user_id) and not any(readmitted):
        raise RefusedError(tr("{name} is not barred.", name=name))
    await context.events.server_changed(reply.server_id)
    await _announce(reply, tr("{moderator} let {name} play on this server again.", moderator=moderator, name=name))


@routes.command("moderate reset", tr("Start someone's ratings on this server afresh"), _player)
async def reset(context: Context, reply: Reply, player: str) -> None:
    _require_server_moderator(reply)
    user_id, moderator, name = _parties(reply, player)
    if not await context.database.write(standings.reset_person, reply.server_id, user_id):
        raise RefusedError(tr("{name} has no rating on this server.", name=name))
    await _announce(reply, tr("{moderator} reset the ratings of {name}.", moderator=moderator, name=name))


@routes.command("moderate void", tr("Take a finished game out of ratings and totals"))
@routes.button("voids:#")
async def list_voidable(context: Context, reply: Reply, page: int = 0) -> None:
    _require_server_moderator(reply)
    await reply.show(voiding_screen(await listing(context, reply, page)), in_place=reply.is_on_private_message)


@routes.button("voiding")
async def ask_to_void(context: Context, reply: Reply) -> None:
    past = await _voidable(context, reply, int(reply.values[0]))
    await reply.show(void_question(past, await context.database.read(players_of, [past])), in_place=True)


@routes.button("void:#")
async def void(context: Context, reply: Reply, game_id: int) -> None:
    past = await _voidable(context, reply, game_id)
    if not await context.database.write(_void, context, game_id):
        raise RefusedError(tr("That game is already void."))
    await context.events.server_changed(reply.server_id)
    news = tr(
        "{moderator} voided the game of {game} that ended {when}. Ratings and totals are put right.",
        moderator=people_names([reply.person])[reply.user_id],
        game=title_of(past),
        when=countdown(past.row.ended_at or 0),
    )
    await _announce(reply, news)


def _require_server_moderator(reply: Reply) -> None:
    """A server can offer the command to anyone, and a button outlives its presser's role."""
    if not permissions.across_server(reply.interaction).manage_messages:
        raise RefusedError(tr("That reaches the whole server, so it needs Manage Messages from a role, not a channel."))


def _parties(reply: Reply, player: str) -> tuple[int, str, str]:
    """The id of the person picked, the moderator's name, and that person's."""
    person = named(reply, int(player))
    names = people_names([reply.person, person])
    return person.id, names[reply.user_id], names[person.id]


async def _voidable(context: Context, reply: Reply, game_id: int) -> PastGame:
    _require_server_moderator(reply)
    past = await visible_game(context, reply, game_id)
    if past.row.server_id != reply.server_id or past.row.ending != "finished":
        raise RefusedError(UNSEEN)
    return past


async def _announce(reply: Reply, news: str) -> None:
    await reply.show(Screen(news), is_public=True)


def _void(db: Connection, context: Context, game_id: int) -> bool:
    """False if it was void already."""
    if not scoring.void(db, game_id):
        return False
    for event in context.events:
        event.game_voided(db, game_id)
    return True
