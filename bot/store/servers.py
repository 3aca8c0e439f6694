"""Servers: their settings, and their data's life after the bot is removed."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any

from bot.store import codec

PURGE_BATCH = 200


@dataclass(frozen=True)
class ServerSettings:
    channels: tuple[int, ...] = ()  # none named allows them all
    games_off: tuple[str, ...] = ()
    timer: int | None = None
    level: str | None = None
    timer_cap: int | None = None
    language: str | None = None
    event_channels: dict[str, int] = field(default_factory=dict)  # where each kind of event posts its results
    zone: str | None = None
    season_months: int = 1  # 0 for no seasons
    has_purses: bool = True
    organiser_role: int | None = None
    champion_role: int | None = None


def settings(db: Connection, server_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE id = ?", (server_id,)).fetchone()
    return codec.decode(ServerSettings, row[0]) if row else ServerSettings()


def change_settings(db: Connection, server_id: int, /, **changes: Any) -> ServerSettings:
    """A new timer or level takes the place of whatever the server's channels remembered."""
    changed = replace(settings(db, server_id), **changes)
    for name in changes.keys() & {"timer", "level"}:
        forget = "UPDATE house_rules SET rules = json_remove(rules, ?) WHERE server_id = ?"
        db.execute(forget, (f"$.{name}", server_id))
    db.execute(
        "INSERT INTO servers (id, settings) VALUES (?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (server_id, codec.encode(changed)),
    )
    return changed


def set_event_channel(db: Connection, server_id: int, kind: str, channel_id: int | None) -> None:
    channels = settings(db, server_id).event_channels | {kind: channel_id}
    change_settings(db, server_id, event_channels={each: chosen for each, chosen in channels.items() if chosen})


def forget_house_rules(db: Connection, server_id: int) -> None:
    db.execute("DELETE FROM house_rules WHERE server_id = ?", (server_id,))


def languages(db: Connection) -> dict[int, str]:
    chosen = "json_extract(settings, '$.language')"
    return dict(db.execute(f"SELECT id, {chosen} FROM servers WHERE {chosen} IS NOT NULL"))


def is_barred(db: Connection, server_id: int, user_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM bars WHERE server_id = ? AND user_id = ?", (server_id, user_id)).fetchone())


def known(db: Connection) -> set[int]:
    """Without server 0, which stands for DMs and is never left."""
    return {server_id for (server_id,) in db.execute("SELECT id FROM servers WHERE id")}


def mark_left(db: Connection, server_ids: Collection[int], now: float) -> None:
    rows = [(now, server_id) for server_id in server_ids]
    db.executemany("UPDATE servers SET left_at = ? WHERE id = ? AND left_at IS NULL", rows)


def mark_present(db: Connection, server_ids: Collection[int]) -> None:
    rows = [(server_id,) for server_id in server_ids]
    db.executemany("UPDATE servers SET left_at = NULL WHERE id = ? AND left_at IS NOT NULL", rows)


def purge_some(db: Connection, left_before: float) -> bool:
    """Delete a little of a departed server's data, so that moves are not held up. False when none is left."""
    row = db.execute("SELECT id FROM servers WHERE left_at < ? LIMIT 1", (left_before,)).fetchone()
    if row is None:
        return False
    some_games = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server_id = ? LIMIT ?)"
    if not db.execute(some_games, (row[0], PURGE_BATCH)).rowcount:
        db.execute("DELETE FROM servers WHERE id = ?", row)
        # A stated preference stays: forgetting it would start the DMs or pings again.
        db.execute(
            "DELETE FROM people WHERE wants_dms AND wants_pings AND NOT wants_words AND language IS NULL"
            " AND id NOT IN (SELECT user_id FROM totals)"
        )
    return True
