import pytest
from simcord import ResponseMessage

from bot.demo.guests import GUESTS, Guest
from bot.demo.simulation import Simulation
from bot.demo.world import World, live_buttons
from bot.runtime.settings import Settings


@pytest.fixture
async def world(tmp_path):
    async with Simulation.running(Settings(database=tmp_path / "demo.db", pace=0)) as simulation:
        yield World(simulation.env)


async def seat(world):
    guests = [Guest(world, name, pause=2) for name in GUESTS[:2]]
    await world.env.settle()
    return guests


async def wait(world, guests, seconds):
    for guest in guests:
        guest.look()
    await world.env.advance_time(seconds)
    for guest in guests:
        await guest.act()


def public_buttons(world, prefix):
    messages = world.messages(world.find({}))
    return [(ResponseMessage(world.env, each), found) for each in messages for found in live_buttons(each, prefix)]


async def test_guests_pause_and_then_enter_once_where_they_may(world):
    guests, backend, presses = await seat(world), world.env.backend, []
    backend.subscribers.append(lambda event, payload: event == "INTERACTION_CREATE" and presses.append(payload))
    for custom_id, disabled in (("enter:1", False), ("enter:2", True), ("withdraw:1", False)):
        button = {"type": 2, "style": 1, "label": "Enter", "custom_id": custom_id, "disabled": disabled}
        backend.create_message(
            world.channel.id, backend.bot_user.id, "", components=[{"type": 1, "components": [button]}]
        )

    await wait(world, guests, 0.5)
    assert not presses
    for _ in range(3):
        await wait(world, guests, 3)
    pressed = [(press["member"]["user"]["username"], press["data"]["custom_id"]) for press in presses]
    assert pressed == [(name, "enter:1") for name in GUESTS[:2]]


async def test_guests_play_a_game_through_from_their_own_hands(world):
    host, other = guests = await seat(world)
    await host.member.slash(world.channel, "play ranter", lives=1, timer=0)
    for guest, prefix in ((other, "join:"), (host, "start:")):
        [(lobby, custom_id)] = public_buttons(world, prefix)
        await guest.member.click(lobby, custom_id=custom_id)
    for _ in range(100):
        await wait(world, guests, 3)
        if public_buttons(world, "rematch:"):
            break
    assert public_buttons(world, "rematch:")
