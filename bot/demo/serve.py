"""The demo: a simulated server, in the browser."""

import asyncio
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import simcord
from simcord.backend.cdn import CDN_BASE

from bot.art import faces
from bot.chat.screens.voice import emoji_name
from bot.demo.guests import GUESTS, Guest
from bot.demo.page import PlayablePage
from bot.demo.simulation import Simulation
from bot.demo.world import World
from bot.runtime.settings import Settings
from bot.store import people
from rules.cards import PACK
from rules.registry import GAMES

TICK_SECONDS = 0.2
_GAME_LIST = "\n".join(f"- `/play {game.key}` {game.title}" for game in GAMES.values())
WELCOME = f"""## Welcome to Parlour
Type one of these below and press Enter. Then press **Start** to play computers.
{_GAME_LIST}
- `/tournament open mixed` An evening with simulated guests
- `/help` Everything else

-# This is the real bot on a simulated Discord, and nothing is kept. To play both sides, open this page in a \
second tab and choose to be Guest."""


class PortTakenError(Exception):
    pass


async def serve(port: int, pace: float, *, open_browser: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        settings = Settings(database=Path(stack.enter_context(tempfile.TemporaryDirectory()), "demo.db"), pace=pace)
        simulation = await stack.enter_async_context(Simulation.running(settings, _prepare))
        world = World(simulation.env)
        guests = [Guest(world, name, pause=pace) for name in GUESTS]
        await _furnish(simulation, world)
        page = PlayablePage(world, _card_pictures(world.env), port)
        try:
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise (PortTakenError if port else error) from None
        print(f"The Parlour demo is at {page.url}\nPress Ctrl-C to end it.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        ends = (_keep_time(world.env, page, guests), stop.wait(), page.wait_closed())
        waits = [asyncio.create_task(end) for end in ends]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        if waits[0].done():
            waits[0].result()
        for wait in waits:
            wait.cancel()
        await asyncio.wait(waits)


def _prepare(env: simcord.Env) -> None:
    env.backend.advance_clock(_lag(env))
    env.backend.bot_user.name = "Parlour"
    for card in PACK:
        env.backend.create_application_emoji(emoji_name(card))


async def _furnish(simulation: Simulation, world: World) -> None:
    await world.env.settle()
    for person in world.people.values():  # so that a first game has its table and its hand on one screen
        await simulation.bot.context.database.write(people.choose_dms, person.id, False)
    world.env.backend.create_message(world.channel.id, world.env.backend.bot_user.id, WELCOME)


def _card_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    ids = {emoji.name: emoji.id for emoji in env.backend.application_emojis.values()}
    return {f"{CDN_BASE}/emojis/{ids[emoji_name(card)]}.png": (f"{card}.png", faces.emoji_png(card)) for card in PACK}


async def _keep_time(env: simcord.Env, page: PlayablePage, guests: Sequence[Guest]) -> None:
    """Keeps the virtual clock up with the real one, and shows everybody what the bot has done since the last tick."""
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with page.turn:
            await env.advance_time(_lag(env))
            for guest in guests:
                await guest.act()
            if env.http_requests:
                await page.refresh()
                for guest in guests:
                    guest.look()
            env.http_requests.clear()
            env.backend.transcript.clear()


def _lag(env: simcord.Env) -> float:
    return max(time.time() - env.now().timestamp(), 0)
