"""Turns untrusted text into text that the font draws properly."""

import re
import unicodedata
from functools import cache, lru_cache

from bot.art.lettering import ink, width_of, wrap
from bot.art.subjects import Names

# More than any picture has room for; it bounds the work that one name can cause.
_LONGEST = 120
_PROBE_SIZE = 22
_NEVER_A_CHARACTER = "\uffff"

_EMOJI = re.compile(
    "[^0-9#*]\ufe0f"  # a symbol that asks to be shown as an emoji
    "|[\u203c\u2049\u2300-\u23ff\u25fd\u25fe\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
    "|[\u20e3\ufe00-\ufe0f]"  # keycaps and variation selectors
)
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs"}
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
# The font has Lao, among these, but the basic layout engine cannot shape it.
_SOUTH_ASIAN_SCRIPTS = range(0x0900, 0x10A0)


def choose(names: Names) -> str:
    """The first name that can be drawn whole, or nothing if none can."""
    for name in names:
        tidy = _tidy(_EMOJI.sub("", name))
        if tidy and all(map(_is_drawable, tidy)):
            return tidy
    return ""


def phrase(text: str, size: int, room: float, most_lines: int = 1) -> list[str]:
    """The lines of a title or caption. Part of one could mislead, so there are none unless all of it can be drawn."""
    tidy = _tidy(text)
    if not all(map(_is_drawable, tidy)):
        return []
    lines = wrap(tidy, size, room)
    return lines if len(lines) <= most_lines and all(width_of(line, size) <= room for line in lines) else []


def _tidy(text: str) -> str:
    spaced = " ".join(text.split())[: _LONGEST * 4]
    visible = "".join(char for char in spaced if unicodedata.category(char) not in _INVISIBLE_CATEGORIES)
    # NFKC joins accents to their letters, and turns decorative alphabets into plain ones.
    return " ".join(unicodedata.normalize("NFKC", visible).split())[:_LONGEST]


@lru_cache(maxsize=1024)
def _is_drawable(char: str) -> bool:
    if char == " ":
        return True
    # An accent still loose after normalising would need a shaping engine to place it.
    if unicodedata.category(char)[0] in "MC":
        return False
    if unicodedata.bidirectional(char) in _RIGHT_TO_LEFT or ord(char) in _SOUTH_ASIAN_SCRIPTS:
        return False
    glyph = _glyph(char)
    return any(glyph) and glyph != _missing_glyph()


def _glyph(char: str) -> bytes:
    return ink(char, _PROBE_SIZE)[0].tobytes()


@cache
def _missing_glyph() -> bytes:
    return _glyph(_NEVER_A_CHARACTER)
