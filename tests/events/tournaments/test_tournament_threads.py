"""Every table has a thread of its own, for as few requests as Discord can be asked for."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.chat.delivery.api import Api, DiscordError
from tests.events.tournaments.evening import Evening
from tests.harness.messages import deadline_in, text

# SimCord wants these for archiving, which Discord allows to whoever made the thread.
MANAGING = discord.Permissions(manage_channels=True, manage_threads=True).value


@pytest.fixture
def throttle(world, monkeypatch):
    """Answers 429 to the making of threads for so many seconds, as SimCord cannot."""
    as_bot = Api.as_bot

    def start(seconds):
        until = world.now + seconds

        async def limited(api, method, path, *arguments, **ids):
            if method == "POST" and path.endswith("/threads") and world.now < until:
                raise DiscordError("throttled", "HTTP 429", wait=min(until - world.now, 240))
            return await as_bot(api, method, path, *arguments, **ids)

        monkeypatch.setattr(Api, "as_bot", limited)

    return start


def table_sizes(evening):
    return [len(evening.seated_in(thread)) for thread in evening.threads]


def archived(evening):
    return [thread.channel.thread_metadata.archived for thread in evening.threads]


async def test_a_429_during_the_sign_up_delays_nothing(world, throttle):
    throttle(240)
    evening = await Evening.signed_up(world, 8, starts="in 2h")
    await world.wait(241)
    assert len(evening.threads) == 2


async def test_a_round_waits_out_a_429_of_four_minutes_and_says_when_it_begins(world, throttle):
    throttle(240)
    evening = await Evening.begun(world, 8)
    assert deadline_in(evening.live) == pytest.approx(world.now + 240, abs=2)
    await world.restart()
    await world.wait(241)
    assert table_sizes(evening) == [4, 4]


async def test_a_round_does_not_wait_for_ever(world, throttle):
    throttle(86400)
    evening = await Evening.begun(world, 4)
    await world.wait(601)
    assert evening.is_in_round(1)


async def test_threads_are_archived_at_the_end_and_serve_the_next_evening(world):
    evening = await Evening.signed_up(world, 8, rounds=1, weekly=True)
    world.backend.set_overwrite(evening.room.channel.id, Overwrite(world.backend.bot_user.id, 1, MANAGING, 0))
    await evening.host.press_on_table("Begin")
    await evening.play_out()
    await world.wait(5)
    assert archived(evening) == [True, True]
    await world.restart()
    await evening.enter_all()
    await evening.host.press_on_table("Begin")
    assert table_sizes(evening) == [4, 4]
    assert archived(evening) == [False, False]


async def test_a_title_that_automod_refuses_gives_way_to_a_plain_one_which_is_found_again(world):
    world.fail("POST", "/channels/*/threads", 400, 200001)
    evening = await Evening.signed_up(world, 4)
    await world.restart()
    await evening.host.press_on_table("Begin")
    assert [thread.channel.name for thread in evening.threads] == ["#1"]
    assert table_sizes(evening) == [4]


async def test_where_no_archived_thread_may_be_reopened_it_plays_in_the_channel(world):
    evening = await Evening.signed_up(world, 4, rounds=1)
    await evening.threads[0].set_thread(archived=True)
    world.fail("PATCH", f"/channels/{evening.threads[0].channel.id}", 400, 160006, times=None)
    world.fail("POST", "/channels/*/threads", 400, 160006, times=None)
    await evening.host.press_on_table("Begin")
    assert f"<#{evening.room.channel.id}>" in text(evening.live)
    assert await evening.play_out()
