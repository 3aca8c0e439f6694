"""How to reach each person, and in which language."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True, slots=True)
class Contact:
    wants_dms: bool = True
    dm_channel_id: int | None = None
    dms_closed_until: float = 0.0
    wants_pings: bool = True
    has_had_dm: bool = False  # an open channel may never have been written in

    def takes_dms(self, now: float) -> bool:
        return self.wants_dms and self.dms_closed_until <= now


def contacts(db: Connection, user_ids: Collection[int]) -> dict[int, Contact]:
    rows = db.execute(
        "SELECT id, wants_dms, dm_channel_id, dms_closed_until, wants_pings, has_had_dm FROM people"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps([*user_ids]),),
    )
    found = {
        user_id: Contact(bool(dms), channel, until, bool(pings), bool(has_had_dm))
        for user_id, dms, channel, until, pings, has_had_dm in rows
    }
    return {user_id: found.get(user_id, Contact()) for user_id in user_ids}


def choose_dms(db: Connection, user_id: int, wanted: bool) -> None:
    _set(db, user_id, "wants_dms", wanted)
    _set(db, user_id, "dms_closed_until", 0)


def choose_pings(db: Connection, user_id: int, wanted: bool) -> None:
    _set(db, user_id, "wants_pings", wanted)


def choose_words(db: Connection, user_id: int, wanted: bool) -> None:
    _set(db, user_id, "wants_words", wanted)


def wanting_words(db: Connection) -> set[int]:
    """Those who chose plain words in place of pictures."""
    return {user_id for (user_id,) in db.execute("SELECT id FROM people WHERE wants_words")}


def choose_language(db: Connection, user_id: int, language: str | None) -> None:
    _set(db, user_id, "language", language)


def language(db: Connection, user_id: int) -> str | None:
    row = db.execute("SELECT language FROM people WHERE id = ?", (user_id,)).fetchone()
    return row[0] if row else None


def languages(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, language FROM people WHERE language IS NOT NULL"))


def remember_dms(db: Connection, user_id: int, channel_id: int | None, closed_until: float) -> None:
    _set(db, user_id, "dm_channel_id", channel_id)
    _set(db, user_id, "dms_closed_until", closed_until)


def _set(db: Connection, user_id: int, column: str, value: object) -> None:
    query = f"INSERT INTO people (id, {column}) VALUES (:id, :value) ON CONFLICT DO UPDATE SET {column} = :value"
    db.execute(query, {"id": user_id, "value": value})
