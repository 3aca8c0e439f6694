"""Whose permissions reach the whole server."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.harness.messages import labelled, text
from tests.harness.player import Player


async def grant_in_channel(room, **permissions):
    helper, allowed = room.add_player(), discord.Permissions(**permissions).value
    room.backend.set_overwrite(room.channel.id, Overwrite(target_id=helper.id, type=1, allow=allowed, deny=0))
    await room.world.settle()
    return helper


async def test_a_moderator_of_one_channel_has_power_only_there(world):
    room = await world.room(2)
    helper, (host, other) = await grant_in_channel(room, manage_messages=True), room.players
    result, game_id = await room.play("ranter"), room.table_id
    await room.add_moderator().slash("moderate bar", player=room.add_player())
    stored = [world.query(f"SELECT * FROM {table}") for table in ("bars", "ratings", "totals")]
    for deed in ("bar", "unbar", "reset"):
        assert "from a role" in text(await helper.slash(f"moderate {deed}", player=host))
    assert "from a role" in text(await helper.slash("moderate void"))
    assert "from a role" in text(await helper.press_anyway(result, f"void:{game_id}"))
    assert [world.query(f"SELECT * FROM {table}") for table in ("bars", "ratings", "totals")] == stored
    await room.gather("ranter")
    assert "removed" in text(await helper.slash("moderate remove", player=other))


async def test_an_overwrite_does_not_open_the_servers_settings(world):
    room = await world.room(1)
    helper = await grant_in_channel(room, manage_guild=True, manage_messages=True)
    world.backend.find_command("settings", room.guild.id)["default_member_permissions"] = None
    assert "takes the **Manage Server**" in text(await helper.slash("settings"))


@pytest.mark.parametrize("rank", ["owner", "administrator", "manage_messages"])
async def test_the_owner_and_roles_reach_the_whole_server(world, rank):
    room = await world.room(1)
    if rank == "owner":
        moderator = room.admit(world.backend.get_user(room.guild.owner_id))
    else:
        moderator = room.add_player(**{rank: True})
    await world.settle()
    await moderator.slash("moderate bar", player=room.host)
    assert not labelled(await room.host.slash("play ranter"), "Start")


async def test_no_bot_can_be_barred(world):
    room = await world.room(0)
    moderator = room.add_moderator()
    for bot in (Player(room, world.backend.bot_user), room.admit(world.backend.make_user("helper", bot=True))):
        assert "is a bot" in text(await moderator.slash("moderate bar", player=bot))
    assert world.query("SELECT * FROM bars") == []
