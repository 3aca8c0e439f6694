"""What the bot needs in a channel, and which channels a person may see."""

import discord

from bot.chat.delivery.api import DiscordError, Fault
from bot.tables.model import Place

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True)).value


def missing(granted: discord.Permissions, place: Place) -> list[str]:
    unneeded = "send_messages" if place.parent_id else "send_messages_in_threads"
    lacking = [flag for flag in _NAMES if flag != unneeded and not getattr(granted, flag)]
    return [] if granted.administrator else [_NAMES[flag] for flag in lacking]


def obstacle(client: discord.Client, place: Place, error: DiscordError) -> str:
    """What keeps the bot from writing in a channel, to follow "stopped by"."""
    if error.fault in (Fault.THREAD_LOCKED, Fault.POST_ANEW):
        return "the thread being locked or archived"
    if error.fault is not Fault.FORBIDDEN:
        return "trouble reaching Discord"
    channel = client.get_channel(place.parent_id or place.channel_id)
    known = isinstance(channel, discord.abc.GuildChannel) and channel.guild.me
    names = missing(channel.permissions_for(channel.guild.me), place) if known else []  # type: ignore[union-attr]
    likeliest = "View Channel" if error.code == 50001 else "Send Messages, Embed Links or Attach Files"
    return f"Parlour lacking a permission in the channel: {', '.join(names) or likeliest}"


def visible_channels(interaction: discord.Interaction) -> list[int]:
    member, guild = interaction.user, interaction.guild
    if guild is None or not isinstance(member, discord.Member):
        return []
    return [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]
