import pytest

from tests.harness.loopback import loopback
from tests.harness.world import upload_faces
from tests.process.harness import PATIENCE


@pytest.fixture
async def world():
    async with loopback() as world:
        world.patience = world.answer_seconds = PATIENCE  # speed is for the benchmarks to judge
        upload_faces(world.backend)
        yield world
