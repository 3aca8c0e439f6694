"""Files that Parlour must refuse, each with the words that it refuses them in."""

import sqlite3
from contextlib import closing

from bot.store import files


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def newer(path):
    files.prepare(path, [*files.migrations(), "CREATE TABLE later (id);"])


def damaged(path):
    files.prepare(path, files.migrations())
    data = path.read_bytes()
    path.write_bytes(data[:-8192] + b"\xff" * 8192)


def cut_short(path):
    files.prepare(path, files.migrations())
    path.write_bytes(path.read_bytes()[:10000])


UNFIT = {
    "newer": (newer, "from a newer Parlour"),
    "damaged": (damaged, "is damaged"),
    "cut short": (cut_short, "is damaged"),
    "empty": (lambda path: path.write_bytes(b""), "is damaged (empty or cut short)"),
    "one byte": (lambda path: path.write_bytes(b"S"), "is damaged (empty or cut short)"),
    "text": (lambda path: path.write_text("Shopping list\n" * 20), "is damaged (file is not a database)"),
    "foreign": (lambda path: run(path, "CREATE TABLE notes (text)"), "is not a Parlour database"),
    "foreign, versioned": (lambda path: run(path, "CREATE TABLE t (a); PRAGMA user_version = 90"), "is not a Parlour"),
    "foreign, empty": (lambda path: run(path, "PRAGMA user_version = 1"), "is not a Parlour database"),
}
