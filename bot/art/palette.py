"""One palette for every picture. Working one out for each took longer than drawing and compressing it."""

from itertools import chain

from PIL import Image

from bot.art import colours as c
from bot.art.strokes import LINE_COLOURS

# A ground, the inks that are smoothed against it, and how many shades lie between them.
_RAMPS = (
    (c.PAPER, (c.BLACK, c.RED), 5),
    (c.dimmed(c.PAPER), (c.BLACK, c.dimmed(c.RED)), 3),
    (c.DEEP_FELT, (*LINE_COLOURS, c.GOLD, c.FAINT_CHALK), 4),
    (c.NIGHT, (c.GOLD, c.CHALK, c.SKY, c.ROSE, c.SILVER), 5),
    (c.SLATE, (c.GOLD, c.CHALK, c.NIGHT), 3),
    *((c.NIGHT, (colour,), 3) for colour in c.SEAT_COLOURS[2:]),
    (c.WINE, (c.CHALK,), 4),
    (c.FELT_SHADES[-1], (c.CHALK, c.GOLD, c.NIGHT), 4),
    (c.CHESTNUT, (c.EBONY, c.PARCHMENT), 3),
    (c.PARCHMENT, (c.BLACK, c.RED, c.BLUE, c.GOLD), 3),
    (c.RAIL, (c.GOLD, c.CHALK, c.SILVER, c.BRONZE), 3),
    (c.DEEP_FELT, (c.PALE_FELT,), 2),
    *((c.BLACK, (cloth,), 2) for cloth in (c.SKIN, c.RED, c.BLUE)),
    (c.BLUE, (c.PAPER, c.GOLD), 3),
    (c.GOLD, (c.RED,), 3),
)
_FLAT = (
    *(value for value in vars(c).values() if isinstance(value, tuple) and isinstance(value[0], int)),
    *LINE_COLOURS,
    *c.FELT_SHADES,
    *map(c.dimmed, (c.PAPER, c.PARCHMENT, c.RED, c.BLUE, c.GOLD, c.BRASS, c.SKIN, c.SILVER, c.CHESTNUT)),
)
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
