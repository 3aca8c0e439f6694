"""A server's settings."""

from contextlib import suppress
from typing import Any

import discord

from bot.chat import permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.pages import picked
from bot.chat.handlers.preferences import set_language
from bot.chat.router import UNKNOWN
from bot.chat.screens import settings as screens
from bot.chat.screens.choices import AUTOMATIC, LANGUAGE_CHOICES
from bot.locales import LANGUAGES
from bot.store import servers, standings
from bot.tables import lobby
from bot.tables.model import RefusedError
from bot.tables.venue import Place
from rules.game import LEVELS
from rules.registry import GAMES
from rules.text import joined, listed, tr


@routes.command("settings", tr("Parlour's settings for this server"), permissions=routes.MANAGE_SERVER)
@routes.button("settings")
async def settings(context: Context, reply: Reply, news: str = "") -> None:
    require_manager(reply)
    news = joined("\n", (news, *(line for event in context.events for line in event.warnings(reply.server_id))))
    current = await context.database.read(servers.settings, reply.server_id)
    spoken = context.languages.of_place(reply.place)
    offered = None if spoken == context.languages.of_person(reply.person) else spoken
    pages = {event.kind: event.settings_page for event in context.events if event.settings_page}
    screen = screens.settings_screen(current, _posting_events(context), pages, news, offered)
    await reply.show(screen, in_place=reply.is_on_private_message)


@routes.button("setting:WORD")
async def change_setting(context: Context, reply: Reply, name: str) -> None:
    require_manager(reply)
    if name in _posting_events(context):
        channel_id = _writable(context, int(reply.values[0])) if reply.values else None
        await context.database.write(servers.set_event_channel, reply.server_id, name, channel_id)
        await settings(context, reply)
        return
    changed = await context.database.write(servers.change_settings, reply.server_id, **_change(reply, name))
    for table in context.tables.live():
        if table.is_lobby and table.venue.is_on_server(reply.server_id):
            with suppress(RefusedError):  # it has just closed
                await context.tables.change(table.id, lobby.cap_timer, changed.timer_cap)
    await context.events.server_changed(reply.server_id)
    if name == "language":
        await context.languages.load()
        context.background.spawn(context.repaint(), "changing language")
    await settings(context, reply)


@routes.button("speak:MOVE")
async def adopt_language(context: Context, reply: Reply, language: str) -> None:
    """Makes the language that the page offered the presser's own."""
    if language not in LANGUAGES:
        raise RefusedError(UNKNOWN)
    await set_language(context, reply.user_id, language)
    await settings(context, reply)


@routes.button("forget")
async def forget_house_rules(context: Context, reply: Reply) -> None:
    require_manager(reply)
    await context.database.write(servers.forget_house_rules, reply.server_id)
    await settings(context, reply, tr("Channels have forgotten the rules of their last games."))


@routes.button("wipe:WORD")
async def reset_leaderboards(context: Context, reply: Reply, step: str) -> None:
    require_manager(reply)
    if step == "ask":
        await reply.show(screens.reset_question(event.reset_warning for event in context.events), in_place=True)
        return
    if step == "yes":
        await context.database.write(standings.reset, reply.server_id, context.clock.now())
    await settings(context, reply, tr("The leaderboards are reset.") if step == "yes" else "")


def _posting_events(context: Context) -> dict[str, str]:
    return {event.kind: event.no_channel for event in context.events if event.no_channel}


def _change(reply: Reply, name: str) -> dict[str, Any]:
    match name:
        case "channels":
            return {"channels": tuple(map(int, reply.values))}
        case "games":
            return {"games_off": tuple(key for key in GAMES if key not in reply.values)}
        case "timer":
            return {"timer": _seconds(picked(reply, screens.TIMER_CHOICES))}
        case "level":
            return {"level": picked(reply, LEVELS)}
        case "cap":
            return {"timer_cap": _seconds(picked(reply, screens.CAP_CHOICES))}
        case "language":
            language = picked(reply, LANGUAGE_CHOICES)
            return {"language": None if language == AUTOMATIC else language}
    raise RefusedError(UNKNOWN)


def _seconds(choice: str) -> int | None:
    return None if choice == screens.DEFAULT else int(choice)


def _writable(context: Context, channel_id: int) -> int:
    channel = context.client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise RefusedError(UNKNOWN)
    granted = channel.permissions_for(channel.guild.me)
    if lacking := permissions.missing(granted, Place(channel.guild.id, channel_id)):
        raise RefusedError(tr("Parlour needs these permissions in the channel: {names}.", names=listed(lacking)))
    return channel_id


def require_manager(reply: Reply) -> None:
    # A server can open the command to anyone, so Discord's own check is not enough.
    if not permissions.across_server(reply.interaction).manage_guild:
        raise RefusedError(tr("Changing Parlour's settings takes the **Manage Server** permission."))
