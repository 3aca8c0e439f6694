"""A connection on a thread of its own, which takes whole jobs in turn."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.store import files
from bot.store.errors import StorageError, explained

T = TypeVar("T")

# A press may wait out one batch and then its own, and must still be answered within three seconds.
BUSY_SECONDS = 0.7


class _PythonScript(str):
    """aiosqlite hands a script to its connection in one trip to the thread. This one is a function, not SQL."""

    job: Callable[[sqlite3.Connection], Any]
    result: Any


class _Connection(sqlite3.Connection):
    def executescript(self, script: str, /) -> sqlite3.Cursor:
        if not isinstance(script, _PythonScript):
            return super().executescript(script)
        script.result = script.job(self)
        return self.cursor()


class DatabaseLane:
    def __init__(self, path: Path, mode: str, *pragmas: str) -> None:
        self._address, self._pragmas = files.address(path, mode), pragmas

    async def __aenter__(self) -> Self:
        self._thread = await aiosqlite.connect(
            self._address, uri=True, timeout=BUSY_SECONDS, isolation_level=None, factory=_Connection
        )
        try:
            # Reading the version opens the write-ahead log now, while its name is still this file's.
            await self._thread.executescript("".join(f"PRAGMA {each};" for each in (*self._pragmas, "user_version")))
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._thread.close()

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Nothing can interleave with the job, or cancel half of it."""
        script = _PythonScript()
        script.job = job
        try:
            await self._thread.executescript(script)
        except sqlite3.DatabaseError as error:
            raise explained(error) from None
        except OSError as error:
            raise StorageError(f"the database's folder cannot be used ({error.strerror})") from None
        result: T = script.result
        return result
