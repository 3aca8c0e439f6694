"""The bot in this process, on the loop of `virtual`, where it can be stopped dead at any point at which it waits.

Whatever leaves the bot (a request, a database job, a thread's or a worker's job) is carried out by `Life.outside`,
between two seeded delays. A dead life carries out nothing, so its tasks can be unwound without a trace.
"""

import asyncio
import contextvars
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from discord.webhook.async_ import async_context
from simcord import _dpy_internals
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, router
from simcord.http.client import _path_of, _raise_for

from bot import app
from bot.chat import commands
from bot.chat.delivery import api, painter
from bot.runtime.clock import Clock
from bot.runtime.settings import Settings
from bot.store import files
from bot.store.database import Database
from rules.registry import GAMES
from tests.harness import virtual
from tests.harness.points import Watched
from tests.harness.waiting import expect
from tests.harness.world import World, upload_faces
from tests.loopback.api import Api, Request

DISK_SECONDS, NETWORK_SECONDS, WORK_SECONDS, DRAWING_SECONDS = 0.01, 0.1, 0.3, 0.01  # the most, each way
LOOK_SECONDS, STARTING_SECONDS = 0.1, 3
_LIFE = contextvars.ContextVar("life", default=None)
_definitions = cache(commands.definitions)


class Life:
    """One run of the bot."""

    def __init__(self, world):
        self.world, self.ended, self.tasks = world, asyncio.Event(), {}
        self.connections, self.locks, self.apis = [], [], []

    async def run(self):
        """Until it has died, and nothing of it is left."""
        context = contextvars.Context()
        context.run(_LIFE.set, self)
        main = context.run(asyncio.create_task, self._main())
        main.add_done_callback(lambda _: self.die())
        try:
            await self.ended.wait()
        finally:
            self.die()
            while self.tasks:
                for task in self.tasks:
                    task.cancel()
                await asyncio.sleep(0)
            for each in self.apis:
                await each.aclose()
        if not main.cancelled():
            main.result()

    def reach(self, point):
        if not self.ended.is_set() and self.world.is_fatal(point):
            self.die()

    def die(self):
        if self.ended.is_set():
            return
        self.ended.set()
        self.world.is_up.clear()
        self.world.backend.subscribers.clear()
        for writer in self.connections[:1]:
            # Were it the last to close, it would checkpoint, and leave the next start no log to recover.
            with closing(sqlite3.connect(files.address(self.world.database, "ro"), uri=True)) as reader:
                reader.execute("PRAGMA user_version")
                writer.close()
        for connection in self.connections:
            connection.close()
        for lock in self.locks:
            lock.release()

    def outside(self, effect, seconds, not_before=0.0):
        """A future for what `effect` returns, and when it happens. It happens even if nobody waits any longer."""
        loop, delay = asyncio.get_running_loop(), partial(self.world.random.uniform, seconds / 10, seconds)
        future = loop.create_future()

        def hear(tell, outcome):
            if not future.done() and not self.ended.is_set():
                tell(outcome)

        def happen():
            if not self.ended.is_set():
                try:
                    loop.call_later(delay(), hear, future.set_result, effect())
                except Exception as error:
                    loop.call_later(delay(), hear, future.set_exception, error)

        when = max(loop.time(), not_before) + delay()
        loop.call_at(when, happen)
        return future, when

    async def _main(self):
        backend, clock = self.world.backend, Clock()
        clock.now = lambda: self.world.now
        async with app.open_parlour(self.world.settings, clock) as bot:
            http = FakeHTTPClient(backend, asyncio.get_running_loop())
            http.request = self._request
            _dpy_internals.install_http(bot, http)
            _dpy_internals.set_guild_ready_timeout(bot, 0.0)
            async_context.set(SimpleNamespace(request=self._request))
            await bot.login("a token")
            await self.outside(lambda: self._connect(bot), NETWORK_SECONDS)[0]
            await asyncio.Future()

    def _connect(self, bot):
        backend, state, context = self.world.backend, bot._connection, contextvars.copy_context()
        state.shard_count, state.shard_ids = 1, [0]
        gateway = ShardRouter(backend, state, bot.dispatch, 1, (0,))
        _dpy_internals.install_shards(bot, gateway.shards)
        gateway.identify(0)
        for guild in backend.guilds.values():
            gateway.feed("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        backend.subscribers.append(lambda *event: context.copy().run(gateway.feed, *event))
        self.world.is_up.set()

    async def _request(self, route, session=None, **given):
        body, uploads = given.get("json", given.get("payload")), list(given.get("files") or ())
        if form := given.get("form") or given.get("multipart"):
            body, uploads = router.parse_form(form, uploads)
        request = Request(route.method, _path_of(route.url), body, given.get("params") or {}, uploads, "DiscordBot (")
        try:
            return await self.outside(lambda: self.world.api.serve(request), NETWORK_SECONDS)[0]
        except BackendError as error:
            _raise_for(error)


class _Connection:
    """aiosqlite's, without its thread: a real connection, whose jobs happen in turn."""

    def __init__(self, life):
        self._life, self._free = life, 0.0

    @classmethod
    async def connect(cls, *arguments, **options):
        self = cls(_LIFE.get())

        def connect():
            self._real = sqlite3.connect(*arguments, **options)
            self._life.connections.append(self._real)

        await self._in_turn(connect)
        return self

    async def executescript(self, script):
        # Waiting for the disk guards against a power cut, and makes no difference to a crash.
        unsynced = script.replace("synchronous = FULL", "synchronous = OFF") if type(script) is str else script
        await self._in_turn(lambda: self._real.executescript(unsynced) and None)

    async def close(self):
        """Only a dead bot gets here."""

    def _in_turn(self, job):
        future, self._free = self._life.outside(job, DISK_SECONDS, self._free)
        return future


class MortalWorld(World):
    patience = 10.0
    answer_seconds = 3.0

    def __init__(self, backend, database, random):
        super().__init__(backend, database)
        upload_faces(backend)
        self.settings, self.random, self.api = Settings(database=database, shards=1), random, Api(backend)
        self.is_up, self.life, self._running = asyncio.Event(), None, None
        self.is_fatal = lambda point: False  # asked at each point that the bot reaches

    def start(self):
        """A task that ends once this bot has crashed."""
        self.life = Life(self)
        self._running = asyncio.create_task(self.life.run())
        return self._running

    async def stop(self):
        if self.life:
            self.life.die()
            await self._running

    @property
    def now(self):
        return self.backend.clock.now().timestamp()

    async def settle(self):
        """Wait with `until` for what the bot should do."""

    async def answered(self, record):
        await self.until(lambda: record.responded, "Discord would show 'interaction failed'", self.answer_seconds)
        return 0.0

    async def until(self, probe, complaint, seconds=None, changed=None):
        deadline = self.now + (self.patience if seconds is None else seconds)
        while not (found := probe()):
            expect(self.now < deadline, complaint)
            await self.wait(LOOK_SECONDS)
        return found

    async def wait(self, seconds):
        await asyncio.sleep(seconds)

    async def restart(self, downtime=0):
        await self.stop()
        await self.wait(downtime)
        self.start()
        await self.wait(STARTING_SECONDS)


def run_mortal(story, seed):
    """Returns what `story(world)` does. No bot has been started in that world."""
    backend, random = Backend(), Random(seed)

    async def tell(folder):
        loop, world = asyncio.get_running_loop(), MortalWorld(backend, Path(folder) / "parlour.db", random)
        loop.set_task_factory(_new_task)
        loop.run_in_executor = _run_outside
        try:
            return await story(world)
        finally:
            await world.stop()

    with tempfile.TemporaryDirectory() as folder, _stand_ins(random):
        return virtual.run(tell(folder), backend.clock)


@contextmanager
def _stand_ins(random):
    replaced = {
        "secrets.token_hex": lambda size: random.randbytes(size).hex(),
        "secrets.randbits": random.getrandbits,
        "aiosqlite.connect": _Connection.connect,
        "bot.store.files.claim": partial(_claim, files.claim),
        "bot.app.Api": _new_api,
        "bot.runtime.workers.pool": lambda size, is_background: None,
        # Costly, and of no consequence to what a crash can lose:
        "bot.chat.commands.definitions": _definitions,
        "bot.art.pictures.draw": lambda subject: b"a picture",
        "bot.art.faces.emoji_png": lambda card: b"a face",
        "bot.events.daily.choosing.beats_careless_play": lambda dealt, merit: True,
    }
    with ExitStack() as stack:
        for name, replacement in replaced.items():
            stack.enter_context(patch(name, replacement))
        stack.enter_context(patch.object(Database, "_call_patrols", lambda *_: None))  # a thread, in real time
        for game in GAMES.values():
            stack.enter_context(patch.object(type(game.computers), "appraise", staticmethod(partial(_appraise, game))))
        yield


def _run_outside(executor, job, *arguments):
    seconds = DRAWING_SECONDS if getattr(job, "__module__", "") == painter.__name__ else WORK_SECONDS
    return _LIFE.get().outside(partial(job, *arguments), seconds)[0]


def _new_task(loop, coroutine, **options):
    if not (life := _LIFE.get()):
        return asyncio.Task(coroutine, loop=loop, **options)
    task = asyncio.Task(Watched(coroutine, life.reach), loop=loop, **options)
    life.tasks[task] = None
    task.add_done_callback(life.tasks.pop)
    if life.ended.is_set():  # by a timer that it left behind
        task.cancel()
    return task


def _claim(claim, *arguments):
    _LIFE.get().locks.append(lock := claim(*arguments))
    return lock


def _new_api(*arguments):
    _LIFE.get().apis.append(made := api.Api(*arguments))
    return made


def _appraise(game, view, random):
    """`normal` in place of `hard`, for hints, reviews and par."""
    best = game.computers.normal(view)
    return {move: float(move == best) for move in game.moves(view)}
