"""What the tests of the real process share."""

import asyncio
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import aiohttp

from tests.harness.messages import card_buttons
from tests.harness.waiting import until

PARLOUR = (sys.executable, "-m", "bot")
PATIENCE = 40  # seconds; generous, for a busy machine


def environment(**settings):
    ours = ("PARLOUR_", "DISCORD_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | settings


async def parlour(folder, *arguments, **settings):
    """Runs a command to its end."""
    process = await asyncio.create_subprocess_exec(
        *PARLOUR, *arguments, cwd=folder, env=environment(**settings),
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
    )  # fmt: skip
    try:
        out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    return subprocess.CompletedProcess(arguments, process.returncode, out.decode(), err.decode())


async def beside(bot, *arguments, **settings):
    """Runs a command in the bot's folder, with its settings."""
    return await parlour(bot.folder, *arguments, **bot.wire.environment | bot.settings | settings)


def hurry(bot, **seconds):
    """From its next start; see hurried.py."""
    waits = (f"{name}={value}" for name, value in seconds.items())
    bot.command = (sys.executable, str(Path(__file__).with_name("hurried.py")), *waits)


async def eventually(probe):
    return await until(probe, "what the test waits for did not happen", PATIENCE)


async def logged(bot, words):
    await eventually(lambda: words in bot.log.read_text())


def query(path, sql):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchall()


async def adding_game(world):
    """Starts the bot and a game in which each press takes one card from a hand."""
    room = await world.room(4)
    await world.bot.start()
    await room.start("twenty-nine", deals=1, passing=True, timer=0)
    await eventually(lambda: all(player.hand for player in room.players))
    return room


async def held_by(player):
    return card_buttons(await player.slash("hand"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def monitor(bot):
    """Turns on the bot's metrics port, and returns a way to read its pages."""
    port = bot.settings["PARLOUR_METRICS_PORT"] = str(free_port())

    async def get(path):
        async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    return get


def helpers_of(bot):
    """The other live processes in the bot's process group: their command lines, by id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, _, group = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            if state != "Z" and int(group) == bot.process.pid != int(folder.name):
                found[int(folder.name)] = (folder / "cmdline").read_text()
        except OSError:
            continue
    return found


def workers_of(bot, *, is_thinking=True):
    """Those that think have the lowest priority, and the one that draws does not."""
    workers = [pid for pid, line in helpers_of(bot).items() if "spawn_main" in line]
    return [pid for pid in workers if (os.getpriority(os.PRIO_PROCESS, pid) == 19) == is_thinking]
