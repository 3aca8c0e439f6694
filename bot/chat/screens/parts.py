"""The pieces that screens are built from."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeAlias

from bot.art.subjects import Subject
from bot.tables.model import Place
from rules.cards import SUITS

Json: TypeAlias = dict[str, Any]
MOST_DESCRIPTION = 4096
MOST_ALT_TEXT = 1024
ROW_WIDTH = 5


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Colour(IntEnum):
    FELT = 0x1F8B5A
    QUIET = 0x80848E
    GOLD = 0xF0B232
    INFO = 0x5865F2


@dataclass(frozen=True)
class Picture:
    subject: Subject
    alt_text: str

    @property
    def digest(self) -> str:
        return _digest(self.alt_text)


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes
    alt_text: str = ""


@dataclass(frozen=True)
class Screen:
    content: str = ""
    embeds: Sequence[Json] = ()
    rows: Sequence[Sequence[Json]] = ()
    picture: Picture | None = None
    ping: int | None = None  # the one person whom it may notify

    @cached_property
    def body(self) -> Json:
        return {
            "content": self.content,
            "embeds": list(self.embeds),
            "components": [{"type": 1, "components": list(row)} for row in self.rows if row],
            "allowed_mentions": {"parse": [], "users": [str(self.ping)]} if self.ping else {"parse": []},
        }

    @cached_property
    def digest(self) -> str:
        """Of everything but the picture."""
        return _digest(repr(self.body))

    @property
    def picture_digest(self) -> str | None:
        return self.picture.digest if self.picture else None


def readable(text: str) -> str:
    """Keeps suits as text in the theme's own colour; as emoji, ♠ and ♣ vanish on the dark theme."""
    for suit in SUITS.values():
        text = text.replace(suit, f"{suit}\N{VARIATION SELECTOR-15}")
    return text


def embed(title: str, lines: Iterable[str], colour: Colour = Colour.INFO, footer: str = "") -> Json:
    text = readable("\n".join(lines).strip())
    if len(text) > MOST_DESCRIPTION:
        text = text[: MOST_DESCRIPTION - 2].rpartition("\n")[0] + "\n…"
    built: Json = {"title": title, "color": int(colour)}
    return built | ({"description": text} if text else {}) | ({"footer": {"text": footer}} if footer else {})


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
    """Text from users, so only for footers and labels, which Discord shows as they are."""
    names = f"{place.server_name} › #{place.channel_name}"
    return "".join(character for character in names if character.isprintable())


def duration(seconds: int) -> str:
    for size, unit in ((3600, "h"), (60, "min")):
        if seconds >= 2 * size and seconds % size == 0:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()
