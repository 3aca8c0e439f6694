"""Which font draws each character, and in what order and form.

Pillow shapes text only where the system has FriBiDi, which a plain install lacks. So right-to-left text is joined and
ordered here, and every machine draws the same pixels.
"""

import unicodedata
from functools import cache, lru_cache
from importlib import resources
from itertools import groupby

from arabic_reshaper import reshape
from bidi.algorithm import get_display
from PIL import ImageFont

DEJAVU = "DejaVuSans-Bold.ttf"
_FILES = ("RobotoCondensed-Bold.ttf", DEJAVU, "NotoSansCJKjp-Bold-subset.otf")  # in order of choice
_PROBE_SIZE = 22
_NEVER_A_CHARACTER = "\uffff"


@lru_cache(maxsize=24)
def font(file: str, size: int) -> ImageFont.FreeTypeFont:
    # Opened by path, because Pillow copies the whole font for every size that it loads from a stream.
    with resources.as_file(resources.files("bot.art") / "fonts" / file) as path:
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def file_with(char: str) -> str | None:
    if char == " ":
        return _FILES[0]
    return next((file for file in _FILES if any(glyph := _glyph(file, char)) and glyph != _missing_glyph(file)), None)


def runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text with its font's file, from left to right."""
    return [(file or DEJAVU, "".join(chars)) for file, chars in groupby(as_seen(text), file_with)]


def as_seen(text: str) -> str:
    """With Arabic letters joined, and everything in its order on the page."""
    directions = set(map(unicodedata.bidirectional, text))
    if not directions & {"R", "AL"}:
        return text
    # A right-to-left name at the start of a label must not turn the whole label round.
    return str(get_display(reshape(text), base_dir="L" if "L" in directions else "R"))


def _glyph(file: str, char: str) -> bytes:
    return bytes(font(file, _PROBE_SIZE).getmask(char))


@cache
def _missing_glyph(file: str) -> bytes:
    return _glyph(file, _NEVER_A_CHARACTER)
