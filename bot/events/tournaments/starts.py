"""Reading the time at which a tournament is to begin."""

import re

from bot.tables.model import RefusedError
from rules.text import joined, tr

FURTHEST_DAYS = 30
_DAY = 86400
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), _DAY),
}
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>|(\d{10})")
_SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|\bat \d")


def parse(typed: str, now: float) -> float:
    text = " ".join(typed.lower().split()).removeprefix("in ")
    stamp = _TIMESTAMP.fullmatch(text)
    starts = int(stamp[1] or stamp[2]) if stamp else now + _seconds(text)
    if starts <= now:
        raise RefusedError(tr("`starts` has to be in the future."))
    if starts > now + FURTHEST_DAYS * _DAY:
        raise RefusedError(tr("`starts` is too far off: the most days ahead is {number}.", number=FURTHEST_DAYS))
    return starts


def _seconds(text: str) -> float:
    spans = _SPAN.findall(text)
    if spans and not _SPAN.sub("", text) and all(unit in _UNITS for _, unit in spans):
        return sum(float(number) * _UNITS[unit] for number, unit in spans)
    if _TIME_OF_DAY.search(text):
        cause = tr("Parlour doesn't know your time zone, so `starts` can't be a time of day.")
    elif text[-1:].isdecimal() and not _SPAN.sub("", text).strip("0123456789"):
        cause = tr("A number in `starts` needs a unit.")
    else:
        cause = tr("Parlour can't read `starts` as a time.")
    # Translators: what stands between backticks is typed in English.
    raise RefusedError(joined(" ", (cause, tr("Try `in 20m`, `in 1h 30m`, `in 2d` or a Discord timestamp."))))
