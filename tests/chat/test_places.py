"""A place where the bot cannot play says so at /play, with the cure."""

import pytest

from tests.harness.messages import labelled, text
from tests.harness.room import Room

VOICE = 2


async def refusal(room):
    answer = await room.host.slash("play ranter")
    assert answer.is_ephemeral
    assert room.world.query("SELECT id FROM tables") == []
    return text(answer)


@pytest.mark.parametrize("name", ["Send Messages", "Embed Links", "Attach Files"])
async def test_a_missing_permission_is_named(world, name):
    room = await world.room(1)
    await room.deny(**{name.lower().replace(" ", "_"): True})
    assert name in await refusal(room)


async def test_a_private_thread_that_the_bot_has_not_joined(world):
    thread = await world.thread(await world.room(1), 1, private=True, has_bot=False)
    assert "Mention it here to add it" in await refusal(thread)
    world.backend.add_thread_member(thread.channel.id, world.backend.bot_user.id)
    assert labelled(await thread.host.slash("play ranter"), "Start")


async def test_a_locked_thread(world):
    thread = await world.thread(await world.room(1), 1)
    await thread.set_thread(locked=True)
    assert "locked" in await refusal(thread)


async def test_a_voice_channels_chat_needs_connect(world):
    room = Room(world, world.backend.create_channel(world.guild().id, "voice", type=VOICE))
    room.players = [room.add_player()]
    await room.deny(connect=True)
    assert "Connect" in await refusal(room)
    await room.deny()
    assert labelled(await room.host.slash("play ranter"), "Start")


async def test_a_server_with_the_commands_but_not_the_bot_gets_the_invite_link(world):
    room = await world.room(1)
    world.backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
    await world.settle()
    assert f"client_id={world.backend.application_id}&scope=bot" in await refusal(room)
