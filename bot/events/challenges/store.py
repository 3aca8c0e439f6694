"""Challenges until their message is settled, who refuses them, and the last day's that were not taken up."""

from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.events.challenges.model import OPEN_SECONDS, Challenge
from bot.store import codec, erasures


class Unanswered(NamedTuple):
    """One person's challenges of the last day that were not accepted."""

    in_all: int
    to_rival: int
    was_declined: bool  # by that rival


def add(db: Connection, challenge: Challenge) -> None:
    server_id = challenge.place.server_id
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    db.execute("INSERT INTO challenges VALUES (?, ?, ?, NULL)", (challenge.id, server_id, codec.encode(challenge)))
    marks = erasures.mark(db, challenge.challenger.id), erasures.mark(db, challenge.rival.id)
    db.execute("INSERT INTO challenges_unanswered VALUES (?, ?, ?, ?, 0)", (challenge.id, *marks, challenge.made))


def save(db: Connection, challenge: Challenge) -> None:
    db.execute("UPDATE challenges SET snapshot = ? WHERE id = ?", (codec.encode(challenge), challenge.id))
    if challenge.stage == "accepted":
        db.execute("DELETE FROM challenges_unanswered WHERE id = ?", (challenge.id,))
    elif challenge.stage == "declined":
        db.execute("UPDATE challenges_unanswered SET is_declined = 1 WHERE id = ?", (challenge.id,))


def load(db: Connection) -> list[tuple[Challenge, bytes | None]]:
    """Each with what is stored of its message."""
    rows = db.execute("SELECT snapshot, CAST(display AS BLOB) FROM challenges").fetchall()
    return [(codec.decode(Challenge, snapshot), display) for snapshot, display in rows]


def save_display(db: Connection, challenge_id: int, display: str) -> None:
    db.execute("UPDATE challenges SET display = ? WHERE id = ?", (display, challenge_id))


def forget(db: Connection, challenge_id: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ?", (challenge_id,))


def was_dealt(db: Connection, challenge_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE id = ?", (challenge_id,)).fetchone())


def note_game(db: Connection, game_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO challenge_games VALUES (?)", (game_id,))


def is_game_of_one(db: Connection, game_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM challenge_games WHERE game_id = ?", (game_id,)).fetchone())


def unanswered(db: Connection, challenger_id: int, rival_id: int, now: float) -> Unanswered:
    query = "SELECT rival_mark = ?, is_declined FROM challenges_unanswered WHERE challenger_mark = ? AND at > ?"
    rows = db.execute(query, (erasures.mark(db, rival_id), erasures.mark(db, challenger_id), now - OPEN_SECONDS))
    sent = rows.fetchall()
    answers = [is_declined for is_to_rival, is_declined in sent if is_to_rival]
    return Unanswered(len(sent), len(answers), any(answers))


def expire(db: Connection, now: float) -> float | None:
    """Returns when the next is due to go."""
    db.execute("DELETE FROM challenges_unanswered WHERE at <= ?", (now - OPEN_SECONDS,))
    (oldest,) = db.execute("SELECT min(at) FROM challenges_unanswered").fetchone()
    return None if oldest is None else float(oldest) + OPEN_SECONDS


def refuses(db: Connection, user_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM challenges_refused WHERE user_id = ?", (user_id,)).fetchone())


def set_refusing(db: Connection, user_id: int, is_refusing: bool) -> None:
    if is_refusing:
        db.execute("INSERT OR IGNORE INTO challenges_refused VALUES (?)", (user_id,))
    else:
        db.execute("DELETE FROM challenges_refused WHERE user_id = ?", (user_id,))


def export(db: Connection, user_id: int) -> dict[str, Any]:
    query = "SELECT challenger_mark = :mark, at, is_declined FROM challenges_unanswered"
    rows = db.execute(f"{query} WHERE :mark IN (challenger_mark, rival_mark)", {"mark": erasures.mark(db, user_id)})
    return {
        "challenges_refused": refuses(db, user_id),
        "challenges_unanswered": [
            {"is_challenger": bool(is_own), "at": at, "is_declined": bool(is_declined)}
            for is_own, at, is_declined in rows
        ],
    }
