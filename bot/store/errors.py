"""What can go wrong with the database, in words for its operator."""

import sqlite3
from typing import Literal

Cause = Literal["full", "locked", "read_only", "failing", "damaged", "replaced"]

_CAUSES: dict[int, tuple[str, Cause]] = {
    sqlite3.SQLITE_FULL: ("the disk is full", "full"),
    sqlite3.SQLITE_BUSY: ("the database is locked by another program", "locked"),
    sqlite3.SQLITE_LOCKED: ("the database is locked by another program", "locked"),
    sqlite3.SQLITE_READONLY: ("the database is read-only", "read_only"),
    sqlite3.SQLITE_IOERR: ("the disk is full or failing", "failing"),
    sqlite3.SQLITE_CANTOPEN: ("the database cannot be opened", "failing"),
    sqlite3.SQLITE_CORRUPT: ("the database is damaged", "damaged"),
    sqlite3.SQLITE_NOTADB: ("the database is damaged", "damaged"),
}


class StorageError(Exception):
    """Nothing was written. The text is English, for the log and /healthz; players are told by `cause`."""

    def __init__(self, text: str, cause: Cause = "failing") -> None:
        super().__init__(text)
        self.cause = cause


def explained(error: sqlite3.DatabaseError) -> Exception:
    """A `StorageError` if the disk or the file is at fault, and otherwise the error itself."""
    known = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StorageError(*known) if known else error
