"""The jack, queen and king, from the waist up.

A figure is measured from the middle of its waist, and is 48 units wide and 58 tall.
"""

from typing import TypeAlias

from bot.art.colours import BLACK, BLUE, BRASS, CHESTNUT, GOLD, PAPER, RED, SILVER, SKIN, SUIT_INK, Colour
from bot.art.pen import Pen
from bot.art.shapes import DISC, LOZENGE, SUIT_SHAPES, Outline, Point, curve, mirrored

_Layer: TypeAlias = tuple[Outline, Colour]


def draw_figure(pen: Pen, rank: str, suit: str, waist: Point, scale: float) -> None:
    robe, trim = (RED, BLUE) if SUIT_INK[suit] == RED else (BLUE, RED)
    layers = {"J": _jack, "Q": _queen, "K": _king}[rank](robe, trim)
    for outline, colour in layers:
        pen.shape((outline,), waist, scale, colour)


def _spot(x: float, y: float, width: float, height: float | None = None) -> Outline:
    return tuple((x + dx * width, y + dy * (height or width)) for dx, dy in DISC[0])


def _pair(outline: Outline, colour: Colour) -> list[_Layer]:
    return [(outline, colour), (tuple((-x, y) for x, y in outline), colour)]


def _body(robe: Colour, trim: Colour) -> list[_Layer]:
    return [
        (mirrored((*curve((5, -20), (14, -18), (23, -17), (23, -5)), (23, 0))), robe),
        (mirrored(((5, -20), (13.5, -18.2), (8, 0))), GOLD),
        (mirrored(((5, -20), (9, -19.2), (4.5, 0))), trim),
        *_pair(tuple((16.5 + x * 4, -8 + y * 6) for x, y in LOZENGE[0]), GOLD),
    ]


def _face() -> list[_Layer]:
    return [(_spot(0, -30.5, 18, 21), SKIN), *_pair(_spot(3.8, -32, 2.2, 2.6), BLACK)]


def _king(robe: Colour, trim: Colour) -> list[_Layer]:
    beard = curve((9, -30), (11, -20), (5, -13), (0, -10))
    moustache = curve((0, -28.5), (3, -29), (5, -26), (9, -30))
    return [
        *_body(robe, trim),
        *_pair(_spot(9, -30, 8, 20), SILVER),
        *_face(),
        (mirrored(moustache + beard), SILVER),
        (_spot(0, -24.5, 5, 1.8), BLACK),
        (_spot(0, -44, 21, 14), robe),
        (mirrored(((0, -53), (4, -44), (7.5, -47), (9, -44), (14.5, -51), (11, -37))), BRASS),
        (mirrored(((11.7, -41), (11, -36.5))), GOLD),
        (_spot(0, -53, 4), BRASS),
        *_pair(_spot(14.5, -51, 3.6), BRASS),
        (_spot(0, -38.8, 3), robe),
        *_pair(_spot(6.5, -38.8, 2.4), trim),
    ]


def _queen(robe: Colour, trim: Colour) -> list[_Layer]:
    hair = curve((0, -44), (14, -44), (11, -32), (15, -24), (18, -17), (12, -12), (5, -17))
    fringe = curve((0, -43), (7, -43), (11, -38), (9.5, -30), (7, -35), (3, -35), (0, -39))
    lips = tuple((x * 5, -24.6 + y * 3) for x, y in SUIT_SHAPES["H"][0])
    return [
        *_body(robe, trim),
        (mirrored(hair), CHESTNUT),
        (mirrored(curve((3, -23), (3, -17), (12, -18), (0, -10))), SKIN),
        *_face(),
        (mirrored(fringe), CHESTNUT),
        (lips, RED),
        (mirrored(((0, -52), (2.5, -45), (5.5, -50), (6.5, -44), (11, -47), (8.5, -40), (0, -41.5))), BRASS),
        (_spot(0, -52.5, 3.6), robe),
        *_pair(_spot(5.6, -50.5, 2.8), robe),
        *_pair(_spot(11, -47.5, 2.8), robe),
        (_spot(0, -11, 4), PAPER),
    ]


def _jack(robe: Colour, trim: Colour) -> list[_Layer]:
    feather = curve((3, -42), (4, -53), (13, -56), (20, -54), (17, -49), (13, -44), (3, -42))
    cap = curve((-10, -38), (-22, -44), (-8, -53), (4, -48), (12, -46), (15, -42), (10, -38))
    return [
        *_body(robe, trim),
        *_pair(_spot(8.5, -31, 7, 16), BRASS),
        *_pair(_spot(10.5, -25, 7), BRASS),
        (mirrored(((0, -22), (7, -22), (11, -16), (3, -14), (0, -18))), PAPER),
        *_face(),
        (mirrored(curve((0, -25.4), (1, -25.4), (2, -25.6), (3.4, -26.4), (2.5, -24), (1, -24), (0, -24))), RED),
        (feather, trim),
        (cap, robe),
        (mirrored(((10.8, -40), (10.3, -36.5))), GOLD),
        *((_spot(0, y, 2.4), GOLD) for y in (-11, -5)),
    ]
