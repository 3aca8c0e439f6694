"""Buttons, menus and the small pieces of Discord's markup."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, TypeAlias

from bot.tables.venue import NO_SERVER, Place
from rules.cards import SUITS
from rules.options import Value
from rules.text import tr, trc, trn

Json: TypeAlias = dict[str, Any]
ROW_WIDTH = 5
_TEXT_SUITS = [(suit, f"{suit}\N{VARIATION SELECTOR-15}") for suit in SUITS.values()]
_MARKUP = re.compile(r"[\\*_~|`\[\]()<>@:]|^[#+-]|(?<=\d)\.(?= )")


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


def readable(text: str) -> str:
    """Keeps suits as text in the theme's own colour; as emoji, ♠ and ♣ vanish on the dark theme."""
    for suit, as_text in _TEXT_SUITS:
        if suit in text:
            text = text.replace(suit, as_text)
    return text


def action_id(action: str, *arguments: object) -> str:
    return ":".join((action, *map(str, arguments)))


def button(label: str, action: str, *arguments: object, style: Style = Style.GREY, enabled: bool = True) -> Json:
    built: Json = {"type": 2, "style": int(style), "label": label, "custom_id": action_id(action, *arguments)}
    if not enabled:
        built["disabled"] = True
    return built


def menu(
    placeholder: str, custom_id: str, choices: dict[str, str], chosen: Iterable[str] = (), several: bool = False
) -> Json:
    """`choices` gives each value's label."""
    picked = set(chosen)
    options = [{"value": value, "label": label, "default": value in picked} for value, label in choices.items()]
    sizes = {"min_values": 0, "max_values": len(options)} if several else {}
    return {"type": 3, "custom_id": custom_id, "placeholder": placeholder, "options": options} | sizes


def in_rows(buttons: Sequence[Json], width: int = ROW_WIDTH) -> list[Sequence[Json]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def countdown(time: float) -> str:
    return f"<t:{int(time)}:R>"


def link(place: Place, message_id: int | None = None) -> str:
    server_id = place.outside_server_id if place.is_outside else place.server_id
    channel = f"https://discord.com/channels/{'@me' if server_id == NO_SERVER else server_id}/{place.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def place_name(place: Place) -> str:
    """Text from users: anywhere but in a label, it must be `escaped`."""
    return printable(place.channel_name if place.is_outside else f"{place.server_name} › #{place.channel_name}")


def printable(text: str) -> str:
    """Without the invisible characters that could turn a line round or hide a name."""
    return (
        text
        if text.isprintable()
        else "".join(c for c in text if unicodedata.category(c)[0] != "C" and c not in "\u2028\u2029")
    )


def shown_value(value: Value) -> str:
    if isinstance(value, bool):
        return trc("a switch", "on") if value else trc("a switch", "off")
    return str(value)


def level_name(level: str) -> str:
    names = {"easy": trc("level", "easy"), "normal": trc("level", "normal"), "hard": trc("level", "hard")}
    return names[level]


def timer_text(seconds: int) -> str:
    return tr("{time} a turn", time=duration(seconds)) if seconds else tr("No timer")


def duration(seconds: int) -> str:
    if seconds and seconds % 86400 == 0:
        return trn("{count} day", "{count} days", seconds // 86400)
    if seconds >= 7200 and seconds % 3600 == 0:
        return trc("hours", "{number} h", number=seconds // 3600)
    if seconds >= 120 and seconds % 60 == 0:
        return trc("minutes", "{number} min", number=seconds // 60)
    return trc("seconds", "{number} s", number=seconds)


def escaped(text: str) -> str:
    """Text from users, made inert anywhere in a line."""
    return _MARKUP.sub(r"\\\g<0>", text)
