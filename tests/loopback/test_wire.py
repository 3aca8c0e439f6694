"""The loopback Discord refuses what the real one does, seen by a bare HTTP client."""

import asyncio
import json

import aiohttp
import pytest

from tests.harness.loopback import Bot, LoopbackWorld
from tests.loopback.api import COMPONENTS_V2
from tests.loopback.wire import TOKEN, Wire

HELLO = {"content": "hello"}
PICTURE = {"flags": COMPONENTS_V2, "components": [{"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]}]}
IDENTIFY = {"op": 2, "d": {"intents": 1}}


@pytest.fixture
async def world(tmp_path):
    async with Wire() as wire:
        yield LoopbackWorld(Bot(wire, tmp_path))


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield session


@pytest.fixture
def ask(world, session):
    async def ask(method, path, body=None, agent="DiscordBot (test, 1)", **options):
        """The reply, or the code of a refusal."""
        url = world.wire.environment["DISCORD_API_URL"] + path
        async with session.request(method, url, json=body, headers={"User-Agent": agent}, **options) as response:
            reply = await response.json(content_type=None)
            return reply if response.ok else reply["code"]

    return ask


def messages(room):
    return f"/channels/{room.channel.id}/messages"


def picture_id(message):
    return message["components"][0]["items"][0]["media"]["attachment_id"]


async def test_a_token_needs_a_user_agent_and_a_first_answer_before_a_follow_up(world, ask):
    room = await world.room(1)
    record = world.backend.new_interaction(2, room.channel.id, room.host.id, room.guild.id)
    follow_up = f"/webhooks/{world.backend.application_id}/{record.token}"
    assert await ask("POST", follow_up, HELLO) == 10015
    await ask("POST", f"/interactions/{record.id}/{record.token}/callback", {"type": 4, "data": HELLO})
    assert [await ask("POST", path, HELLO, agent="aiohttp") for path in (follow_up, messages(room))] == [40333] * 2
    await ask("POST", follow_up, HELLO)
    assert len(room.public) == 2


@pytest.mark.parametrize(("seconds", "posted"), [(120, 1), (0, 2)])
async def test_a_nonce_lapses(world, ask, seconds, posted):
    room, world.wire.api.nonce_seconds = await world.room(1), seconds
    for _ in range(2):
        await ask("POST", messages(room), HELLO | {"nonce": "1", "enforce_nonce": True})
    assert len(room.public) == posted


async def test_a_kept_picture_is_listed_by_id_and_filename(world, ask):
    room, form = await world.room(1), aiohttp.FormData()
    form.add_field("payload_json", json.dumps(PICTURE | {"attachments": [{"id": 0, "filename": "a.png"}]}))
    form.add_field("files[0]", b"picture", filename="a.png")
    posted = await ask("POST", messages(room), data=form)
    assert posted["attachments"] == []
    path, kept = f"{messages(room)}/{posted['id']}", {"id": picture_id(posted)}
    assert [await ask("PATCH", path, PICTURE | listing) for listing in ({}, {"attachments": [kept]})] == [50035] * 2
    edited = await ask("PATCH", path, PICTURE | {"attachments": [kept | {"filename": "a.png"}]})
    assert picture_id(edited) == picture_id(posted)


async def test_a_plain_message_becomes_components_only_with_null_content(world, ask):
    room, edit = await world.room(1), {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": "new"}]}
    path = f"{messages(room)}/{(await ask('POST', messages(room), HELLO))['id']}"
    assert await ask("PATCH", path, edit) == 50035
    assert (await ask("PATCH", path, edit | {"content": None}))["content"] == ""


async def test_posting_reopens_an_archived_thread_unless_it_is_locked(world, ask):
    thread = await world.thread(await world.room(1), 1)
    path = f"{messages(thread)}/{(await ask('POST', messages(thread), HELLO))['id']}"
    await thread.set_thread(archived=True, locked=True)
    assert await ask("PATCH", path, HELLO) == 50083
    assert await ask("POST", messages(thread), HELLO) == 160005
    await thread.set_thread(locked=False)
    await ask("POST", messages(thread), HELLO)
    assert (await ask("PATCH", path, {"content": "edited"}))["content"] == "edited"
    await thread.set_thread(locked=True)
    assert await ask("PATCH", path, HELLO) == 160005


async def test_a_private_thread_needs_membership(world, ask):
    thread = await world.thread(await world.room(1), 1, private=True, has_bot=False)
    assert await ask("POST", messages(thread), HELLO) == 50001


async def test_a_thread_is_private_by_default_and_a_public_one_needs_its_permission(world, ask):
    room, public = await world.room(1), {"name": "table", "type": 11}
    path = f"/channels/{room.channel.id}/threads"
    assert await ask("POST", path, {"name": "table"}) == 50013
    await ask("POST", path, public)
    (thread,) = room.threads
    assert await ask("POST", f"/channels/{thread.channel.id}/threads", public) == 50024
    await ask("POST", messages(thread), {"content": room.host.mention})
    assert room.host.id in thread.channel.thread_members
    assert (await ask("PATCH", f"/channels/{thread.channel.id}", {"archived": True}))["thread_metadata"]["archived"]
    await room.deny(create_public_threads=True)
    assert await ask("POST", path, public) == 50013


async def test_commands_keep_an_entry_point_and_give_translations_only_when_asked(world, ask):
    path = f"/applications/{world.backend.application_id}/commands"
    play = {"name": "play", "description": "Play", "name_localizations": {"de": "spielen"}}
    launch = world.wire.api.entry_point = {"id": "1", "name": "launch", "type": 4, "handler": 2}
    assert await ask("PUT", path, [play]) == 50240
    await ask("PUT", path, [play, launch])
    bare, translated = [await ask("GET", path + query) for query in ("", "?with_localizations=true")]
    assert [listed[0].get("name_localizations") for listed in (bare, translated)] == [None, {"de": "spielen"}]
    assert bare[1] == launch


async def test_logins_are_counted_and_can_be_refused_and_a_socket_can_fall_silent(world, session):
    wire = world.wire
    wire.invalid_sessions = 2
    async with session.ws_connect(wire.environment["DISCORD_GATEWAY_URL"]) as socket:
        heard = [await socket.receive_json()]
        for packet in (IDENTIFY, IDENTIFY, IDENTIFY, {"op": 1}):
            await socket.send_json(packet)
            heard.append(await socket.receive_json())
        assert [packet["op"] for packet in heard] == [10, 9, 9, 0, 11]
        assert wire.counts["login"] == 3
        assert wire.logins["remaining"] == 997
        wire.silence()
        await socket.send_json({"op": 1})
        world.guild()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(socket.receive(), 0.2)
