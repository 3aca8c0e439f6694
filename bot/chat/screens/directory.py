"""The list of a server's live tables."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.screens.layout import Panel, Screen
from rules.phrases import small
from rules.text import layout, tr, trn

MOST_LISTED = 10  # of each kind


class ListedTable(NamedTuple):
    title: str
    people: int
    is_open: bool  # it has room for another person
    channel_id: int
    link: str


def directory_screen(listings: Sequence[ListedTable]) -> Screen:
    lines = [
        *_section(tr("To join"), [each for each in listings if each.is_open]),
        *_section(tr("To watch"), [each for each in listings if not each.is_open]),
    ]
    none = [tr("No table is open. `/play` opens one, and `/notify` tells you when someone else does.")]
    return Screen(panels=[Panel(tr("Tables"), lines or none)])


def _section(heading: str, listings: Sequence[ListedTable]) -> list[str]:
    lines = list(map(_line, listings[:MOST_LISTED]))
    if hidden := len(listings) - len(lines):
        lines.append(small(trn("And {count} more table", "And {count} more tables", hidden)))
    return [layout("**{}**", heading), *lines, ""] if lines else []


def _line(listing: ListedTable) -> str:
    people = trn("{count} player", "{count} players", listing.people)
    return layout("[{}]({}) · <#{}> · {}", listing.title, listing.link, listing.channel_id, people)
