"""Tables in progress, and what a channel remembers between them."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

BANK = -1


def insert(db: Connection, table_id: int, server_id: int, channel_id: int, holds_channel: bool, snapshot: str) -> None:
    db.execute("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL", (server_id,))
    row = (table_id, server_id, channel_id, snapshot, holds_channel)
    db.execute("INSERT INTO tables VALUES (?, ?, ?, 'live', NULL, ?, ?)", row)


def update(db: Connection, table_id: int, snapshot: str) -> None:
    db.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (snapshot, table_id))


def end(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'ended' WHERE id = ?", (table_id,))


def give_up_channel(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET holds_channel = 0 WHERE id = ?", (table_id,))


def is_held(db: Connection, channel_id: int) -> bool:
    held = "SELECT 1 FROM tables WHERE channel_id = ? AND status = 'live' AND holds_channel"
    return bool(db.execute(held, (channel_id,)).fetchone())


def revive(db: Connection, table_id: int, has_ended: bool, holds_channel: bool, snapshot: str) -> None:
    row = ("ended" if has_ended else "live", holds_channel, snapshot, table_id)
    db.execute("UPDATE tables SET status = ?, holds_channel = ?, snapshot = ? WHERE id = ?", row)


def set_aside(db: Connection, table_id: int, now: float | None) -> None:
    """With no time it is only shelved: it never expires, and each start tries it again."""
    db.execute("UPDATE tables SET status = 'set aside', set_aside_at = ? WHERE id = ?", (now, table_id))


def delete(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def snapshots(db: Connection) -> Iterator[tuple[int, bool, bytes]]:
    """Each with its id, and whether it is shelved."""
    # As bytes, so that one snapshot that is not valid text cannot fail the whole query.
    return db.execute("SELECT id, status = 'set aside', CAST(snapshot AS BLOB) FROM tables WHERE set_aside_at IS NULL")


def add_deal(db: Connection, table_id: int, number: int, deal: str) -> None:
    db.execute("INSERT INTO deals VALUES (?, ?, ?)", (table_id, number, deal))


def deals(db: Connection, table_id: int) -> list[str]:
    return [deal for (deal,) in db.execute("SELECT deal FROM deals WHERE table_id = ? ORDER BY number", (table_id,))]


def pay(db: Connection, game_id: int, deal: int, gains: Sequence[int]) -> None:
    entries = [*enumerate(gains), (BANK, -sum(gains))]
    db.executemany("INSERT INTO ledger VALUES (?, ?, ?, ?)", [(game_id, deal, *entry) for entry in entries])


def chips(db: Connection, game_id: int) -> list[int]:
    held = "SELECT sum(chips) FROM ledger WHERE game_id = ? AND seat >= 0 GROUP BY seat ORDER BY seat"
    return [chips for (chips,) in db.execute(held, (game_id,))]


def note_alive(db: Connection, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO pulse VALUES (1, ?)", (now,))


def last_alive(db: Connection) -> float:
    return float(db.execute("SELECT total(at) FROM pulse").fetchone()[0])


def save_display(db: Connection, table_id: int, snapshot: str) -> None:
    db.execute("INSERT OR REPLACE INTO displays SELECT id, ? FROM tables WHERE id = ?", (snapshot, table_id))


def displays(db: Connection) -> dict[int, bytes]:
    return dict(db.execute("SELECT table_id, CAST(snapshot AS BLOB) FROM displays"))


def remember_rules(db: Connection, server_id: int, channel_id: int, game: str, rules: str) -> None:
    db.execute("INSERT OR REPLACE INTO house_rules VALUES (?, ?, ?, ?)", (channel_id, game, server_id, rules))


def remembered_rules(db: Connection, channel_id: int, game: str) -> str:
    row = db.execute("SELECT rules FROM house_rules WHERE channel_id = ? AND game = ?", (channel_id, game)).fetchone()
    return str(row[0]) if row else "{}"


def keep_waiting(db: Connection, server_id: int, channel_id: int, people: str, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO waiting VALUES (?, ?, ?, ?)", (channel_id, server_id, people, now))


def waiting(db: Connection, channel_id: int, since: float) -> str:
    row = db.execute("SELECT people FROM waiting WHERE channel_id = ? AND since > ?", (channel_id, since)).fetchone()
    return str(row[0]) if row else "[]"


def clear_waiting(db: Connection, channel_id: int) -> None:
    db.execute("DELETE FROM waiting WHERE channel_id = ?", (channel_id,))


def stop_waiting(db: Connection, user_id: int, server_id: int | None = None) -> bool:
    """On one server or on all. Whether the person was waiting anywhere."""
    was_waiting = False
    for channel_id, server, people in db.execute("SELECT channel_id, server_id, people FROM waiting").fetchall():
        others = [person for person in json.loads(people) if person["id"] != user_id]
        if server_id in (None, server) and len(others) < len(json.loads(people)):
            db.execute("UPDATE waiting SET people = ? WHERE channel_id = ?", (json.dumps(others), channel_id))
            was_waiting = True
    return was_waiting


def expire(db: Connection, waiting_before: float, set_aside_before: float) -> None:
    db.execute("DELETE FROM waiting WHERE since < ?", (waiting_before,))
    db.execute("DELETE FROM tables WHERE set_aside_at < ?", (set_aside_before,))
