"""The colours of the table and the pack."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

FELT: Colour = (20, 88, 60)
DEEP_FELT: Colour = (13, 68, 46)
PALE_FELT: Colour = (52, 118, 88)
RAIL: Colour = (9, 46, 33)
CHALK: Colour = (250, 248, 238)
FAINT_CHALK: Colour = (184, 216, 198)
GOLD: Colour = (248, 204, 88)
BRASS: Colour = (196, 150, 56)
WINE: Colour = (104, 30, 38)
ROSE: Colour = (255, 160, 150)
SKY: Colour = (120, 200, 255)
BRONZE: Colour = (222, 150, 96)
NIGHT: Colour = (22, 26, 30)
SLATE: Colour = (48, 56, 62)
WALNUT: Colour = (84, 48, 26)
EBONY: Colour = (34, 20, 12)

PAPER: Colour = (255, 253, 246)
PAPER_EDGE: Colour = (104, 110, 108)
PARCHMENT: Colour = (250, 236, 198)
BLACK: Colour = (24, 26, 34)
RED: Colour = (204, 24, 40)
BLUE: Colour = (40, 78, 150)
SKIN: Colour = (252, 212, 176)
SILVER: Colour = (168, 174, 188)
CHESTNUT: Colour = (126, 72, 38)

DIMMING = 0.42
SUIT_INK = {"S": BLACK, "H": RED, "D": RED, "C": BLACK}


def blend(ground: Colour, colour: Colour, share: float) -> Colour:
    red, green, blue = (round(under + (over - under) * share) for under, over in zip(ground, colour, strict=True))
    return red, green, blue


# From the rail inwards, as under a lamp.
FELT_SHADES = tuple(blend(DEEP_FELT, (29, 116, 78), step / 8) for step in range(9))
SEAT_COLOURS = (SKY, ROSE, (128, 228, 160), (204, 168, 255), (255, 168, 84), (240, 240, 232), (255, 164, 216))


def dimmed(colour: Colour) -> Colour:
    return blend(colour, NIGHT, DIMMING)
