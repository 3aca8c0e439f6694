"""Days, counted in UTC from 1970."""

from datetime import date, timedelta

from bot.tables.deadlines import DAY

GRACE_SECONDS = 3600  # after midnight, for finishing a deal that was begun before it
_FIRST = date(1970, 1, 1)


def day_at(time: float) -> int:
    return int(time // DAY)


def date_of(day: int) -> str:
    return (_FIRST + timedelta(day)).isoformat()


def month_so_far(day: int) -> range:
    return range(day - (_FIRST + timedelta(day)).day + 1, day + 1)


def midnight_after(day: int) -> float:
    return (day + 1) * DAY


def closing_time(day: int) -> float:
    return midnight_after(day) + GRACE_SECONDS
