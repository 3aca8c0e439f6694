import pytest

from bot.chat.screens.voice import emoji_name
from rules.cards import PACK
from tests.loopback import players
from tests.process.harness import PATIENCE


@pytest.fixture
async def world(monkeypatch):
    monkeypatch.setattr(players, "ANSWER_SECONDS", PATIENCE)  # speed is for the benchmarks to judge
    async with players.stage() as stage:
        for card in PACK:  # or every test would wait while they are drawn
            stage.wire.world.create_application_emoji(emoji_name(card))
        yield stage
