"""What Parlour needs of the SQLite that Python was built with."""

import sqlite3
from contextlib import closing

LEAST_VERSION = (3, 35)  # for an upsert that names no target


def shortfall() -> str | None:
    """Why Parlour cannot run on it, with the cure, if it cannot."""
    cure = "Use a newer system's Python, the one from python.org, or Parlour's Docker image."
    if sqlite3.sqlite_version_info < LEAST_VERSION:
        least = ".".join(map(str, LEAST_VERSION))
        return f"This Python has SQLite {sqlite3.sqlite_version}, and Parlour needs {least} or later. {cure}"
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json('1')")
    except sqlite3.OperationalError:
        return f"This Python's SQLite was built without the JSON functions that Parlour needs. {cure}"
    return None
