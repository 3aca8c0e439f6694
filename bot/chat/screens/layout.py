"""A screen, and how it becomes a message that fits Discord's limits."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, partial
from itertools import chain, groupby
from typing import Any

from bot import locales
from bot.art.subjects import Subject
from bot.chat.screens.parts import Json, readable
from bot.chat.screens.words import in_words
from rules.text import translate

COMPONENTS_V2 = 1 << 15
# Discord allows 2,000 and 4,000, and may count an emoji as two.
MOST_PLAIN_TEXT = 1900
MOST_TEXT = 3850
MOST_ALT_TEXT = 1000
MOST_LABEL = 80
PHONE_LINE, PAGE_HEIGHT = 31, 19  # characters and lines of English, on a phone that also shows a title and buttons
_EMOJI = re.compile(r"<:card_\w+:\d+>\s?")
_ONLY_CARDS = re.compile(rf"(?:{_EMOJI.pattern}\S+ ?)+")
_WORDED = ("label", "placeholder", "options")  # of a control
_ROW, _TEXT, _GALLERY, _SEPARATOR, _CONTAINER = 1, 10, 12, 14, 17


class Colour(IntEnum):
    FELT = 0x1F8B5A
    QUIET = 0x80848E
    GOLD = 0xF0B232
    INFO = 0x5865F2


@dataclass(frozen=True)
class Picture:
    subject: Subject
    alt_text: str

    @cached_property
    def filename(self) -> str:
        """It follows what is drawn, so a message that has a file of this name need not be sent it again."""
        return f"parlour-{_digest(repr(self.subject).encode())}.png"


@dataclass(frozen=True)
class Attachment:
    filename: str
    data: bytes = b""
    alt_text: str = ""
    id: int | None = None  # if the message has it already


@dataclass(frozen=True)
class Panel:
    title: str
    lines: Sequence[str]  # an empty one starts a new paragraph
    colour: Colour = Colour.INFO
    footer: str = ""
    picture: Picture | None = None
    is_picture_beneath: bool = False  # at full width and next to the buttons, as a plain message's always is
    grid: Callable[[], Sequence[str]] | None = None  # makes the text that takes the picture's place, if need be

    def without_picture(self) -> "Panel":
        grid = self.grid() if self.grid else ()
        return replace(self, lines=[*self.lines, "", *grid] if grid else self.lines, picture=None, grid=None)

    def paragraphs(self) -> list[str]:
        lines = [f"### {self.title}", *self.lines] if self.title else self.lines
        paragraphs = [
            readable("\n".join(map(_uncluttered, group))) for is_text, group in groupby(lines, bool) if is_text
        ]
        return [*paragraphs, f"-# {self.footer}"] if self.footer else paragraphs


@dataclass(frozen=True)
class Screen:
    content: str = ""
    panels: Sequence[Panel] = ()
    rows: Sequence[Sequence[Json]] = ()
    pings: Sequence[int] = ()  # the only people whom it may notify
    is_plain: bool = False  # for a message that a phone may announce: it shows nothing of one made of components

    @cached_property
    def body(self) -> Json:
        rows = [{"type": _ROW, "components": list(map(_control, row))} for row in self.rows if row]
        mentions = {"parse": [], "users": list(map(str, self.pings))} if self.pings else {"parse": []}
        texts = [[self.content] if self.content else [], *(panel.paragraphs() for panel in self.panels)]
        if self.is_plain or not (self.panels or rows):
            _fit(texts, MOST_PLAIN_TEXT)
            content = "\n".join(paragraph for paragraphs in texts for paragraph in paragraphs)
            return {"content": content, "components": rows, "allowed_mentions": mentions}
        _fit(texts, MOST_TEXT)
        heading = [{"type": _TEXT, "content": text} for text in texts[0]]
        components = [*heading, *chain(*map(_components, self.panels, texts[1:])), *rows]
        # Discord turns a plain message into components only if its content is cleared.
        return {"flags": COMPONENTS_V2, "content": None, "components": components, "allowed_mentions": mentions}

    @cached_property
    def digest(self) -> str:
        attached = self.picture_name if self.is_plain else None  # a plain body does not name its picture
        return _digest(json.dumps([self.body, attached] if attached else self.body).encode())

    @property
    def picture(self) -> Picture | None:
        return next((panel.picture for panel in self.panels if panel.picture), None)

    @property
    def picture_name(self) -> str | None:
        return picture.filename if (picture := self.picture) else None

    def without_picture(self) -> "Screen":
        return replace(self, panels=[panel.without_picture() for panel in self.panels])

    def in_words(self) -> "Screen":
        """For a screen reader: with no picture, and every card and suit spelt out, on the buttons too."""
        worded: Screen = _rewritten(self.without_picture(), in_words)
        return worded

    def without_emoji(self) -> "Screen":
        panels = [replace(panel, lines=[_EMOJI.sub("", line) for line in panel.lines]) for panel in self.panels]
        rows = [[{key: value for key, value in each.items() if key != "emoji"} for each in row] for row in self.rows]
        return replace(self, panels=panels, rows=rows)

    def translated(self, language: str | locales.Blend) -> "Screen":
        catalogue = locales.catalogue(language)
        return _rewritten(self, partial(translate, catalogue=catalogue)) if catalogue else self


def paged(*sections: Iterable[str]) -> list[list[str]]:
    """Pages that a phone shows whole. Each section is a paragraph, and a short one is kept on one page."""
    pages: list[list[str]] = [[]]
    for section in sections:
        lines = [line for line in section if line]
        for block in [lines] if _height(lines) <= PAGE_HEIGHT // 2 else [[line] for line in lines]:
            if block and any(pages[-1]) and _height([*pages[-1], *block]) > PAGE_HEIGHT:
                pages.append([])
            pages[-1] += block
        pages[-1].append("")
    return pages


def _height(lines: Sequence[str]) -> int:
    return sum(len(part) // PHONE_LINE + 1 for line in lines for part in line.split("\n"))


def _rewritten(part: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(part, str):
        return rewrite(part) if part else part
    if not part or isinstance(part, int):
        return part
    if isinstance(part, dict):
        return part | {key: _rewritten(part[key], rewrite) for key in _WORDED if key in part}
    if isinstance(part, (list, tuple)):
        return type(part)([_rewritten(item, rewrite) for item in part])
    if names := getattr(part, "__dataclass_fields__", None):
        return type(part)(*[_rewritten(getattr(part, name), rewrite) for name in names])
    return (lambda: _rewritten(part(), rewrite)) if callable(part) else part


def _control(control: Json) -> Json:
    if "options" in control:
        return control | {"options": [option | {"label": option["label"][:100]} for option in control["options"]]}
    return control | {"label": readable(control["label"])[:MOST_LABEL]} if "label" in control else control


def notice(text: str) -> Screen:
    """A line that can take the place of a page. Discord never turns components back into plain text."""
    return Screen(panels=[Panel("", [text], Colour.QUIET)])


def _uncluttered(line: str) -> str:
    """Faces are for the cards that a line is about. In a line that tells of several, they only repeat each name."""
    is_running_text = line.count("<:card_") > 1 and not line.startswith("#") and not _ONLY_CARDS.fullmatch(line)
    return _EMOJI.sub("", line) if is_running_text else line


def _components(panel: Panel, paragraphs: list[str]) -> list[Json]:
    parts: list[Json] = []
    for paragraph in paragraphs:
        parts += [{"type": _SEPARATOR, "divider": True}, {"type": _TEXT, "content": paragraph}]
    parts, beneath = parts[1:], []
    if panel.picture and panel.is_picture_beneath:
        beneath = [_gallery(panel.picture)]
    elif panel.picture:
        parts.insert(1 if panel.title else 0, _gallery(panel.picture))
    container = [{"type": _CONTAINER, "accent_color": int(panel.colour), "components": parts}] if parts else []
    return [*container, *beneath]


def _gallery(picture: Picture) -> Json:
    item = {"media": {"url": f"attachment://{picture.filename}"}, "description": picture.alt_text[:MOST_ALT_TEXT]}
    return {"type": _GALLERY, "items": [item]}


def _fit(texts: list[list[str]], limit: int) -> None:
    """Shortens the longest paragraphs until the whole fits. A list keeps its end, which tells how it came out."""
    while (excess := sum(len(text) + 1 for paragraphs in texts for text in paragraphs) - limit) > 0:
        holder = max(texts, key=lambda paragraphs: max(map(len, paragraphs), default=0))
        longest = max(holder, key=len)
        lines = [line for line in longest.split("\n") if line != "…"]
        if len(lines) > 3:
            shorter = "\n".join([*lines[:-3], "…", *lines[-2:]])
        else:
            kept = longest[: max(len(longest) - excess, len(longest) // 2) - 2]
            shorter = f"{kept.rpartition(' ')[0]} …"
        holder[holder.index(longest)] = shorter


def _digest(data: bytes) -> str:
    return hashlib.blake2s(data, digest_size=8).hexdigest()
