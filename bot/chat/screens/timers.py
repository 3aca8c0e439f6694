"""A turn's length, as it is offered in menus and suggested for what someone has typed."""

import re

from bot.chat.screens.parts import timer_text
from bot.tables.model import TIMERS

MINUTE, HOUR, DAY = 60, 3600, 86400
USUAL_TIMERS = (15, 30, 60, 120, 300, 600, HOUR, 2 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY)
_UNITS = {"seconds": 1, "secs": 1, "minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY}
_UNITS |= {"weeks": 7 * DAY}
_PART = re.compile(r"(\d{1,7}(?:[.,]\d{1,2})?)\s*([a-z]*)\s*")


def timer_choices(timers: tuple[int, ...] = (0, *USUAL_TIMERS)) -> dict[int, str]:
    return {seconds: timer_text(seconds) for seconds in timers}


def suggested_timers(typed: str) -> dict[int, str]:
    """For `90`, `2h`, `1.5 days` or `1h 30m`. A bare number may yet get any unit. Failing those, the usual timers."""
    typed = typed.strip().lower()
    readings = [_seconds(typed + unit) for unit in (("s", "m", "h", "d") if typed.isdecimal() else ("",))]
    allowed = tuple(seconds for seconds in readings if seconds is not None and (seconds == 0 or seconds in TIMERS))
    return timer_choices(allowed) or timer_choices()


def _seconds(typed: str) -> int | None:
    if not typed or _PART.sub("", typed):
        return None
    total = 0.0
    for number, word in _PART.findall(typed):
        unit = next((size for name, size in _UNITS.items() if word and name.startswith(word)), None)
        if unit is None:
            return None
        total += float(number.replace(",", ".")) * unit
    return round(total)
