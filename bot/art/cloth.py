"""The table itself: felt within a wooden rail, on a ground that suits both of Discord's themes."""

from functools import cache

from PIL import Image

from bot.art.colours import BRASS, CHESTNUT, EBONY, FELT_SHADES, NIGHT, WALNUT
from bot.art.pen import Pen

WIDTH = 720  # twice what a phone shows
END = 170  # the depth of each rounded end; between them every row is the same, which also makes the file small
_RADIUS = 130
_RAIL = ((2, WALNUT), (5, CHESTNUT), (11, WALNUT), (15, BRASS), (17, EBONY))
_SHADE_INSETS = (19, 23, 28, 35, 45, 59, 78, 103, 135)


def cloth(height: int, top: int, bottom: int) -> Image.Image:
    """A picture of this height, with the table between two of its rows."""
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    far, middle, near = _slices()
    image.paste(far, (0, top))
    image.paste(near, (0, bottom - END))
    image.paste(middle.resize((WIDTH, bottom - top - 2 * END), Image.Resampling.NEAREST), (0, top + END))
    return image


@cache
def _slices() -> tuple[Image.Image, Image.Image, Image.Image]:
    height = 2 * END + 1
    pen = Pen(WIDTH, height, zoom=2)
    pen.panel((0, 0, WIDTH, height), 0, NIGHT)
    for inset, colour in (*_RAIL, *zip(_SHADE_INSETS, FELT_SHADES, strict=True)):
        radius = min(max(_RADIUS - inset, 100), END - inset - 1)
        pen.panel((inset, inset, WIDTH - inset, height - inset), radius, colour)
    table = pen.finish().convert("RGB")
    return table.crop((0, 0, WIDTH, END)), table.crop((0, END, WIDTH, END + 1)), table.crop((0, END + 1, WIDTH, height))
