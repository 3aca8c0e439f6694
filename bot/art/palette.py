"""One palette for every picture. Working one out for each took longer than drawing and compressing it."""

from itertools import chain

from PIL import Image

from bot.art import colours as c
from bot.art.strokes import LINE_COLOURS

# A ground, the inks that are smoothed against it, and how many shades lie between them.
_RAMPS = (
    (c.PAPER, (c.BLACK, c.RED), 9),
    (c.DEEP_FELT, (*LINE_COLOURS, c.GOLD, c.FAINT_CHALK), 6),
    (c.RAIL, (c.GOLD, c.CHALK), 6),
    (c.WINE, (c.CHALK, c.ROSE), 5),
    (c.FELT, (c.CHALK, c.GOLD, c.ROSE), 3),
    (c.WALNUT, (c.CHALK, c.GOLD, c.SKY, c.ROSE), 4),
    (c.CHESTNUT, (c.EBONY, c.PARCHMENT), 4),
    (c.PARCHMENT, (c.BLACK, c.RED, c.BLUE, c.GOLD), 4),
    (c.RAIL, (c.SILVER, c.BRONZE), 4),
    (c.DEEP_FELT, (c.PALE_FELT,), 3),
    *((c.BLACK, (cloth,), 3) for cloth in (c.SKIN, c.GOLD, c.RED, c.BLUE)),
    (c.GOLD, (c.RED, c.BLUE), 3),
)
_FLAT = (*(value for value in vars(c).values() if isinstance(value, tuple)), *LINE_COLOURS)
_SHADES = (
    c.blend(ground, ink, (step + 1) / (steps + 1))
    for ground, inks, steps in _RAMPS
    for ink in inks
    for step in range(steps)
)
_PALETTE = Image.new("P", (1, 1))
_PALETTE.putpalette(bytes(chain(*_FLAT, *_SHADES)))


def reduced(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_PALETTE, dither=Image.Dither.NONE)
