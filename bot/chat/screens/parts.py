"""Buttons, menus and the small pieces of Discord's markup."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, TypeAlias

from bot.tables.model import Place
from rules.cards import SUITS

Json: TypeAlias = dict[str, Any]
ROW_WIDTH = 5
_MARKUP = re.compile(r"[\\*_~|`\[\]()<>@:]")


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


def readable(text: str) -> str:
    """Keeps suits as text in the theme's own colour; as emoji, ♠ and ♣ vanish on the dark theme."""
    for suit in SUITS.values():
        text = text.replace(suit, f"{suit}\N{VARIATION SELECTOR-15}")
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
    options = [{"value": value, "label": label[:100], "default": value in picked} for value, label in choices.items()]
    sizes = {"min_values": 0, "max_values": len(options)} if several else {}
    return {"type": 3, "custom_id": custom_id, "placeholder": placeholder, "options": options} | sizes


def in_rows(buttons: Sequence[Json], width: int = ROW_WIDTH) -> list[Sequence[Json]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def countdown(time: float) -> str:
    return f"<t:{int(time)}:R>"


def link(place: Place, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{place.server_id}/{place.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def place_name(place: Place) -> str:
    """Text from users: anywhere but in a label, it must be `escaped`."""
    names = f"{place.server_name} › #{place.channel_name}"
    return "".join(character for character in names if character.isprintable())


def duration(seconds: int) -> str:
    for size, unit in ((3600, "h"), (60, "min")):
        if seconds >= 2 * size and seconds % size == 0:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"


def escaped(text: str) -> str:
    """Text from users, made inert in the middle of a line."""
    return _MARKUP.sub(r"\\\g<0>", text)
