"""A server's seasons. One is stored once something counts towards it, so that no later setting redraws it."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice, takewhile
from sqlite3 import Connection
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.store import servers
from bot.store.servers import ServerSettings

NEVER = 1 << 40  # the end of a season on a server that has none
_ZONES_APART_SECONDS = 2 * 86400


class Season(NamedTuple):
    server_id: int
    began: int  # which names it on its server
    ends: int


def at(db: Connection, server_id: int, when: float) -> Season:
    latest = "SELECT began, ends FROM seasons WHERE server_id = ? AND began <= ? ORDER BY began DESC LIMIT 1"
    began, ends = db.execute(latest, (server_id, when)).fetchone() or (0, 0)
    if when < ends:
        return Season(server_id, began, ends)
    following = "SELECT min(began) FROM seasons WHERE server_id = ? AND began > ?"
    (next_began,) = db.execute(following, (server_id, when)).fetchone()
    first, last = _by_calendar(servers.settings(db, server_id), when)
    return Season(server_id, max(first, ends), min(last, next_began or NEVER))


def backwards(db: Connection, server_id: int, now: float) -> Iterator[Season]:
    """From the present one to the first that there can be."""
    yield (season := at(db, server_id, now))
    while season.began > 0:
        yield (season := at(db, server_id, season.began - 1))


def counted_back(db: Connection, server_id: int, now: float, back: int) -> Season:
    """0 is the present one."""
    return list(islice(backwards(db, server_id, now), max(back, 0) + 1))[-1]


def count_since(db: Connection, server_id: int, now: float, began: int) -> int:
    """How far back the one is that began then."""
    return len(list(takewhile(lambda season: season.began > began, backwards(db, server_id, now))))


def enter(db: Connection, server_id: int, now: float, channel_id: int | None) -> Season:
    """The present season, towards which something now counts in that channel."""
    season = at(db, server_id, now)
    db.execute(
        "INSERT INTO seasons (server_id, began, ends, channel_id) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET channel_id = coalesce(excluded.channel_id, channel_id)",
        (*season, channel_id),
    )
    return season


def set_length(db: Connection, server_id: int, now: float, months: int) -> None:
    """The present season goes on, until the next end that the new length gives."""
    season = at(db, server_id, now)
    _end_at(db, season, _by_calendar(servers.change_settings(db, server_id, season_months=months), now)[1])


def set_zone(db: Connection, server_id: int, now: float, zone: str | None) -> None:
    """The present season ends on the same date, at the new zone's midnight."""
    season = at(db, server_id, now)
    settings = servers.change_settings(db, server_id, zone=zone)
    if season.ends != NEVER:
        _end_at(db, season, max(_by_calendar(settings, season.ends - _ZONES_APART_SECONDS)[1], int(now) + 1))


def next_end(db: Connection, now: float) -> int | None:
    """Of those whose champions are yet to be posted."""
    (ends,) = db.execute("SELECT min(ends) FROM seasons WHERE NOT is_posted AND ends > ?", (now,)).fetchone()
    return int(ends) if ends else None


def unposted(db: Connection, now: float) -> list[Season]:
    query = "SELECT server_id, began, ends FROM seasons WHERE NOT is_posted AND ends <= ? ORDER BY ends"
    return list(map(Season._make, db.execute(query, (now,))))


def last_channel(db: Connection, season: Season) -> int | None:
    row = db.execute("SELECT channel_id FROM seasons WHERE server_id = ? AND began = ?", season[:2]).fetchone()
    return row[0] if row else None


def mark_posted(db: Connection, season: Season) -> None:
    db.execute("UPDATE seasons SET is_posted = 1 WHERE server_id = ? AND began = ?", season[:2])


def _end_at(db: Connection, season: Season, ends: int) -> None:
    db.execute(
        "INSERT INTO seasons (server_id, began, ends) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ends = excluded.ends",
        season._replace(ends=ends),
    )


def _by_calendar(settings: ServerSettings, when: float) -> tuple[int, int]:
    if not (months := settings.season_months):
        return 0, NEVER
    zone = ZoneInfo(settings.zone or "UTC")
    today = datetime.fromtimestamp(when, zone)
    first = (12 * today.year + today.month - 1) // months * months

    def start_of(month: int) -> int:
        return int(datetime(month // 12, month % 12 + 1, 1, tzinfo=zone).timestamp())

    return start_of(first), start_of(first + months)
