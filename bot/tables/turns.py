"""Moves, and what a table does next if nobody presses anything."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.tables import presence
from bot.tables.model import DEFAULT_LEVEL, RefusedError, Table, Turn
from rules.game import IllegalMoveError
from rules.state import Deal

TIMEOUTS_UNTIL_AWAY = 2
NUDGE_AT_ONCE_FROM = 10 * 60
UNTIMED_NUDGE_SECONDS = 2 * 60
IDLE_LOBBY_SECONDS = 30 * 60
IDLE_GAME_SECONDS = 2 * 3600
PAUSED_SECONDS = 24 * 3600


class Due(NamedTuple):
    at: float
    what: Literal["computer", "nudge", "timeout", "expiry"]


class Moved(NamedTuple):
    table: Table
    ended: Deal | None


def awaited_seat(table: Table) -> int | None:
    """The seat whose person must now press something, if there is one."""
    if not table.is_playing or table.turn.timed_out or not table.seats[table.state.turn].is_attended:
        return None
    return None if automatic_move(table) else int(table.state.turn)


def automatic_move(table: Table) -> str | None:
    return table.game.play.automatic(table.game.view(table.state, table.state.turn))


def computer_level(table: Table) -> str:
    return DEFAULT_LEVEL if table.seats[table.state.turn].person else table.level


def deadline(table: Table) -> float | None:
    """When the turn times out, supposing that a person is awaited."""
    return table.turn.began + table.timer if table.timer and not table.paused else None


def lobby_expiry(table: Table) -> float:
    return table.touched + max(IDLE_LOBBY_SECONDS, table.timer)


def next_due(table: Table, pace: float) -> Due | None:
    if table.ending:
        return None
    if table.is_lobby:
        return Due(lobby_expiry(table), "expiry")
    if awaited_seat(table) is None:
        return Due(table.touched + pace * _paces(table), "computer")
    if table.paused:
        return Due(table.turn.began + table.timer + PAUSED_SECONDS, "expiry")
    timer = table.timer
    if not table.turn.nudged and (timer or not table.is_solo):
        wait = UNTIMED_NUDGE_SECONDS if not timer else 0 if timer >= NUDGE_AT_ONCE_FROM else timer / 2
        return Due(table.turn.began + wait, "nudge")
    return Due(table.turn.began + timer, "timeout") if timer else Due(table.touched + IDLE_GAME_SECONDS, "expiry")


def _paces(table: Table) -> float:
    """The pause before a computer's move. It depends on nothing hidden, so it gives nothing away."""
    if not any(seat.is_attended and table.game.play.is_in(table.state, i) for i, seat in enumerate(table.seats)):
        return 0
    if table.moves > table.turn.first_move:
        return 0.25  # a turn may have a dozen moves
    is_after_showdown = table.state.number > 1 and not table.state.played
    return 2 if is_after_showdown else 1


def require_turn(table: Table, user_id: int, move_number: int) -> int:
    """The person's seat, if the press that carried `move_number` is for the move now awaited from them."""
    index = presence.require_seat(table, user_id)
    if table.is_lobby:
        raise RefusedError("The game has not started yet.")
    if table.seats[index].presence != "here":
        raise RefusedError("A computer has your seat. Press Come back to play again.")
    if move_number != table.moves:
        now = "It is your turn again: use" if awaited_seat(table) == index else "It is not your turn now; see"
        raise RefusedError(f"That button is from an earlier move, so nothing changed. {now} your latest hand or /hand.")
    if table.state.turn != index:
        raise RefusedError("It is not your turn.")
    if table.turn.timed_out:
        raise RefusedError("Your time ran out, so a computer is taking this turn.")
    return index


def move_by_person(table: Table, now: float, user_id: int, move_number: int, move: str) -> Moved:
    index = require_turn(table, user_id, move_number)
    try:
        return _move(table.with_seat(index, timeouts=0) if table.seats[index].timeouts else table, now, move)
    except IllegalMoveError:
        raise RefusedError("You can't make that move now.") from None


def move_by_computer(table: Table, now: float, move: str) -> Moved:
    if table.seats[table.state.turn].person and not automatic_move(table):
        table = replace(table, stand_in_moves=(*table.stand_in_moves, table.moves))
    return _move(table, now, move)


def _move(table: Table, now: float, move: str) -> Moved:
    step = table.game.apply(table.state, move, table.shuffler)
    turn = table.turn if step.same_turn else Turn(table.moves + 1, now)
    ending = "finished" if step.state.turn is None else table.ending
    moved = replace(table, state=step.state, moves=table.moves + 1, turn=turn, touched=now, ending=ending)
    return Moved(moved, step.ended)


def lapse(table: Table, due: Due) -> Table:
    """What comes of a person's clock, or an idle table's, reaching `due`."""
    if due.what == "expiry":
        return replace(table, ending="expired")
    if due.what == "nudge":
        return replace(table, turn=replace(table.turn, nudged=True))
    index = table.state.turn
    timeouts = table.seats[index].timeouts + 1
    table = table.with_seat(index, timeouts=timeouts, presence="away" if timeouts >= TIMEOUTS_UNTIL_AWAY else "here")
    return presence.settle(replace(table, turn=replace(table.turn, timed_out=True)))


def take_hint(table: Table, now: float, user_id: int, move_number: int) -> Table:
    require_turn(table, user_id, move_number)
    if not table.is_solo:
        raise RefusedError("Hints are only for a table with one person at it.")
    return table if table.hinted else replace(table, hinted=True)


def pause(table: Table, now: float, reason: str | None) -> Table:
    """Stop the clock for `reason`, or with None, start it afresh."""
    if reason == table.paused:
        return table
    return replace(table if reason else fresh_clock(table, now), paused=reason)


def fresh_clock(table: Table, now: float) -> Table:
    return replace(table, touched=now, turn=replace(table.turn, began=now))


def after_outage(table: Table, now: float) -> Table:
    """Time when nobody could press anything is not held against them."""
    due = next_due(table, 0)
    if due is None or due.what == "computer":
        return table
    is_timed = table.is_playing and deadline(table) is not None
    return fresh_clock(table, now) if is_timed or (due.at <= now and not table.paused) else table
