import logging
import os
import random
from contextlib import AsyncExitStack

import pytest

from bot.chat.screens.voice import emoji_name
from bot.demo.simulation import Simulation
from bot.settings import Settings
from rules.cards import PACK
from tests.chat.room import World


def upload_faces(env):
    for card in PACK:
        env.backend.create_application_emoji(emoji_name(card))


@pytest.fixture
async def open_world(tmp_path, monkeypatch, caplog, request):
    """Starts the bot. Its deals are the same on every run, unless DEALS names others."""
    seeds = random.Random(request.node.name + os.environ.get("DEALS", ""))
    monkeypatch.setattr("secrets.token_hex", lambda size: seeds.randbytes(size).hex())
    monkeypatch.setattr("secrets.randbits", seeds.getrandbits)
    async with AsyncExitStack() as stack:

        async def start(prepare=upload_faces, **settings):
            chosen = Settings(database=tmp_path / "parlour.db", **{"pace": 0} | settings)
            simulation = await stack.enter_async_context(Simulation.running(chosen, prepare))
            stack.callback(simulation.env.raise_errors)
            return World(simulation, chosen.database)

        yield start
    if not request.node.get_closest_marker("logs_errors"):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def world(open_world):
    return await open_world()
