"""The time at which a tournament is to begin, as people type it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.tables.model import RefusedError
from rules.text import joined, tr

FURTHEST_DAYS = 30
EXAMPLES = ("in 20m", "in 1h", "20:00", "tomorrow 20:00", "friday 8pm", "saturday 8pm", "sunday 8pm")
_DAY = 86400
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), _DAY),
}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>|(\d{10})")
_SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b")
_EITHER_HALF = re.compile(r"\b[1-9]:\d\d(?!.*[ap]\.?m\b)")  # 8:30, but not 08:30 or 8:30pm
_YEAR_FIRST = re.compile(r"\b\d{4}[-/.]\d")
# Between them they show which parts of a date were typed. Both are in leap years, and in months of 31 days.
_BLANKS = datetime(2000, 1, 1), datetime(2004, 3, 3)
_UNREADABLE = tr("Parlour can't read `starts` as a time.")


def parse(typed: str, now: float, zone: str | None) -> float:
    text = " ".join(typed.lower().replace(",", " ").split()).removeprefix("in ")
    spans = _SPAN.findall(text)
    if stamp := _TIMESTAMP.fullmatch(text):
        starts = float(stamp[1] or stamp[2])
    elif spans and not _SPAN.sub("", text) and all(unit in _UNITS for _, unit in spans):
        starts = now + sum(float(number) * _UNITS[unit] for number, unit in spans)
    else:
        starts = _by_the_clock(text, now, zone)
    if starts <= now:
        raise RefusedError(tr("`starts` has to be in the future."))
    if starts > now + FURTHEST_DAYS * _DAY:
        raise RefusedError(tr("`starts` is too far off: the most days ahead is {number}.", number=FURTHEST_DAYS))
    return starts


def _by_the_clock(text: str, now: float, zone_name: str | None) -> float:
    text = re.sub(r"\b(\d\d?)\.(\d\d ?[ap]\.?m)", r"\1:\2", re.sub(r"\bnoon\b", "12:00", text))
    if not _TIME_OF_DAY.search(text):
        is_bare = text[-1:].isdecimal() and not _SPAN.sub("", text).strip("0123456789")
        raise _with_examples(tr("A number in `starts` needs a unit.") if is_bare else _UNREADABLE)
    with suppress(ValueError):
        if (stated := datetime.fromisoformat(text.upper())).tzinfo:
            return stated.timestamp()
    if not (zone_name or text.endswith(" utc")):
        raise RefusedError(
            tr("Parlour doesn't know your time zone. Add `zone`, or have the server's set in `/settings`.")
        )
    zone = UTC if text.endswith(" utc") else ZoneInfo(zone_name or "")
    readings = sorted(set(_readings(text.removesuffix(" utc"), datetime.fromtimestamp(now, zone))))
    if not readings:
        raise _with_examples(_UNREADABLE)
    if len(readings) > 1:
        suffix = " UTC" if zone is UTC else ""
        first, second = (f"{each:%Y-%m-%d %H:%M}{suffix}" for each in readings[:2])
        ambiguous = tr("That date is ambiguous. Type `{first}` or `{second}`.", first=first, second=second)
        raise RefusedError(ambiguous)
    return _instant(readings[0], zone)


def _readings(text: str, now: datetime) -> Iterator[datetime]:
    """Every local time that the text could mean."""
    from dateutil import parser  # slow to import, and seldom needed

    words, info = text.split(), parser.parserinfo()
    weekdays = {info.weekday(word) for word in words} - {None}
    ahead = {_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD}
    rest = " ".join(w for w in words if info.weekday(w) is None and w not in (*_DAYS_AHEAD, "this", "next"))
    for is_day_first in (False,) if _YEAR_FIRST.search(rest) else (False, True):
        try:
            one, other = (parser.parse(rest, default=blank, dayfirst=is_day_first) for blank in _BLANKS)
        except (ValueError, OverflowError):
            continue
        if one.tzinfo:  # the library reads "20:00 +2" and "20:00 -2", but people may mean a span by them
            continue
        given = {part: getattr(one, part) for part in ("year", "month", "day")}
        given = {part: value for part, value in given.items() if value == getattr(other, part)}
        for clock in _clocks(text, one.time()):
            day = _day(given, ahead, weekdays, clock, now)
            if day and weekdays <= {day.weekday()} and ahead <= {(day - now.date()).days}:
                yield datetime.combine(day, clock)
                if "next" in words:  # the coming Friday, to some; to others, the one after
                    yield datetime.combine(day + timedelta(weeks=1), clock)


def _clocks(text: str, read: time) -> list[time]:
    """The times of day that the text could mean, where the library has `read` it by the 24-hour clock."""
    if not 0 < read.hour < 12:
        return [read]
    evening = read.replace(hour=read.hour + 12)
    if "tonight" in text and not re.search(r"a\.?m", text):
        return [evening]
    return [read, evening] if _EITHER_HALF.search(text) else [read]


def _day(given: dict[str, int], ahead: set[int], weekdays: set[int | None], clock: time, now: datetime) -> date | None:
    """The one that is named, or else the first to come that fits."""
    if given and "day" not in given:
        return None
    if "year" in given:
        return date(**given) if "month" in given else None
    if ahead and not given:
        return now.date() + timedelta(min(ahead))
    for day in (now.date() + timedelta(days) for days in range(367)):
        is_named = all(getattr(day, part) == value for part, value in given.items())
        is_to_come = datetime.combine(day, clock) > now.replace(tzinfo=None)
        if (given and is_named) or (not given and is_to_come and weekdays <= {day.weekday()}):
            return day
    return None


def _instant(local: datetime, zone: tzinfo) -> float:
    before, after = (local.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if before > after:
        raise RefusedError(tr("The clocks go forward that night, and skip that time. Pick another."))
    if before < after:
        raise RefusedError(tr("The clocks go back that night, so that time comes twice. Pick another."))
    return before


def _with_examples(cause: str) -> RefusedError:
    # Translators: what stands between backticks is typed in English.
    examples = tr("Try `in 20m`, `20:00`, `friday 8pm` or `2027-03-05 20:00`.")
    return RefusedError(joined(" ", (cause, examples)))
