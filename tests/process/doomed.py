"""`parlour`, which sends itself a real SIGKILL at one exact point in SQLite.

doomed.py before|after SQL run   at the commit of a statement that starts with SQL, once a file `armed` exists
doomed.py migrating SQL run      as such a statement starts, with one more migration than Parlour has
doomed.py never - run            with that migration, and no kill
"""

import os
import signal
import sqlite3
import sys
from functools import partial
from pathlib import Path

from bot.cli import main
from bot.store import files

MIGRATION = "CREATE TABLE added (id); UPDATE people SET wants_dms = 1; CREATE TABLE added_last (id);"


class Doomed(sqlite3.Connection):
    def __init__(self, *args, **kw):
        super().__init__(*args, **kw)
        self.is_marked = False
        self.set_trace_callback(self.trace)

    def trace(self, statement):
        if statement.strip().startswith(sql):
            self.is_marked = moment == "migrating" or Path("armed").exists()
            self.die_if("migrating")

    def execute(self, statement, *parameters):
        if statement == "COMMIT":
            self.die_if("before")
        cursor = super().execute(statement, *parameters)
        if statement == "COMMIT":
            self.die_if("after")
        return cursor

    def die_if(self, now):
        if self.is_marked and moment == now:
            os.kill(os.getpid(), signal.SIGKILL)


def connect_doomed(connect, *args, factory=sqlite3.Connection, **kw):
    return connect(*args, factory=type("Doomed", (Doomed, factory), {}), **kw)


if __name__ == "__main__":
    _, moment, sql, *arguments = sys.argv
    sqlite3.connect = partial(connect_doomed, sqlite3.connect)
    if moment in ("migrating", "never"):
        scripts = [*files.migrations(), MIGRATION]
        files.migrations = lambda: scripts
    sys.exit(main(arguments))
