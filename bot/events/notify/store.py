"""Who has asked to be told when a lobby or tournament opens, and when they last were."""

from collections.abc import Iterable
from sqlite3 import Connection

QUIET_HOURS = 4
_QUIET_SECONDS = QUIET_HOURS * 3600


def subscribe(db: Connection, server_id: int, user_id: int, game: str | None) -> None:
    """To one game, or with None to all."""
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    db.execute(
        "INSERT INTO subscriptions (server_id, user_id, game) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET game = excluded.game",
        (server_id, user_id, game),
    )


def unsubscribe(db: Connection, server_id: int, user_id: int) -> None:
    db.execute("DELETE FROM subscriptions WHERE server_id = ? AND user_id = ?", (server_id, user_id))


def due(db: Connection, server_id: int, game: str | None, now: float, most: int) -> list[int]:
    """Those who may be told of this game now. Where there are too many, chance picks."""
    rows = db.execute(
        "SELECT user_id FROM subscriptions WHERE server_id = :server AND (game IS NULL OR game = :game)"
        " AND pinged_at <= :quiet AND user_id NOT IN (SELECT user_id FROM bars WHERE server_id = :server)"
        " ORDER BY random() LIMIT :most",
        {"server": server_id, "game": game, "quiet": now - _QUIET_SECONDS, "most": most},
    )
    return [user_id for (user_id,) in rows]


def claim(db: Connection, server_id: int, user_ids: Iterable[int], now: float) -> list[int]:
    """Marks as told, and returns, those who are still due: two lobbies may open at once."""
    mark = "UPDATE subscriptions SET pinged_at = ? WHERE server_id = ? AND user_id = ? AND pinged_at <= ?"
    return [each for each in user_ids if db.execute(mark, (now, server_id, each, now - _QUIET_SECONDS)).rowcount]
