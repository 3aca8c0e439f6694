"""Who has asked to be told when a lobby or tournament opens, and the calls to them that are still standing."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store import servers
from bot.tables.venue import Place

QUIET_HOURS = 4
_QUIET_SECONDS = QUIET_HOURS * 3600


class Call(NamedTuple):
    id: int  # that of its lobby or sign-up
    place: Place  # of the ping
    user_ids: list[int]
    made: float
    display: bytes | None = None


def subscribe(db: Connection, server_id: int, user_id: int, game: str | None, *, only: bool) -> list[str] | None:
    """Adds a game, or with None every game. Returns all that they now follow, in the same way."""
    row = db.execute("SELECT games FROM subscriptions WHERE server_id = ? AND user_id = ?", (server_id, user_id))
    (before,) = row.fetchone() or ("",)
    if only:
        before = ""
    games = None if game is None or before is None else list(dict.fromkeys([*before.split(), game]))
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    db.execute(
        "INSERT INTO subscriptions (server_id, user_id, games) VALUES (?, ?, ?)"
        " ON CONFLICT (server_id, user_id) DO UPDATE SET games = excluded.games",
        (server_id, user_id, " ".join(games) if games else None),
    )
    return games


def unsubscribe(db: Connection, server_id: int, user_id: int) -> None:
    db.execute("DELETE FROM subscriptions WHERE server_id = ? AND user_id = ?", (server_id, user_id))


def due(db: Connection, server_id: int, game: str | None, present: Collection[int], now: float) -> list[int]:
    """Those who may be told of this game now, in an order of chance."""
    if game in servers.settings(db, server_id).games_off:
        return []
    rows = db.execute(
        "SELECT user_id, games FROM subscriptions WHERE server_id = ? AND pinged_at <= ? ORDER BY random()",
        (server_id, now - _QUIET_SECONDS),
    ).fetchall()
    keen = (user_id for user_id, games in rows if games is None or game in games.split())
    return [user_id for user_id in keen if user_id not in present and not servers.is_barred(db, server_id, user_id)]


def add_call(db: Connection, call_id: int, place: Place, user_ids: Iterable[int], now: float) -> Call | None:
    """To those who are still due, if any are: two lobbies may open at once."""
    mark = "UPDATE subscriptions SET pinged_at = ?, call_id = ? WHERE server_id = ? AND user_id = ? AND pinged_at <= ?"
    quiet = now - _QUIET_SECONDS
    told = [
        each for each in sorted(user_ids) if db.execute(mark, (now, call_id, place.server_id, each, quiet)).rowcount
    ]
    if not told:
        return None
    row = call_id, place.server_id, place.channel_id, place.locale, now
    db.execute("INSERT INTO calls (id, server_id, channel_id, locale, made_at) VALUES (?, ?, ?, ?, ?)", row)
    return Call(call_id, place, told, now)


def calls(db: Connection) -> list[Call]:
    told = "SELECT user_id FROM subscriptions WHERE server_id = ? AND call_id = ? ORDER BY user_id"
    rows = db.execute("SELECT id, server_id, channel_id, locale, made_at, CAST(display AS BLOB) FROM calls")
    standing = []
    for call_id, server_id, channel_id, locale, made, display in rows.fetchall():
        user_ids = [user_id for (user_id,) in db.execute(told, (server_id, call_id))]
        standing.append(Call(call_id, Place(server_id, channel_id, locale=locale), user_ids, made, display))
    return standing


def save_display(db: Connection, call_id: int, display: str) -> None:
    db.execute("UPDATE calls SET display = ? WHERE id = ?", (display, call_id))


def end_call(db: Connection, call: Call) -> None:
    forget = "UPDATE subscriptions SET call_id = NULL WHERE server_id = ? AND call_id = ?"
    db.execute(forget, (call.place.server_id, call.id))
    db.execute("DELETE FROM calls WHERE id = ?", (call.id,))


def export(db: Connection, user_id: int) -> list[dict[str, Any]]:
    rows = db.execute("SELECT server_id, games, pinged_at, call_id FROM subscriptions WHERE user_id = ?", (user_id,))
    return [
        {"server_id": str(server), "games": games and games.split(), "pinged_at": at, "called_to": call and str(call)}
        for server, games, at, call in rows
    ]


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM subscriptions WHERE user_id = ?", (user_id,))
