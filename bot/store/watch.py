"""Noticing that the open database has been deleted or replaced, and rescuing it. Everything here blocks.

SQLite goes on writing to a file that has lost its name, and reports every commit as a success.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.runtime.invocation import COMMAND
from bot.store import files
from bot.store.errors import StorageError
from bot.store.logbook import Logbook

log = logging.getLogger(__name__)


class Watch:
    """Made once the connections are open, closed after them, and otherwise used only on the writer's thread."""

    def __init__(self, path: Path, logbook: Logbook) -> None:
        self._logbook = logbook
        self._path, self._name, self._log = path, path.absolute(), files.beside(path, "-wal").absolute()
        # Kept open, because closing any handle on the file would drop SQLite's locks on it.
        self._file = path.open("rb", buffering=0)
        self._seen, self._log_seen = self._name.stat(), self._log.stat()
        self._is_overwritten = self._is_settled = self._has_complained = False
        self.loss: str | None = None

    def close(self) -> None:
        self._file.close()

    def check(self, writer: sqlite3.Connection) -> None:
        """Raises `StorageError` from the first loss on. A rescue that fails is tried again at each call."""
        if not self.loss:
            self.loss = self._look()
            if not self.loss:
                return
            log.error("%s, so moves are refused until Parlour is restarted", self.loss)
        if not self._is_settled:
            self._settle(writer)
        raise StorageError(self.loss, "replaced")

    def _look(self) -> str | None:
        now = _stat(self._name)
        if fate := _fate(now, self._seen):
            return f"the database was {fate} while in use"
        if now and (now.st_mtime_ns, now.st_size) != (self._seen.st_mtime_ns, self._seen.st_size):
            self._file.seek(files.JOURNAL_MODE_AT)
            if now.st_size < self._seen.st_size or self._file.read(1) != files.WAL_MODE:
                self._is_overwritten = True
                return "the database was overwritten while in use"
            self._seen = now
        if fate := _fate(_stat(self._log), self._log_seen):
            return f"the database's -wal file was {fate} while in use"
        return None

    def _settle(self, writer: sqlite3.Connection) -> None:
        try:
            with files.refusing(
                self._path, "Nothing has been rescued yet", "Keep Parlour running while you see to it."
            ):
                self._disown_log(writer)
                self._rescue(writer)
            self._is_settled = True
        except files.DatabaseRefusedError as error:
            if not self._has_complained:
                log.error("%s", error)
            self._has_complained = True

    def _disown_log(self, writer: sqlite3.Connection) -> None:
        """The log's moves go into the file that they belong to, wherever that now is, and never into another."""
        if not self._is_overwritten:
            with suppress(sqlite3.Error):
                writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        is_file_ours = not self._is_overwritten and not _fate(_stat(self._name), self._seen)
        if not is_file_ours and not _fate(_stat(self._log), self._log_seen):
            files.remove_log(self._path)

    def _rescue(self, writer: sqlite3.Connection) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        rescued = files.unused_backup_name(self._path, "rescued")
        try:
            with files.appearing_whole(rescued) as partial:
                files.copy_checked(writer, partial)
        except sqlite3.DatabaseError as error:
            if not self._is_overwritten:
                raise
            log.error("What it held before could not be rescued (%s).", error)
        else:
            # What is read from an overwritten file may be partly the other's, and so vouches for nothing.
            self._logbook.note_witness(None if self._is_overwritten else rescued)
            held = "What could still be read" if self._is_overwritten else "Every move"
            log.error(
                "%s is in %s. To go on from there, stop and run `%s restore %s`.", held, rescued, COMMAND, rescued
            )


def set_stray_log_aside(path: Path) -> None:
    """Before opening: a backup that was copied over the database by hand would be ruined by the old file's log."""
    stray = files.beside(path, "-wal")
    with files.refusing(path, f"{path} cannot be opened", "Check PARLOUR_DB and its permissions."):
        if path.is_file() and stray.exists() and stray.stat().st_size and files.is_backup(path):
            kept = files.beside(files.unused_backup_name(path, "replaced"), "-wal")
            shutil.move(stray, kept)
            files.remove_log(path)
            log.warning("%s belongs to a database that has been replaced, so it was moved to %s", stray, kept)


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _fate(now: os.stat_result | None, before: os.stat_result) -> str | None:
    if now is None:
        return "deleted or moved"
    return None if os.path.samestat(now, before) else "replaced"
