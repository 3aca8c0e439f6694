"""The demo: one channel of a simulated server, in the browser."""

import asyncio
import signal
import tempfile
import threading
import time
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.art import faces
from bot.chat.screens.voice import emoji_name
from bot.demo.page import fit_for_play
from bot.demo.simulation import Simulation
from bot.settings import Settings
from bot.store import people
from rules.cards import PACK
from rules.registry import GAMES

TICK_SECONDS = 0.2
COUNTDOWN_SECONDS = 5
WELCOME = f"""## Welcome to Parlour
Type `/play ranter` below, pick it from the list and click the send arrow. Then press **Start** to play computers.
Also: {" ".join(f"`/play {key}`" for key in list(GAMES)[1:])} `/help`
-# This is the real bot on a simulated Discord, and nothing is kept. To play both sides, open this page in a \
second tab and choose Guest under *Viewing as*."""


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
        preview, turn = await _furnish(simulation, port), asyncio.Lock()
        fit_for_play(preview, turn)
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise (PortTakenError if port else error) from None
        print(f"The Parlour demo is at {preview.url}\nPress Ctrl-C to end it.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        ends = (_keep_time(simulation, preview, turn), stop.wait(), preview.wait_closed())
        waits = [asyncio.create_task(end) for end in ends]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        if waits[0].done():
            waits[0].result()
        for wait in waits:
            wait.cancel()
        await asyncio.wait(waits)


def _prepare(env: simcord.Env) -> None:
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
    env.backend.bot_user.name = "Parlour"
    for card in PACK:
        env.backend.create_application_emoji(emoji_name(card))


async def _furnish(simulation: Simulation, port: int) -> Preview:
    env, bot = simulation.env, simulation.bot
    users = [env.create_user(name) for name in ("Player", "Guest")]
    server = env.create_guild("Parlour demo", owner=users[0])
    channel = server.create_text_channel("card-table")
    viewers = [server.add_member(user) for user in users]
    await env.settle()
    for user in users:  # the page shows one channel, so hands come there
        await bot.context.database.write(people.choose_dms, user.id, False)
    env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)
    pictures = {
        f"{CDN_BASE}/emojis/{emoji_id}.png": (f"{card}.png", faces.emoji_png(card))
        for card, emoji_id in bot.painter.emoji.ids.items()
    }
    return env.preview(channel, viewers=viewers, layout="channel", assets=pictures, port=port)


async def _keep_time(simulation: Simulation, preview: Preview, turn: asyncio.Lock) -> None:
    """Runs the virtual clock at the speed of the real one, and republishes the page when that changes something."""
    env = simulation.env
    ticked = published = time.perf_counter()
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with turn:
            now = time.perf_counter()
            await env.advance_time(min(now - ticked, 5))
            ticked = now
            has_countdown = any(table.is_playing and table.timer for table in simulation.bot.tables.live())
            if env.http_requests or (has_countdown and now - published > COUNTDOWN_SECONDS):
                await preview.refresh()
                published = now
            env.http_requests.clear()
            env.backend.transcript.clear()
