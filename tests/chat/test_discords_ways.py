"""Threads that Discord refuses, answers that must be deferred, and commands that it already knows."""

import pytest

from bot.chat import routes
from bot.chat.screens.layout import Screen
from bot.tables.model import RefusedError
from tests.harness.messages import labelled, text


async def new_table(room):
    player = room.add_player()
    return await player.press(await player.slash("play ranter"), "New table")


@pytest.fixture
async def busy(world):
    room = await world.room(1)
    await room.gather("ranter")
    return room


async def test_a_title_that_automod_refuses_loses_the_hosts_name(world, busy):
    world.fail("POST", "/channels/*/threads", 400, 200001)
    await new_table(busy)
    (thread,) = busy.threads
    assert thread.channel.name == "Ranter Go Round"
    assert labelled(thread.table, "Start")
    world.fail("POST", "/channels/*/threads", 400, 200001, times=None)
    assert "AutoMod refuses" in text(await new_table(busy))


async def test_with_too_many_threads_an_idle_one_is_used_again(world, busy):
    await new_table(busy)
    world.fail("POST", "/channels/*/threads", 400, 160006, times=None)
    assert "as many open threads as Discord allows" in text(await new_table(busy))
    (thread,) = busy.threads
    await thread.add_moderator().slash("stop")
    assert "Your table is ready" in text(await new_table(busy))
    assert labelled(thread.table, "Start")


@pytest.mark.parametrize(("is_public", "is_refused"), [(True, False), (False, False), (True, True)])
async def test_a_slow_answer_is_seen_by_those_it_is_meant_for(world, busy, monkeypatch, is_public, is_refused):
    async def work():
        if is_refused:
            raise RefusedError("The outcome")
        return Screen("The outcome")

    async def slow(context, reply):
        await reply.show(await reply.wait_for(work(), is_public=is_public), is_public=is_public)

    monkeypatch.setattr("bot.chat.delivery.reply.DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(routes, "BUTTONS", routes.BUTTONS.copy())
    routes.button("slow")(slow)
    busy.host.send_press(busy.table, "slow")
    await world.settle()
    (answer,) = [message for message in busy.messages if "The outcome" in text(message)]
    assert answer.is_ephemeral == (is_refused or not is_public)
    assert len(busy.messages) == 2


@pytest.mark.parametrize("field", ["default_member_permissions", "required", "min_value", "description_localizations"])
async def test_a_field_that_this_release_no_longer_declares_is_taken_off_the_commands(world, field):
    known = world.backend.find_command("stats", None)
    old = {"default_member_permissions": "0", "required": True, "min_value": 0}
    if field == "description_localizations":
        known[field]["pl"] = "Wyniki"
    else:
        (known if field == "default_member_permissions" else known["options"][0])[field] = old[field]
    await world.restart()
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 2
