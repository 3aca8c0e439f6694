"""Time zones, as people name them."""

import zoneinfo
from functools import cache

from bot.chat.delivery.reply import MOST_SUGGESTIONS
from bot.tables.model import RefusedError
from rules.text import tr

LONGEST = 40
# Not the likes of EST, which never changes its clocks, or Etc/GMT+2, which is two hours behind.
_AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "US")


def find(typed: str) -> str:
    """The zone with this name, or this city's."""
    wanted = _plain(typed)
    for name in _names():
        if wanted in (_plain(name), _plain(name.rpartition("/")[2])):
            return name
    raise RefusedError(tr("Parlour doesn't know that time zone. Give a name such as `Europe/Berlin`, or its city."))


def like(typed: str) -> list[str]:
    """Cities that begin so come first."""
    wanted = _plain(typed)
    found = [name for name in _names() if wanted in _plain(name)]
    return sorted(found, key=lambda name: f"/{wanted}" not in f"/{_plain(name)}")[:MOST_SUGGESTIONS]


@cache
def _names() -> list[str]:
    return ["UTC", *sorted(name for name in zoneinfo.available_timezones() if name.partition("/")[0] in _AREAS)]


def _plain(name: str) -> str:
    return "_".join(name.lower().split())
