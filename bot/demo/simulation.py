"""Runs the bot inside SimCord, for the demo and for tests."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any, cast

import simcord
from simcord.backend.errors import SetupError

from bot.app import open_parlour
from bot.chat.client import Parlour
from bot.runtime.clock import Clock, Timer
from bot.runtime.settings import Settings

SETTLE_SECONDS = 60


class VirtualClock(Clock):
    """Its timers fire only when the simulation is advanced, so an action never waits for one."""

    env: simcord.Env

    def now(self) -> float:
        return self.env.now().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        async def wait() -> None:
            try:
                await self.sleep(seconds)
            except SetupError:  # set by a bot that was closing, once the simulation had ended
                return
            callback()

        return asyncio.create_task(wait())

    async def sleep(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="a timer of Parlour's")


class Simulation:
    env: simcord.Env
    bot: Parlour

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, shards=settings.shards or 1)
        self._clock, self._running = VirtualClock(), AsyncExitStack()

    async def restart(self, downtime: float = 0) -> None:
        """A new bot on the same database, with nothing carried over in memory."""
        await self.env.shutdown()
        await self._running.aclose()
        self.env.backend.advance_clock(downtime)
        self.env.bot = await self._new_bot()
        await self.env.start()

    async def _new_bot(self) -> Parlour:
        self.bot = await self._running.enter_async_context(open_parlour(self._settings, self._clock, is_paced=False))
        return self.bot

    @classmethod
    @asynccontextmanager
    async def running(
        cls, settings: Settings, prepare: Callable[[simcord.Env], None] = lambda env: None
    ) -> AsyncIterator["Simulation"]:
        """`prepare` may arrange the simulated world before the bot logs in."""
        self = cls(settings)
        try:
            self.env = self._clock.env = simcord.Env(cast(Any, None), settle_timeout=SETTLE_SECONDS)
            prepare(self.env)
            self.env.bot = await self._new_bot()  # which asks the time as it loads
            await self.env.start()
            try:
                yield self
            finally:
                await self.env.shutdown()
        finally:
            await self._running.aclose()
