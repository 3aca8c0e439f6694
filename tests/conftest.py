import logging
import os
import random
from contextlib import AsyncExitStack
from functools import cache

import pytest

from bot import locales
from bot.runtime.settings import Settings
from tests.harness.simulated import simulated
from tests.harness.world import upload_faces

_read_catalogue = cache(locales.read)


def undrawn(subject):
    """Drawing is a third of a test's time. tests/art and the tests marked `draws` look at the real thing."""
    return repr(subject).encode()


@pytest.fixture
async def open_world(tmp_path, monkeypatch, caplog, request):
    """Starts the bot. Its deals are the same on every run, unless DEALS names others."""
    seeds = random.Random(request.node.name + os.environ.get("DEALS", ""))
    monkeypatch.setattr("secrets.token_hex", lambda size: seeds.randbytes(size).hex())
    monkeypatch.setattr("secrets.randbits", seeds.getrandbits)
    monkeypatch.setattr("bot.locales.read", _read_catalogue)
    if not request.node.get_closest_marker("draws"):
        monkeypatch.setattr("bot.art.pictures.draw", undrawn)
    async with AsyncExitStack() as stack:

        async def start(prepare=upload_faces, **settings):
            chosen = Settings(database=tmp_path / "parlour.db", **{"pace": 0} | settings)
            return await stack.enter_async_context(simulated(chosen, prepare))

        yield start
    if not request.node.get_closest_marker("logs_errors"):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def world(open_world):
    return await open_world()
