"""The bot in this process, on virtual time: every action returns once the bot has nothing left to do."""

from contextlib import asynccontextmanager

from bot.demo.simulation import Simulation
from tests.harness.waiting import expect
from tests.harness.world import World

POLL_SECONDS = 0.002  # SimCord's own 50 ms is spent idle whenever a task parks


class SimulatedWorld(World):
    patience = 0  # time passes only when a test says so

    def __init__(self, simulation, database):
        super().__init__(simulation.env.backend, database)
        self.simulation, self.env = simulation, simulation.env

    @property
    def now(self):
        """By the bot's wall clock, in whole seconds as deadlines are shown."""
        return int(self.simulation._clock.now())

    def step_clock(self, seconds):
        """Steps the bot's wall clock forwards or back, for good. Its timers and Discord's time are not touched."""
        clock = self.simulation._clock
        before = clock.now
        clock.now = lambda: before() + seconds

    async def settle(self):
        await self.env.settle(idle=POLL_SECONDS)

    async def answered(self, record):
        await self.settle()
        expect(record.responded, "Discord would show 'interaction failed'")
        return 0.0

    async def until(self, probe, complaint, seconds=None, changed=None):
        left = self.patience if seconds is None else seconds
        while not (found := probe()):
            expect(left > 0, complaint)
            await self.wait(1)
            left -= 1
        return found

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, downtime=0):
        await self.simulation.restart(downtime)


@asynccontextmanager
async def simulated(settings, prepare):
    """`prepare` arranges the backend before the bot logs in. On leaving, raises what the bot did not catch."""
    async with Simulation.running(settings, lambda env: prepare(env.backend)) as simulation:
        yield SimulatedWorld(simulation, settings.database)
        simulation.env.raise_errors()
