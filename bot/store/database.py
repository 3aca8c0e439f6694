"""One writing connection and one reading connection, each running whole transactions on its own thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from filelock import FileLock, Timeout

from bot.store import files
from bot.store.errors import StorageError as StorageError
from bot.store.lane import Lane

P = ParamSpec("P")
T = TypeVar("T")
_Job = Callable[[sqlite3.Connection], Any]


class Database:
    def __init__(self, path: Path) -> None:
        """Claims, checks and migrates the file, or raises `DatabaseRefusedError`."""
        self.path = path
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
        with ExitStack() as on_failure:
            self._claim()
            on_failure.callback(self._lock.release)
            files.prepare(path, files.migrations())
            on_failure.pop_all()
        self._pending: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self.is_writable = True

    def _claim(self) -> None:
        if not self.path.parent.is_dir():
            raise files.DatabaseRefusedError(f"The folder of {self.path} does not exist. Make it, or set PARLOUR_DB.")
        try:
            self._lock.acquire()
        except Timeout:
            cure = "Stop that one, or give this one its own PARLOUR_DB."
            raise files.DatabaseRefusedError(f"Another Parlour is already using {self.path}. {cure}") from None
        except OSError as error:
            cure = "Set PARLOUR_DB to a file in a folder that Parlour may write."
            raise files.DatabaseRefusedError(f"Cannot write beside {self.path} ({error.strerror}). {cure}") from None

    async def __aenter__(self) -> Self:
        pragmas = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
        async with AsyncExitStack() as stack:
            stack.callback(self._lock.release)
            try:
                self._writer = await stack.enter_async_context(Lane(self.path, "rw", *pragmas))
                self._reader = await stack.enter_async_context(Lane(self.path, "ro"))
                self._slow_reader = await stack.enter_async_context(Lane(self.path, "ro", "cache_size = 50"))
            except sqlite3.Error as error:
                cure = "Check the disk, and that no other program holds it."
                raise files.DatabaseRefusedError(f"{self.path} cannot be opened ({error}). {cure}") from None
            self._opened = stack.pop_all()
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._flushing:
            await asyncio.wait([self._flushing])
        await self._opened.aclose()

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
        """Empty the write-ahead log, which keeps copies of deleted rows."""
        await self._writer.run(lambda connection: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    async def _flush(self) -> None:
        # Writes that arrive during a commit share the next one, so a slow disk delays moves without queueing them.
        while self._pending:
            batch, self._pending = self._pending, []
            try:
                outcomes = await self._writer.run(partial(_commit, [job for job, _ in batch], not self.is_writable))
                self.is_writable = True
            except Exception as error:
                outcomes, self.is_writable = [error] * len(batch), False
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)


def _commit(jobs: list[_Job], must_touch_disk: bool, connection: sqlite3.Connection) -> list[Any]:
    """Each job's result, or the exception that undid that job alone."""
    outcomes: list[Any] = []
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
