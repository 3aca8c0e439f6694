"""The daily backup, and putting a backup back. Everything here blocks."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.store import files, hindsight
from bot.store.errors import StorageError
from bot.store.files import DatabaseRefusedError
from bot.store.logbook import Logbook

DAILIES_KEPT = 7
LEAST_FREE_BYTES = 50 << 20


def keep_daily(path: Path, now: float) -> None:
    """Deletes backups that have had their time, and makes today's if it is missing. Raises `StorageError`."""
    today = files.backup_name(path, time.strftime("daily-%Y-%m-%d", time.gmtime(now)))
    try:
        with files.refusing(path, f"{path} could not be backed up", "Check its folder."):
            files.expire_backups(path, now)
            if today.exists():
                return
            if shutil.disk_usage(path.parent).free < path.stat().st_size + LEAST_FREE_BYTES:
                raise StorageError("the disk is too full for a backup, and moves come first", "full")
            if not files.inspect(path, len(files.migrations())):
                raise StorageError(f"{path} holds nothing to back up", "replaced")
            files.back_up(path, today)
            os.utime(today, (now, now))
            earlier = [file for file in files.automatic_backups(path, r"daily-[\d-]+") if file != today]
            for old in earlier[: 1 - DAILIES_KEPT]:
                old.unlink()
    except DatabaseRefusedError as error:
        raise StorageError(str(error)) from None


def restore(path: Path, copy: Path) -> Path | None:
    """Puts `copy` in the database's place, and returns where what it replaced is kept, if there was anything.

    The copy keeps its format. The next start compares it with the logbook's witness.
    """
    lock = files.claim(path, "Stop it before you restore.")
    try:
        version, logbook = _check_backup(copy), Logbook(path)
        staged = files.backup_name(path, "restoring")
        with files.refusing(path, f"{path} could not be replaced", "Close any program that has it open."):
            files.back_up(copy, staged)
            try:
                with closing(sqlite3.connect(staged)) as db, db:
                    hindsight.doubt_messages(db)
                kept, is_readable = _keep(path) if path.exists() else (None, False)
                is_latest = is_readable and hindsight.is_latest(path, logbook)
                logbook.note_witness(kept if is_latest else logbook.witness)
                files.remove_log(path)
                staged.replace(path.resolve())
                if version < hindsight.COUNTS_RUNS_FROM_FORMAT:
                    logbook.note(run=0)  # an older Parlour may run on it, and then it is no longer behind
            finally:
                staged.unlink(missing_ok=True)
        return kept
    finally:
        lock.release()


def _check_backup(copy: Path) -> int:
    try:
        if version := files.inspect(copy, len(files.migrations())):
            return version
        fault = f"{copy} holds nothing"
    except files.UnfitError as error:
        fault = error.fault
    raise DatabaseRefusedError(f"{fault}. Nothing was changed; name another backup.")


def _keep(path: Path) -> tuple[Path, bool]:
    """Where it is kept, and whether it could be read."""
    kept = files.unused_backup_name(path, "replaced")
    try:
        if files.inspect(path, len(files.migrations())):
            files.back_up(path, kept)
            return kept, True
    except DatabaseRefusedError:
        pass  # what cannot be read is kept byte for byte, with its log
    for part, name in ((path, kept), (files.beside(path, "-wal"), files.beside(kept, "-wal"))):
        if part.exists():
            with files.appearing_whole(name) as partial:
                shutil.copyfile(part, partial)
    return kept, False
