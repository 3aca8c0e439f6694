"""Someone who keeps running the clock down gets a shorter one, and then loses the seat."""

from bot.tables import presence
from bot.tables.model import SLOW_TIMER, TIMERS, Table

HALVED_AT, QUARTERED_AT, UNSEATED_AT = 3, 5, 7  # stalls
_LEAST_TIMER = 30  # below this, anyone may need most of a turn
_STALLING_SHARE, _PROMPT_SHARE = 0.75, 0.33


def seconds_for(table: Table, index: int) -> int:
    """The length of the seat's turn; 0 for no limit."""
    stalls, timer = table.seats[index].stalls, 0 if table.is_paused else table.timer
    if stalls < HALVED_AT or not timer:
        return timer
    return max(timer // (2 if stalls < QUARTERED_AT else 4), TIMERS[0])


def after_turn(table: Table, index: int, taken: float) -> int:
    """The seat's stalls, after a turn that took this long."""
    stalls, allowed = table.seats[index].stalls, seconds_for(table, index)
    if not 0 < allowed < SLOW_TIMER or table.is_solo:
        return stalls
    if taken >= allowed or (taken > allowed * _STALLING_SHARE and table.timer >= _LEAST_TIMER):
        return stalls + 1
    return max(stalls - 1, 0) if taken < allowed * _PROMPT_SHARE else stalls


def enforce(table: Table, index: int) -> Table:
    is_due = table.seats[index].stalls >= UNSEATED_AT and not table.ending
    return presence.unseat(table, index, "stalled") if is_due else table
