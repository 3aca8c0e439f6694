"""Measuring, breaking and setting lines of text."""

import re
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.art.colours import Colour
from bot.art.shapes import Point
from bot.art.typefaces import font, runs

ELLIPSIS = "…"
_CAPITAL_HEIGHT = 0.71
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}
# Japanese has no spaces, and may break before any kanji or hiragana.
_WORD = re.compile(r" ?[^ ][^ \u3041-\u3096\u4e00-\u9fff]*")


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    return round(sum(font(file, size).getlength(run) for file, run in runs(text)))


@lru_cache(maxsize=1024)
def shorten(text: str, size: int, room: float) -> str:
    """As much of the text as fits, with an ellipsis if that is not all of it."""
    if width_of(text, size) <= room:
        return text
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if width_of(text[:middle] + ELLIPSIS, size) <= room:
            fits = middle
        else:
            too_long = middle
    return text[:fits].rstrip() + ELLIPSIS


def wrap(text: str, size: int, room: float) -> list[str]:
    """Breaks only between words, so a long word may overrun."""
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and width_of(lines[-1] + word, size) <= room:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    return lines


def ink(text: str, size: int) -> tuple[Image.Image, int, int]:
    """A mask of the text, and where its corner lies from the start of the baseline."""
    sheet = Image.new("L", (width_of(text, size) + 2 * size, 2 * size))
    start, baseline, draw = size, size * 3 // 2, ImageDraw.Draw(sheet)
    along = float(start)
    for file, run in runs(text):
        draw.text((along, baseline), run, 255, font(file, size), anchor="ls")
        along += font(file, size).getlength(run)
    box = sheet.getbbox() or (0, 0, 1, 1)
    return sheet.crop(box), box[0] - start, box[1] - baseline


# The same names and figures come round move after move, and setting them is slow.
_remembered_ink = lru_cache(maxsize=1024)(ink)


def set_at(text: str, size: int, start: float, middle: float) -> tuple[Image.Image, int, int]:
    """A mask of the text, and where its corner goes. `middle` is level with the middle of a capital letter."""
    mask, left, top = _remembered_ink(text, size)
    return mask, round(start) + left, round(middle + size * _CAPITAL_HEIGHT / 2) + top


def write(
    image: Image.Image,
    text: str,
    anchor: Point,
    size: int,
    colour: Colour,
    align: Literal["left", "centre", "right"] = "centre",
) -> None:
    if text:
        start = anchor[0] - width_of(text, size) * _SHARE_LEFT_OF_ANCHOR[align]
        mask, left, top = set_at(text, size, start, anchor[1])
        image.paste(colour, (left, top), mask)
