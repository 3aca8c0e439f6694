"""The bot as a process of its own, in real time: an action returns once it is answered, and the rest follows."""

import asyncio
import contextlib
import os
import signal
import sqlite3
import sys
import tempfile
import time
from pathlib import Path

from tests.harness.waiting import FallsShortError, expect, until
from tests.harness.world import World
from tests.loopback.wire import Wire


class Bot:
    """`parlour run` as its own process, in an empty folder, aimed at the loopback Discord."""

    def __init__(self, wire, folder):
        self.wire = wire
        self.folder = folder
        self.database = folder / "parlour.db"
        self.log = folder / "bot.log"
        self.settings = {"PARLOUR_DB": str(self.database), "PARLOUR_PACE": "0", "PARLOUR_FIRST_DMS": "0"}
        self.command = [sys.executable, "-m", "bot"]
        self.process = None

    async def launch(self):
        """Start the process, without waiting for it to connect."""
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, "run", cwd=self.folder, stdin=asyncio.subprocess.DEVNULL,
                stdout=log, stderr=log, env=os.environ | self.wire.environment | self.settings,
                start_new_session=True,
            )  # fmt: skip
        return self.process

    async def start(self):
        process = await self.launch()

        def ready():
            if process.returncode is not None:
                raise FallsShortError(f"the bot exited: {self.log.read_text().strip()[-160:]}")
            return bool(self.wire.shards and self.wire.backend.find_command("play", None, type=1))

        await until(ready, "the bot did not connect and register /play within 30 s", 30)
        await asyncio.sleep(0.3)

    async def stop(self, how=signal.SIGKILL):
        if self.process is None:
            return None
        with contextlib.suppress(ProcessLookupError):
            (os.killpg if how is signal.SIGKILL else os.kill)(self.process.pid, how)
        status = await asyncio.wait_for(self.process.wait(), 15)
        await until(lambda: not self.wire.shards, "the gateway stayed open after the bot ended")
        return status

    def cpu_seconds(self):
        assert self.process
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def check_database(self):
        with contextlib.closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as database:
            expect(database.execute("PRAGMA integrity_check").fetchone() == ("ok",), "the database is damaged")


class LoopbackWorld(World):
    patience = 10.0
    answer_seconds = 3.0

    def __init__(self, bot):
        super().__init__(bot.wire.backend, bot.database)
        self.wire, self.bot = bot.wire, bot

    @property
    def now(self):
        return time.time()

    async def settle(self):
        """Nothing shows that another process is idle: wait with `until` for what it should do."""

    async def answered(self, record):
        if record.responded:
            return 0.0
        began, answer = time.perf_counter(), asyncio.get_running_loop().create_future()
        self.wire.answers[record.id] = answer
        try:
            return await asyncio.wait_for(answer, self.answer_seconds) - began
        except TimeoutError:
            raise FallsShortError("no answer in time: Discord shows 'interaction failed'") from None

    async def until(self, probe, complaint, seconds=None, changed=None):
        seconds = self.patience if seconds is None else seconds
        if not changed:
            return await until(probe, complaint, seconds)
        try:
            async with asyncio.timeout(seconds):
                while not (found := probe()):
                    changed.clear()
                    await changed.wait()
        except TimeoutError:
            raise FallsShortError(f"{complaint} after {seconds:g} s") from None
        return found

    async def wait(self, seconds):
        await asyncio.sleep(seconds)

    async def restart(self, downtime=0):
        await self.bot.stop()
        await self.wait(downtime)
        await self.bot.start()


@contextlib.asynccontextmanager
async def loopback(**network):
    """The bot is not yet started. On leaving, fails if a request was malformed or the bot logged a traceback."""
    with tempfile.TemporaryDirectory() as folder:
        async with Wire(**network) as wire:
            bot = Bot(wire, Path(folder))
            try:
                yield LoopbackWorld(bot)
                expect(not wire.rejected, f"Discord refused: {wire.rejected[:1]}")
                log = bot.log.read_text() if bot.log.exists() else ""
                expect(wire.counts["500"] + wire.counts["503"] or "Traceback" not in log, "the bot logged a traceback")
                expect(wire.environment["DISCORD_TOKEN"] not in log, "the token is in the log")
            except BaseException:
                print(bot.log.read_text()[-3000:] if bot.log.exists() else "", *wire.rejected[:5], sep="\n")
                raise
            finally:
                await bot.stop()
