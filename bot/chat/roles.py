"""A server's roles: who organises its evenings, and what the bot itself may do across it."""

import discord

from bot.chat import permissions
from bot.tables.model import RefusedError
from bot.tables.venue import Place
from rules.text import tr


def is_organiser(interaction: discord.Interaction, role_id: int | None) -> bool:
    """By the role that the server names, while it exists; otherwise by Manage Events or Manage Server."""
    member, guild = interaction.user, interaction.guild
    if role_id and guild and isinstance(member, discord.Member) and (role := guild.get_role(role_id)):
        return role in member.roles
    granted = permissions.across_server(interaction)
    return granted.manage_events or granted.manage_guild


def require_giver(interaction: discord.Interaction, role_id: int) -> None:
    """Or someone could have the bot hand them a role that they may not take themselves."""
    member, guild = interaction.user, interaction.guild
    role = guild.get_role(role_id) if guild else None
    if role is None or role.managed or role.is_default():
        raise RefusedError(tr("Discord lets nobody give that role. Pick another."))
    is_above = member.id == role.guild.owner_id or (isinstance(member, discord.Member) and member.top_role > role)
    if not (is_above and permissions.across_server(interaction).manage_roles):
        raise RefusedError(tr("To name that role, you need **Manage Roles** and a role above it."))


def can_give(client: discord.Client, server_id: int, role_id: int) -> bool:
    guild = client.get_guild(server_id)
    role = guild.get_role(role_id) if guild else None
    return bool(role and role.guild.me.guild_permissions.manage_roles and role.is_assignable())


def can_schedule(client: discord.Client, place: Place) -> bool:
    """A scheduled event is shown to the whole server, so a private channel gets none."""
    channel = client.get_channel(place.channel_id)
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    granted = channel.guild.me.guild_permissions
    is_private = channel.overwrites_for(channel.guild.default_role).view_channel is False
    return (granted.create_events or granted.manage_events) and not is_private
