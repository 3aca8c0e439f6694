"""What a table does next if nobody presses anything, and when. All of it follows from the stored table."""

from bisect import bisect_right
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.tables import pauses, presence, stalling, turns
from bot.tables.model import RefusedError, Table
from rules.text import tr

DAY = 86400
TIMEOUTS_UNTIL_AWAY = 2
PING_SECONDS = 10
REMINDER_SHARE = 0.75  # of a long turn
LEAST_FAIR_WAIT = 5 * 60
IDLE_LOBBY_SECONDS = 30 * 60
IDLE_LOBBY_TURNS = 30  # of a slow one
IDLE_GAME_SECONDS = 7 * DAY
YIELDS_CHANNEL_SECONDS = 3600
HELD_SECONDS = DAY
PINGED, REMINDED, WARNED = 1, 2, 3  # values of `Turn.alarms`


class Due(NamedTuple):
    at: float
    what: Literal["computer", "alarm", "timeout", "votes", "expiry", "abandon"]
    seat: int = 0


def next_due(table: Table, pace: float, held_since: float | None = None) -> Due | None:
    """While the table's clock is held, only computers go on."""
    if table.ending:
        return None
    awaited, dues = turns.awaited(table), []
    if table.state and (unawaited := [index for index in table.state.acting if index not in awaited]):
        dues.append(Due(table.touched + pace * _paces(table), "computer", unawaited[0]))
    if held_since is not None:
        patience = IDLE_GAME_SECONDS if table.place.is_outside else HELD_SECONDS  # there, any press ends the hold
        return min([*dues, Due(held_since + table.timer + patience, "abandon")])
    dues += [Due(vote.lapses, "votes") for vote in table.votes]
    if table.is_lobby or (awaited and (table.is_paused or not table.timer)):
        dues.append(Due(expiry(table), "expiry"))
    elif awaited:
        dues += [Due(table.turn.began + stalling.seconds_for(table, index), "timeout", index) for index in awaited]
    if awaited:
        dues += [Due(at, "alarm") for at in alarm_times(table)[table.turn.alarms :][:1]]
    return min(dues)


def deadline(table: Table, index: int) -> float | None:
    """When the seat's turn times out, supposing that it is awaited."""
    seconds = stalling.seconds_for(table, index)
    return table.turn.began + seconds if seconds else None


def expiry(table: Table) -> float:
    if table.is_paused:
        return table.touched + pauses.PATIENCE_SECONDS
    return table.touched + (lobby_seconds(table) if table.is_lobby else IDLE_GAME_SECONDS)


def lobby_seconds(table: Table) -> int:
    """For how long it may stand idle."""
    return min(IDLE_LOBBY_TURNS * table.timer, IDLE_GAME_SECONDS) if table.is_slow else IDLE_LOBBY_SECONDS


def alarm_times(table: Table) -> list[float]:
    """When those awaited are pinged: first, then as a reminder, then as a warning that the table will close."""
    timer, began, idle_since = table.timer, table.turn.began, table.touched
    if table.is_paused:
        return [idle_since + PING_SECONDS, idle_since + pauses.PATIENCE_SECONDS / 2]
    if table.is_slow:
        return [began, began + timer * REMINDER_SHARE]
    if timer:
        return [idle_since + min(PING_SECONDS, timer / 2)]
    # Where people have been taking hours, it is not fair to give up on one of them in minutes.
    fair_wait = min(max(LEAST_FAIR_WAIT, 2 * table.slowest), DAY)
    warning = expiry(table) - DAY
    return [warning] * WARNED if table.is_solo else [idle_since + PING_SECONDS, idle_since + fair_wait, warning]


def can_be_covered(table: Table) -> bool:
    return table.turn.alarms >= REMINDED and not table.timer and not table.is_solo and bool(turns.awaited(table))


def cover(table: Table, now: float, user_id: int) -> Table:
    """With no timer, hands the seats of those who are keeping everyone waiting to computers."""
    awaited = turns.awaited(table)
    if presence.require_seat(table, user_id) in awaited or user_id not in table.attending:
        raise RefusedError(tr("Only the players who are being kept waiting can do that."))
    if not can_be_covered(table):
        raise RefusedError(tr("Nobody has been keeping the table waiting for long."))
    for index in awaited:
        table = table.with_seat(index, presence="away")
    return table


def yields_channel(table: Table, now: float) -> bool:
    is_idle = table.is_paused or now - table.touched >= YIELDS_CHANNEL_SECONDS
    return table.venue.is_public and (table.is_slow or (table.is_playing and is_idle))


def _paces(table: Table) -> float:
    """The pause before a computer's move. It depends on nothing hidden, so it gives nothing away."""
    if table.is_hurried or not presence.voters(table):
        return 0
    if table.moves > table.turn.first_move:
        return 0.25 * turns.tempo(table)  # a turn may have a dozen moves
    is_after_showdown = table.cards.number > 1 and not table.cards.played
    return (2 if is_after_showdown else 1) * turns.tempo(table)


def lapse(table: Table, due: Due) -> Table:
    """What comes of reaching `due`, unless that is a computer's move."""
    if due.what == "expiry" and table.is_paused:
        return pauses.close(table)
    if due.what in ("expiry", "abandon"):
        return replace(table, ending="expired" if due.what == "expiry" else "gone")
    if due.what == "votes":
        return replace(table, votes=tuple(vote for vote in table.votes if vote.lapses > due.at))
    if due.what == "alarm":
        return replace(table, turn=replace(table.turn, alarms=bisect_right(alarm_times(table), due.at)))
    timeouts = table.seats[due.seat].timeouts + 1
    table = table.with_seat(
        due.seat,
        timeouts=timeouts,
        presence="away" if timeouts >= TIMEOUTS_UNTIL_AWAY else "here",
        stalls=stalling.after_turn(table, due.seat, table.timer),
    )
    return stalling.enforce(replace(table, turn=replace(table.turn, lapsed=(*table.turn.lapsed, due.seat))), due.seat)


def give_back(table: Table, now: float, since: float) -> Table:
    """The time from `since` until now is not held against anyone. Most tables without a timer need no change."""
    if (due := next_due(table, 0)) is None:
        return table
    lost = now - max(since, table.opened)
    is_long = pauses.is_long(table, lost)
    if table.is_lobby and lost > lobby_seconds(table):
        return pauses.close(table)
    is_counting = table.is_lobby or table.votes or (table.timer and turns.awaited(table))
    if not (is_long or is_counting or due.at <= now):
        return table

    def later(time: float) -> float:
        return time + max(now - max(since, time), 0)

    votes = tuple(vote._replace(lapses=vote.lapses + lost) for vote in table.votes)
    turn = replace(table.turn, began=later(table.turn.began))
    table = replace(table, touched=later(table.touched), turn=turn, votes=votes)
    return pauses.interrupt(table) if is_long and table.is_playing else table


def follow_clock(table: Table, now: float, step: float) -> Table:
    """After the system's clock has jumped by `step`, or has been found to stand before the table's own times."""

    def moved(time: float) -> float:
        return min(time + step, now)

    turn, votes = table.turn, tuple(vote._replace(lapses=vote.lapses + step) for vote in table.votes)
    turn = replace(turn, began=moved(turn.began))
    return replace(table, opened=moved(table.opened), touched=moved(table.touched), turn=turn, votes=votes)
