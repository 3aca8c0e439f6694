"""Whether presses can reach the bot. Left alone, discord.py takes a minute to notice a gateway that is silent."""

import asyncio
import logging
import time
from contextlib import suppress
from socket import SHUT_RDWR
from typing import Any

import discord
from discord.gateway import DiscordWebSocket

from bot.runtime.clock import Clock
from bot.tables.outages import Outages

log = logging.getLogger(__name__)
QUIET_SECONDS = 4.0  # after which a heartbeat asks for a sign of life; Discord allows two messages a second
FRESH_SECONDS = 1.5  # how old that sign may be when a turn is taken from someone
ANSWER_SECONDS = 4.0


class Socket(DiscordWebSocket):
    """Knows when it last heard anything."""

    def __init__(self, *args: Any, **kw: Any) -> None:
        super().__init__(*args, **kw)
        self._heard = time.monotonic()
        self._probe: asyncio.Event | None = None  # set by whatever arrives next

    @property
    def silence(self) -> float:
        return time.monotonic() - self._heard

    async def received_message(self, msg: Any, /) -> None:
        self._heard = time.monotonic()
        if self._probe:
            self._probe.set()
            self._probe = None
        await super().received_message(msg)

    async def answers(self) -> bool:
        """Those who ask at the same time share one heartbeat."""
        is_first, probe = self._probe is None, self._probe or asyncio.Event()
        self._probe = probe
        with suppress(OSError, discord.ConnectionClosed):
            async with asyncio.timeout(ANSWER_SECONDS):
                if is_first:
                    await self.send_heartbeat(self._keep_alive.beat() if self._keep_alive else None)
                await probe.wait()
        return probe.is_set()

    def hang_up(self) -> None:
        """Without a goodbye, whose answer would be awaited for ten seconds. discord.py then resumes the session."""
        with suppress(OSError):
            self.socket.get_extra_info("socket").shutdown(SHUT_RDWR)


class Gateway:
    """All the shards together. The clocks are held while any is down, since every DM's press comes by shard 0."""

    def __init__(self, client: discord.Client, outages: Outages, clock: Clock) -> None:
        self.sockets: dict[int, Socket] = {}  # each shard's latest; a simulated Discord has none
        self._client, self._outages, self._clock = client, outages, clock
        self._connected: set[int] = set()
        outages.probe = self.check

    @property
    def is_up(self) -> bool:
        return len(self._connected) == self._client.shard_count

    def connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    def lost(self, shard_id: int, seconds_ago: float = 0.0) -> None:
        self._connected.discard(shard_id)
        self._outages.begin(since=self._clock.now() - seconds_ago)

    async def watch(self) -> None:
        while True:
            await self._clock.sleep(QUIET_SECONDS / 4)
            await self.check(QUIET_SECONDS)

    async def check(self, most_silence: float = FRESH_SECONDS) -> None:
        """Returns once every shard has been heard from lately, or the clocks are held."""
        await asyncio.gather(*(self._check(*shard, most_silence) for shard in self.sockets.items()))

    async def _check(self, shard_id: int, socket: Socket, most_silence: float) -> None:
        is_alive = socket.open and (socket.silence <= most_silence or await socket.answers())
        if is_alive or socket is not self.sockets[shard_id]:
            return
        if shard_id in self._connected:
            self.lost(shard_id, socket.silence)
        if socket.open:
            log.warning("shard %d has been silent for %d s, so it is connected anew", shard_id, socket.silence)
            socket.hang_up()
