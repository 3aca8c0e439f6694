"""Turns untrusted text into text that the fonts draw properly."""

import re
import unicodedata
from functools import lru_cache

from bot.art.lettering import width_of, wrap
from bot.art.subjects import Names
from bot.art.typefaces import as_seen, file_with
from rules.cards import SUITS

# More than any picture has room for; it bounds the work that one name can cause.
_LONGEST = 120

_EMOJI = re.compile(
    "[^0-9#*]\ufe0f"  # a symbol that asks to be shown as an emoji
    "|[\u203c\u2049\u2300-\u23ff\u25fd\u25fe\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
    "|[\u20e3\ufe00-\ufe0f]"  # keycaps and variation selectors
)
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs"}
_VOWEL_POINTS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]"
)  # Hebrew and Arabic read without them
# DejaVu has Lao, among these, but the basic layout engine cannot shape it.
_SOUTH_ASIAN_SCRIPTS = range(0x0900, 0x10A0)


@lru_cache(maxsize=1024)
def choose(names: Names) -> str:
    """The first name that can be drawn whole, or nothing if none can."""
    for name in names:
        tidy = _tidy(_EMOJI.sub("", name))
        if tidy and _is_drawable(tidy):
            return tidy
    return ""


def phrase(text: str, size: int, room: float, most_lines: int = 1) -> list[str]:
    """The lines of a title or caption. Part of one could mislead, so there are none unless all of it can be drawn."""
    lines = wrap(drawable(text), size, room)
    return lines if len(lines) <= most_lines and all(width_of(line, size) <= room for line in lines) else []


@lru_cache(maxsize=1024)
def drawable(text: str) -> str:
    """Our own words, or nothing if some of them cannot be drawn. A name among them loses its emoji."""
    tidy = _tidy(_EMOJI.sub(lambda found: found[0][0] if found[0][0] in SUITS.values() else "", text))
    return tidy if _is_drawable(tidy) else ""


def _tidy(text: str) -> str:
    spaced = " ".join(text.split())[: _LONGEST * 4]
    visible = "".join(char for char in spaced if unicodedata.category(char) not in _INVISIBLE_CATEGORIES)
    # NFKC joins accents to their letters, and turns decorative alphabets into plain ones.
    return " ".join(_VOWEL_POINTS.sub("", unicodedata.normalize("NFKC", visible)).split())[:_LONGEST]


def _is_drawable(text: str) -> bool:
    # An accent still loose after normalising would need a shaping engine to place it.
    if any(unicodedata.category(char)[0] in "MC" or ord(char) in _SOUTH_ASIAN_SCRIPTS for char in text):
        return False
    return all(map(file_with, as_seen(text)))
