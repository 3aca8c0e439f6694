"""One writing connection and two reading ones, each running whole transactions on its own thread."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from bot.store import erasures, files, hindsight
from bot.store.errors import StorageError as StorageError
from bot.store.lane import BUSY_SECONDS, DatabaseLane
from bot.store.logbook import Logbook
from bot.store.watch import Watch, set_stray_log_aside

P = ParamSpec("P")
T = TypeVar("T")
_Job = Callable[[sqlite3.Connection], Any]

PATROL_SECONDS = 2.0
SCRUB_ATTEMPTS, SCRUB_PAUSE_SECONDS = 100, 0.05
_WRITER_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class Database:
    def __init__(self, path: Path) -> None:
        """Claims, checks and migrates the file, or raises `DatabaseRefusedError`."""
        self.path = path
        self._lock = files.claim(path, "Stop that one, or give this one its own PARLOUR_DB.")
        with ExitStack() as on_failure:
            on_failure.callback(self._lock.release)
            self._logbook = Logbook(path)  # changed only on the writer's thread from here on
            hindsight.notice_old_backup(path, self._logbook)
            set_stray_log_aside(path)
            files.prepare(path, files.migrations())
            on_failure.pop_all()
        self._pending: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._patrolling: asyncio.Task[None] | None = None
        self._closing = threading.Event()
        self._is_scrub_owed = True  # the last run may have ended in the middle of one
        self._is_reviewed = False
        self.is_writable = True

    async def __aenter__(self) -> Self:
        cure = "Check the disk, and that no other program holds it."
        async with AsyncExitStack() as stack:
            stack.callback(self._lock.release)
            closed_last = stack.enter_context(ExitStack())
            with files.refusing(self.path, f"{self.path} cannot be opened", cure):
                self._writer = await stack.enter_async_context(DatabaseLane(self.path, "rw", *_WRITER_PRAGMAS))
                self._reader = await stack.enter_async_context(DatabaseLane(self.path, "ro"))
                self._slow_reader = await stack.enter_async_context(DatabaseLane(self.path, "ro", "cache_size = 50"))
                self._watch = Watch(self.path, self._logbook)
            closed_last.callback(self._watch.close)
            await self._patrol()
            self._opened = stack.pop_all()
        threading.Thread(target=self._call_patrols, args=(asyncio.get_running_loop(),), daemon=True).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._closing.is_set():
            return
        self._closing.set()
        async with self._opened:
            if unfinished := [task for task in (self._flushing, self._patrolling) if task]:
                await asyncio.wait(unfinished)
            await self._patrol()
            if self._watch.loss:
                await self._writer.close()  # were it the last to close, it would write its log over the new file

    async def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return await self._reader.run(lambda connection: query(connection, *args, **kw))

    async def read_slowly(
        self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        """For long reads, such as exports. They queue behind one another, and hold up nothing else."""
        return await self._slow_reader.run(lambda connection: query(connection, *args, **kw))

    async def write(self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Runs `job` atomically, and returns once it is on the disk."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._pending.append((lambda connection: job(connection, *args, **kw), done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await done

    async def trouble(self) -> str | None:
        """Why a move could not be saved now, if it could not."""
        try:
            await self.write(_touch_disk)
        except StorageError as error:
            return str(error)
        return None

    async def scrub(self) -> None:
        """Returns once nothing that has been deleted is left in the database's files, or will be in a backup to come.

        It waits some seconds for long readers, such as a backup. If it raises `StorageError`, it finishes by itself
        as soon as it can, after a restart if need be.
        """
        await self._writer.run(self._owe_scrub)
        for _ in range(SCRUB_ATTEMPTS):
            if await self._writer.run(self._look_after_files):
                return
            await asyncio.sleep(SCRUB_PAUSE_SECONDS)
        raise StorageError("a backup or another program is still reading the database", "locked")

    async def review(self, compare: Callable[[sqlite3.Connection, sqlite3.Connection], None]) -> None:
        """At the start. If this is a copy from earlier, `compare` gets it, and what is known of the one it replaced."""

        def look_back(connection: sqlite3.Connection) -> int:
            if hindsight.run_of(connection) < self._logbook.entries.run:
                hindsight.doubt_messages(connection)
                with hindsight.opened(self._logbook.witness) as later:
                    erasures.carry_over(connection, later)
                    compare(connection, later)
            return hindsight.next_run(connection, self._logbook.entries.run)

        await self._note_run(await self.write(look_back))
        self._is_reviewed = True

    async def end_run(self) -> None:
        """At the stop, so that a copy which another program made meanwhile shows as an earlier one."""
        if self._is_reviewed and self.is_writable:
            with suppress(StorageError):
                await self._note_run(await self.write(hindsight.next_run, self._logbook.entries.run))

    async def _note_run(self, run: int) -> None:
        await self._writer.run(lambda connection: self._logbook.note(run=run, witness=None))

    @property
    def erased(self) -> tuple[erasures.Erasure, ...]:
        """Lately, whether or not this copy of the database knows of it."""
        return self._logbook.entries.erased

    async def expire_erasures(self, now: float) -> None:
        await self.write(erasures.expire, now)
        await self._writer.run(lambda connection: self._logbook.expire(now))

    def _owe_scrub(self, connection: sqlite3.Connection) -> None:
        self._is_scrub_owed = True
        files.note_erasure(self.path)

    def _look_after_files(self, connection: sqlite3.Connection) -> bool:
        """Whether they are clean. Only the writer's thread runs this, or changes `_is_scrub_owed`."""
        self._watch.check(connection)
        if self._is_scrub_owed:
            self._logbook.add_erasures(erasures.recent(connection))
            self._is_scrub_owed = not _empty_log(connection)
        return not self._is_scrub_owed

    def _call_patrols(self, loop: asyncio.AbstractEventLoop) -> None:
        # A thread and not a timer, because files change in real time, even where the loop's time is simulated.
        with suppress(RuntimeError):  # the loop has closed
            while not self._closing.wait(PATROL_SECONDS):
                loop.call_soon_threadsafe(self._start_patrol)

    def _start_patrol(self) -> None:
        if not self._closing.is_set() and (self._patrolling is None or self._patrolling.done()):
            self._patrolling = asyncio.create_task(self._patrol())

    async def _patrol(self) -> None:
        """Notices a lost file while nobody is playing, and finishes a scrub that had to wait."""
        with suppress(StorageError):  # the next write or health check reports it
            await self._writer.run(self._look_after_files)

    async def _flush(self) -> None:
        # Writes that arrive during a commit share the next one, so a slow disk delays moves without queueing them.
        while self._pending:
            batch, self._pending = self._pending, []
            jobs = [job for job, _ in batch]
            try:
                outcomes = await self._writer.run(partial(_commit, self._watch, jobs, not self.is_writable))
                self.is_writable = True
            except Exception as error:
                outcomes, self.is_writable = [error] * len(batch), False
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)


def _commit(watch: Watch, jobs: list[_Job], must_touch_disk: bool, connection: sqlite3.Connection) -> list[Any]:
    """Each job's result, or the exception that undid that job alone."""
    outcomes: list[Any] = []
    watch.check(connection)
    connection.execute("BEGIN IMMEDIATE")
    try:
        if must_touch_disk:
            _touch_disk(connection)
        for job in jobs:
            connection.execute("SAVEPOINT job")
            try:
                outcomes.append(job(connection))
            except sqlite3.OperationalError:
                raise  # the disk's fault, and SQLite may already have undone the whole batch
            except Exception as error:
                connection.execute("ROLLBACK TO job")
                outcomes.append(error)
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")
    return outcomes


def _touch_disk(connection: sqlite3.Connection) -> None:
    # A transaction that changes nothing would succeed on a full disk too.
    connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")


def _empty_log(connection: sqlite3.Connection) -> bool:
    """The write-ahead log keeps copies of deleted rows. False if a reader still needs it."""
    connection.execute("PRAGMA busy_timeout = 0")  # moves would wait too
    try:
        is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
    return not is_blocked
