"""The font, and single lines of text in it."""

from functools import lru_cache
from importlib import resources
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.art.colours import Colour
from bot.art.shapes import Point

ELLIPSIS = "…"
_CAPITAL_HEIGHT = 0.73
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=8)
def font(size: int) -> ImageFont.FreeTypeFont:
    # Opened by path, because Pillow copies the whole font for every size that it loads from a stream.
    with resources.as_file(resources.files("bot.art") / "fonts" / "DejaVuSans-Bold.ttf") as path:
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def width_of(text: str, size: int) -> int:
    return round(font(size).getlength(text))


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
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def ink(text: str, size: int) -> tuple[Image.Image, int, int]:
    """A mask of the text, and where its corner lies from the start of the baseline."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), anchor="ls")
    return mask, left, top


# The same names and captions come round deal after deal, and setting them is slow.
_remembered_ink = lru_cache(maxsize=96)(ink)


def write(
    image: Image.Image,
    text: str,
    anchor: Point,
    size: int,
    colour: Colour,
    align: Literal["left", "centre", "right"] = "centre",
) -> None:
    """The anchor is level with the middle of a capital letter."""
    if not text:
        return
    mask, left, top = _remembered_ink(text, size)
    start = anchor[0] - width_of(text, size) * _SHARE_LEFT_OF_ANCHOR[align]
    baseline = anchor[1] + size * _CAPITAL_HEIGHT / 2
    image.paste(colour, (round(start) + left, round(baseline) + top), mask)
