"""Whether the bot can play in a place, and making threads to play in."""

from dataclasses import replace

import discord

from bot import locales
from bot.chat import permissions
from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.reply import Reply
from bot.chat.screens.parts import Json
from bot.tables.model import RefusedError
from bot.tables.venue import NO_SERVER, Place
from rules.text import tr

THREADS = "/channels/{channel_id}/threads"
_PUBLIC_THREAD = 11
_ARCHIVE_MINUTES = 1440
_NO_THREAD = {
    "too_many_threads": tr("This server has as many open threads as Discord allows. Close one, or `/play` in one."),
    "title_refused": tr("This server's AutoMod refuses the thread's title. Make one yourself, and `/play` there."),
}


async def require_playable(context: Context, reply: Reply) -> None:
    """An interaction can be answered in places where the bot could never post or edit."""
    client, channel, place = context.client, reply.interaction.channel, reply.place
    if reply.is_kept_private:
        raise RefusedError(
            tr(
                "This server shows Parlour's answers to you alone, so nobody could join. Play in a group DM, or ask an "
                "admin to allow **Use External Apps** or to add Parlour: {link}",
                link=permissions.invite_link(client.application_id or 0),
            )
        )
    if place.server_id == NO_SERVER:
        return
    if client.get_guild(place.server_id) is None:
        link = permissions.invite_link(client.application_id or 0)
        raise RefusedError(
            tr("This server has Parlour's commands, but not the bot. An admin can add it: {link}", link=link)
        )
    granted = reply.interaction.app_permissions
    besides = ["connect"] if isinstance(channel, discord.VoiceChannel | discord.StageChannel) else []
    permissions.require(granted, place, *besides)
    if isinstance(channel, discord.Thread) and not (granted.manage_threads or granted.administrator):
        if channel.locked:
            raise RefusedError(tr("The thread is locked or archived."))
        if place.is_private_thread and not await _has_joined(context, place):
            raise RefusedError(
                tr("Parlour has not joined this private thread. Mention it here to add it, then try again.")
            )


async def _has_joined(context: Context, place: Place) -> bool:
    path, me = "/channels/{channel_id}/thread-members/{user_id}", context.client.user
    try:
        await context.sender.call(Urgency.AWAITED_HAND, "GET", path, channel_id=place.channel_id, user_id=me and me.id)
    except DiscordError as error:
        return error.fault in PASSING
    return True


def require_threads(reply: Reply) -> None:
    """That threads can be made in the channel."""
    channel = reply.interaction.channel
    if reply.is_outside or not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise RefusedError(tr("Threads can't be made here. Use an ordinary text channel."))
    permissions.require(reply.interaction.app_permissions, reply.place, *permissions.FOR_THREADS)


def new_thread(name: str) -> Json:
    return {"name": name[:100], "type": _PUBLIC_THREAD, "auto_archive_duration": _ARCHIVE_MINUTES}


async def make_thread(context: Context, parent: Place, name: str, urgency: Urgency, plain_name: str = "") -> Place:
    """The names are already in the server's language. The plain one is for AutoMod. Raises `DiscordError`."""
    try:
        made = await context.sender.call(urgency, "POST", THREADS, new_thread(name), channel_id=parent.channel_id)
    except DiscordError as error:
        if error.fault != "title_refused" or plain_name in ("", name):
            raise
        return await make_thread(context, parent, plain_name, urgency)
    return replace(parent, channel_id=int(made["id"]), channel_name=made["name"], parent_id=parent.channel_id)


async def thread_for_table(context: Context, parent: Place, name: str, title: str) -> Place:
    """A new thread, or where Discord allows no more, an idle one with the game's title. Raises `RefusedError`."""
    language = context.languages.of_place(parent)
    name, title = locales.say(name, language), locales.say(title, language)
    try:
        return await make_thread(context, parent, name, Urgency.AWAITED_HAND, title)
    except DiscordError as error:
        fault = error.fault
    if fault in ("too_many_threads", "throttled") and (idle := _idle_thread(context, parent, title)):
        return idle
    raise RefusedError(
        _NO_THREAD.get(fault) or tr("Discord would not make a thread just now. Make one yourself, and `/play` there.")
    )


def _idle_thread(context: Context, parent: Place, title: str) -> Place | None:
    """One that the bot made in the channel for this game, and that holds no table."""
    guild, me = context.client.get_guild(parent.server_id), context.client.user
    for thread in guild.threads if guild else ():
        is_ours = thread.parent_id == parent.channel_id and me and thread.owner_id == me.id
        is_open = not (thread.locked or thread.is_private())
        if is_ours and is_open and title in thread.name and not context.tables.in_channel(thread.id):
            return replace(parent, channel_id=thread.id, channel_name=thread.name, parent_id=parent.channel_id)
    return None
