"""People whom a server's moderators keep from playing. Each change says whether it changed anything."""

from sqlite3 import Connection


def add(db: Connection, server_id: int, user_id: int) -> bool:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    return bool(db.execute("INSERT OR IGNORE INTO bars VALUES (?, ?)", (server_id, user_id)).rowcount)


def lift(db: Connection, server_id: int, user_id: int) -> bool:
    return bool(db.execute("DELETE FROM bars WHERE server_id = ? AND user_id = ?", (server_id, user_id)).rowcount)
