"""The database as a file: checking, migrating and copying it. Everything here blocks."""

import os
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

APPLICATION_ID = 0x50524C52  # "PRLR"
AUTOMATIC_BACKUP_SECONDS = 30 * 86400


class DatabaseRefusedError(Exception):
    """The file cannot be used as it is. The text names the cause and the cure."""


def migrations() -> list[str]:
    scripts = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def inspect(path: Path, newest: int) -> int:
    """The file's format version, or 0 if it is new. Writes nothing to it."""
    try:
        if not path.exists() or path.stat().st_size == 0:
            return 0
        with closing(_read_only(path)) as connection:
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if (objects or owner or version) and (owner != APPLICATION_ID or version < 1):
                raise DatabaseRefusedError(f"{path} is not a Parlour database. Set PARLOUR_DB to another file.")
            if version > newest:
                raise DatabaseRefusedError(
                    f"{path} is in format {version}, from a newer Parlour; this one reads up to {newest}. "
                    "Upgrade Parlour, or restore a backup."
                )
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's check")
            return int(version)
    except (sqlite3.OperationalError, OSError) as error:
        raise DatabaseRefusedError(f"{path} cannot be read ({error}). Check PARLOUR_DB and its permissions.") from None
    except sqlite3.DatabaseError as error:
        raise DatabaseRefusedError(f"{path} is damaged ({error}). Restore a backup; it was not touched.") from None


def prepare(path: Path, scripts: Sequence[str]) -> None:
    """Bring the file up to date: all of the missing migrations or none, after a backup."""
    version = inspect(path, len(scripts))
    if 0 < version < len(scripts):
        back_up(path, path.with_name(f"{path.name}.format-{version}.backup"))
    try:
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _use_wal(connection)
            if version < len(scripts):
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
                connection.executescript("\n".join(("BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;")))
    except (sqlite3.Error, OSError) as error:
        raise DatabaseRefusedError(
            f"{path} could not be brought up to date ({error}), and is unchanged. Check the disk and permissions."
        ) from None


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in one file, safe while the bot runs. It appears whole or not at all."""
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(_read_only(path)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise DatabaseRefusedError(f"{path} could not be copied to {copy} ({cause}). Check the folder.") from None


def expire_backups(path: Path, now: float) -> None:
    """Delete old automatic backups, which would otherwise outlive an erasure."""
    automatic = re.compile(re.escape(path.name) + r"\.format-\d+\.backup(\.partial)?")
    for file in path.parent.iterdir():
        if automatic.fullmatch(file.name) and now - file.stat().st_mtime > AUTOMATIC_BACKUP_SECONDS:
            file.unlink()


def _use_wal(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # The switch rewrites one header. A journal left by a kill just then would shut `inspect` out for good.
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA journal_mode = WAL")


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
