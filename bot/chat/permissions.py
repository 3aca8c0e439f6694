"""What the bot needs in a channel, and what a person may see and do."""

import discord

from bot.chat.delivery.api import Fault
from bot.tables.model import RefusedError
from bot.tables.venue import Place
from rules.text import listed, tr, trc

# Translators: the names that Discord's own settings give these permissions.
_NAMES = {
    "view_channel": trc("permission", "View Channel"),
    "send_messages": trc("permission", "Send Messages"),
    "send_messages_in_threads": trc("permission", "Send Messages in Threads"),
    "embed_links": trc("permission", "Embed Links"),
    "attach_files": trc("permission", "Attach Files"),
    "create_public_threads": trc("permission", "Create Public Threads"),
    "connect": trc("permission", "Connect"),
}
_EVERYWHERE = ("view_channel", "embed_links", "attach_files")
FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
# A game can do without the last, by which a post that Discord never confirmed is found instead of doubled.
_INVITED_WITH = (*_EVERYWHERE, "send_messages", *FOR_THREADS, "read_message_history")
NEEDED = discord.Permissions(**dict.fromkeys(_INVITED_WITH, True)).value


AUTOMOD = tr(
    "Discord refused Parlour's message here, probably through this server's AutoMod. A moderator can see which rule "
    "did it. A group DM has no such rules."
)


def install_link(application_id: int) -> str:
    """To a person's own account."""
    query = f"client_id={application_id}&scope=applications.commands"
    return f"https://discord.com/oauth2/authorize?{query}&integration_type=1"


def is_installable(client: discord.Client) -> bool:
    """Whether the application's owner lets people add it to their own accounts."""
    return bool(client.application and client.application.user_integration_config)


def invite_link(application_id: int) -> str:
    query = f"client_id={application_id}&scope=bot+applications.commands&permissions={NEEDED}"
    return f"https://discord.com/oauth2/authorize?{query}&integration_type=0"


def missing(granted: discord.Permissions, place: Place, *also: str) -> list[str]:
    needed = (*_EVERYWHERE, "send_messages_in_threads" if place.parent_id else "send_messages", *also)
    return (
        []
        if granted.administrator
        else [name for flag, name in _NAMES.items() if flag in needed and not getattr(granted, flag)]
    )


def require(granted: discord.Permissions, place: Place, *also: str) -> None:
    if lacking := missing(granted, place, *also):
        raise RefusedError(
            tr("Parlour lacks a permission here: **{names}**. A server admin can grant it.", names=listed(lacking))
        )


def obstacle(client: discord.Client, place: Place, fault: Fault | None) -> str:
    """What keeps the bot from writing in a channel."""
    if fault in ("thread_locked", "post_anew"):
        return tr("The thread is locked or archived.")
    if place.is_outside and fault == "malformed":
        return AUTOMOD
    if fault != "forbidden" or place.is_outside:
        return tr("Parlour had trouble reaching Discord.")
    channel = client.get_channel(place.parent_id or place.channel_id)
    known = isinstance(channel, discord.abc.GuildChannel) and channel.guild.me
    names = missing(channel.permissions_for(channel.guild.me), place) if known else []  # type: ignore[union-attr]
    likeliest = [_NAMES["view_channel"], _NAMES["send_messages"]]
    return tr("Parlour needs these permissions in the channel: {names}.", names=listed(names or likeliest))


def is_moderator(interaction: discord.Interaction) -> bool:
    """Of the channel that they are in. It gives no power beyond that channel."""
    return interaction.permissions.manage_messages or interaction.permissions.administrator


def across_server(interaction: discord.Interaction) -> discord.Permissions:
    """What their roles allow, which no channel's overwrite adds to. The owner and administrators may do everything."""
    member, guild = interaction.user, interaction.guild
    if isinstance(member, discord.Member) and guild and guild.get_role(guild.id):
        return member.guild_permissions
    # The server's roles are not known, just after a login or where the bot is no member. No overwrite grants this one.
    return discord.Permissions.all() if interaction.permissions.administrator else discord.Permissions.none()


def visible_channels(interaction: discord.Interaction) -> list[int]:
    member, guild = interaction.user, interaction.guild
    if guild is None or not isinstance(member, discord.Member):
        return []
    return [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]


def may_post(client: discord.Client, channel_id: int) -> bool:
    """In the channel itself. A forum takes only threads."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel):
        return False
    return channel.permissions_for(channel.guild.me).send_messages
