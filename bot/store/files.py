"""The database as a file: claiming, checking and copying it, and the names of its copies. Everything here blocks."""

import errno
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path

from filelock import FileLock, Timeout

from bot.runtime.invocation import COMMAND
from bot.store import engine

APPLICATION_ID = 0x50524C52  # "PRLR"
HEADER_BYTES = 100
JOURNAL_MODE_AT, WAL_MODE = 18, b"\2"  # in the header. A backup is never in this mode
AUTOMATIC_BACKUP_SECONDS = 29 * 86400  # a day inside the privacy page's promise
COPY_ATTEMPTS = 3
_FULL_BELOW_BYTES = 1 << 20
_KINDS = r"format-\d+|manual|restoring|(daily|rescued|replaced)-[\d-]+"


class DatabaseRefusedError(Exception):
    """The file cannot be used as it is. The text names the cause and the cure."""


class UnfitError(DatabaseRefusedError):
    """What the file holds is at fault. The cure is the one for the bot's own database."""

    def __init__(self, fault: str, cure: str) -> None:
        super().__init__(f"{fault}. {cure}")
        self.fault = fault


def migrations() -> list[str]:
    scripts = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def beside(path: Path, ending: str) -> Path:
    """A file that goes with the database, such as `-wal`. SQLite follows a link before it adds the ending."""
    return Path(f"{path.resolve() if path.is_symlink() else path}{ending}")


def address(path: Path, mode: str) -> str:
    """For SQLite to open the file by, without ever making it."""
    return f"{path.resolve().as_uri()}?mode={mode}"


def claim(path: Path, cure_if_taken: str) -> FileLock:
    """The right to change the file, which the caller must release."""
    if not path.parent.is_dir():
        raise DatabaseRefusedError(f"The folder of {path} does not exist. Make it, or set PARLOUR_DB.")
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    cure = "Set PARLOUR_DB to a file in a folder that Parlour may write."
    with refusing(path, f"Cannot write beside {path}", cure):
        try:
            lock.acquire()
        except Timeout:
            raise DatabaseRefusedError(f"Another Parlour is already using {path}. {cure_if_taken}") from None
    return lock


@contextmanager
def refusing(path: Path, what: str, cure: str) -> Iterator[None]:
    """Turns a failure at `path` into a refusal. A full disk, which SQLite reports in many ways, gets its own cure."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if _is_full(path.parent, error):
            raise DatabaseRefusedError(f"{what}: the disk is full. Make room on it.") from None
        raise DatabaseRefusedError(f"{what} ({getattr(error, 'strerror', None) or error}). {cure}") from None


def inspect(path: Path, newest: int) -> int:
    """The file's format version, or 0 if it is new. Writes nothing to it."""
    cure = f"It was not touched. Put a backup in its place with `{COMMAND} restore FILE`, or move it to start afresh."
    with refusing(path, f"{path} cannot be read", "Check PARLOUR_DB and its permissions."):
        if not path.exists():
            return 0
        if path.is_file() and path.stat().st_size < HEADER_BYTES:  # SQLite would take 0 or 1 byte for a new file
            raise UnfitError(f"{path} is damaged (empty or cut short)", cure)
        try:
            with closing(read_only(path)) as connection:
                version = _version(connection, path, newest)
                _check(connection, "quick_check")
                return version
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise UnfitError(f"{path} is damaged ({error})", cure) from None


def examine(path: Path, newest: int) -> int:
    """Like `inspect`, for a file that the bot is to run on."""
    if shortfall := engine.shortfall():
        raise DatabaseRefusedError(shortfall)
    with refusing(path, f"{path} cannot be read", "Check PARLOUR_DB and its permissions."):
        # Before SQLite looks, since it would give a read-only file's permissions to the other two.
        parts = (path, beside(path, "-wal"), beside(path, "-shm"))
        if denied := [str(part) for part in parts if part.exists() and not os.access(part, os.R_OK | os.W_OK)]:
            raise DatabaseRefusedError(f"Parlour may not write {' or '.join(denied)}. Fix the owner and permissions.")
        if not path.exists() and (copies := automatic_backups(path)):
            raise DatabaseRefusedError(
                f"{path} is missing. Go on from its latest copy with `{COMMAND} restore {copies[-1]}`, "
                f"or to start afresh, delete every {path.name}.*.backup."
            )
    return inspect(path, newest)


def prepare(path: Path, scripts: Sequence[str]) -> None:
    """Bring the file up to date: all of the missing migrations or none, after a backup."""
    version = examine(path, len(scripts))
    if 0 < version < len(scripts):
        back_up(path, backup_name(path, f"format-{version}"))
    with refusing(path, f"{path} could not be brought up to date", "It is unchanged. Check the disk and permissions."):
        if not path.exists():
            with appearing_whole(path.resolve()) as new, closing(sqlite3.connect(new)) as connection:
                _use_wal(connection)
                remove_log(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _use_wal(connection)
            if version < len(scripts):
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
                connection.executescript("\n".join(("BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;")))


def remove_log(path: Path) -> None:
    """SQLite would apply a write-ahead log to whatever file next had the database's name."""
    for ending in ("-wal", "-shm"):
        beside(path, ending).unlink(missing_ok=True)


def back_up(path: Path, copy: Path) -> None:
    """A checked copy in one file, safe while the bot runs. It is made again if anyone is erased meanwhile."""
    with refusing(copy, f"{path} could not be copied to {copy}", "Check the folder."), appearing_whole(copy) as partial:
        for _ in range(COPY_ATTEMPTS):
            erased = _last_erasure(path)
            with closing(read_only(path)) as connection:
                copy_checked(connection, partial)
            if erased == _last_erasure(path):
                return
        raise DatabaseRefusedError(f"{path} was not copied, because people kept erasing their data. Try again.")


def copy_checked(connection: sqlite3.Connection, copy: Path) -> None:
    os.truncate(copy, 0)
    connection.execute("VACUUM INTO ?", (str(copy.resolve()),))
    with closing(sqlite3.connect(address(copy, "rw"), uri=True)) as copied, copied:
        if has_table(copied, "identity"):
            copied.execute("UPDATE identity SET run = -1")  # behind every run, so it shows as a copy wherever it is put
        _check(copied, "integrity_check")


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def is_backup(path: Path) -> bool:
    """One that Parlour has not run on since it was made."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    return header.startswith(b"SQLite format 3") and not header.startswith(WAL_MODE, JOURNAL_MODE_AT)


@contextmanager
def appearing_whole(file: Path) -> Iterator[Path]:
    """An empty private file to fill, which takes the name `file` once it is on the disk, or else is deleted."""
    partial = file.with_name(f"{file.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def note_erasure(path: Path) -> None:
    """Tells `back_up`, in any process, that a copy which it has begun may hold what was just erased."""
    marker, now = beside(path, ".erased"), time.time_ns()
    marker.touch()
    os.utime(marker, ns=(now, now))  # the file system's own clock is coarse


def backup_name(path: Path, kind: str) -> Path:
    """A name beside the database that `expire_backups` knows."""
    return path.with_name(f"{path.name}.{kind}.backup")


def unused_backup_name(path: Path, kind: str) -> Path:
    second = int(time.time())
    while (name := backup_name(path, time.strftime(f"{kind}-%Y-%m-%d-%H%M%S", time.gmtime(second)))).exists():
        second += 1
    return name


def automatic_backups(path: Path, kind: str = _KINDS, endings: str = "") -> list[Path]:
    """Oldest first. `kind` is a pattern, and so is `endings`, for what may follow the name."""
    named = re.compile(rf"{re.escape(path.name)}\.({kind})\.backup({endings})?")
    found = [file for file in path.parent.iterdir() if named.fullmatch(file.name)]
    return sorted(found, key=lambda file: (file.stat().st_mtime, file.name))


def expire_backups(path: Path, now: float) -> None:
    """Delete old automatic backups, which would otherwise outlive an erasure."""
    for file in automatic_backups(path, endings=r"\.partial|\.partial-journal|-wal|-shm"):
        if now - file.stat().st_mtime > AUTOMATIC_BACKUP_SECONDS:
            file.unlink()


def _version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if (objects or owner or version) and (owner != APPLICATION_ID or version < 1):
        raise UnfitError(f"{path} is not a Parlour database", "Set PARLOUR_DB to another file.")
    if version > newest:
        raise UnfitError(
            f"{path} is in format {version}, from a newer Parlour; this one reads up to {newest}",
            "Upgrade Parlour, or restore an older backup.",
        )
    return int(version)


def _check(connection: sqlite3.Connection, check: str) -> None:
    if connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's check")


def _is_full(folder: Path, error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        with suppress(OSError):
            return shutil.disk_usage(folder).free < _FULL_BELOW_BYTES
    return code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)


def _last_erasure(path: Path) -> int:
    marker = beside(path, ".erased")
    return marker.stat().st_mtime_ns if marker.exists() else 0


def _use_wal(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # The switch rewrites one header. A journal left by a kill just then would shut `inspect` out for good.
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA journal_mode = WAL").fetchall()  # a failure to write comes after its row


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(address(path, "ro"), uri=True)
