"""Outlines, as points within a square of side 1 that is centred on the origin."""

import math
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Point, ...]
Shape: TypeAlias = tuple[Outline, ...]

_CURVE_STEPS = 14


def curve(*points: Point) -> Outline:
    """Cubic Béziers end to end: a start, then two handles and an end for each."""
    traced = [points[0]]
    for first in range(0, len(points) - 1, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[first : first + 4]
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            traced.append((a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy))
    return tuple(traced)


def mirrored(right_half: Outline) -> Outline:
    return right_half + tuple((-x, y) for x, y in reversed(right_half))


def _around(radii: tuple[float, ...], centre: Point = (0, 0), turn: float = 0) -> Outline:
    """A corner at each distance from the centre, evenly spaced and clockwise from the top."""
    angles = (math.tau * (turn + corner / len(radii)) for corner in range(len(radii)))
    return tuple((centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for r, a in zip(radii, angles, strict=True))


def _circle(radius: float, centre: Point = (0, 0)) -> Outline:
    return _around((radius,) * 40, centre)


def _plus(arm: float, half_width: float, turn: float = 0) -> Shape:
    bar = ((-arm, -half_width), (arm, -half_width), (arm, half_width), (-arm, half_width))
    return tuple(
        tuple((x * math.cos(a) - y * math.sin(a), x * math.sin(a) + y * math.cos(a)) for x, y in bar)
        for a in (math.tau * turn, math.tau * (turn + 0.25))
    )


_STEM = mirrored(curve((0.035, -0.1), (0.035, 0.25), (0.06, 0.4), (0.2, 0.5)))
_HEART_LOBE = curve((0, -0.24), (0.08, -0.56), (0.48, -0.54), (0.48, -0.2))
_HEART_TIP = curve((0.48, -0.2), (0.48, 0.06), (0.16, 0.22), (0, 0.5))
_SPADE_TIP = curve((0, -0.5), (0.14, -0.27), (0.45, -0.13), (0.45, 0.11))
_SPADE_LOBE = curve((0.45, 0.11), (0.45, 0.38), (0.1, 0.4), (0, 0.14))
_DIAMOND = curve((0, -0.52), (0.12, -0.32), (0.26, -0.15), (0.42, 0), (0.26, 0.15), (0.12, 0.32), (0, 0.52))
_CLUB_LEAVES = tuple(_circle(0.215, centre) for centre in ((0, -0.285), (-0.285, 0.11), (0.285, 0.11)))

SUIT_SHAPES: dict[str, Shape] = {
    "S": (mirrored(_SPADE_TIP + _SPADE_LOBE), _STEM),
    "H": (mirrored(_HEART_LOBE + _HEART_TIP),),
    "D": (mirrored(_DIAMOND),),
    "C": (*_CLUB_LEAVES, _circle(0.12, (0, 0.02)), _STEM),
}

# The font's J is a narrow stroke with hardly a hook, which reads as a 1 when it is small.
_J_OUTSIDE = curve((0.36, 0.14), (0.36, 0.62), (-0.38, 0.62), (-0.38, 0.14))
_J_INSIDE = curve((-0.14, 0.14), (-0.14, 0.35), (0.11, 0.35), (0.11, 0.14))
LETTER_J: Shape = (((0.36, -0.5), *_J_OUTSIDE, *_J_INSIDE, (0.11, -0.3), (-0.08, -0.3), (-0.08, -0.5)),)

DISC: Shape = (_circle(0.5),)
STAR: Shape = (_around((0.58, 0.25) * 5, (0, 0.02)),)
CROWN: Shape = (
    mirrored(((0, -0.36), (0.2, 0.02), (0.5, -0.22), (0.38, 0.26))),
    mirrored(((0.38, 0.3), (0.38, 0.38))),
    *(_circle(0.055, tip) for tip in ((-0.5, -0.22), (0, -0.36), (0.5, -0.22))),
)
CROSS = _plus(0.56, 0.13, turn=1 / 8)
PLUS = _plus(0.54, 0.16)
SQUARE: Shape = (_around((0.6,) * 4, turn=1 / 8),)
LOZENGE: Shape = (_around((0.6,) * 4),)
TRIANGLE: Shape = (_around((0.62,) * 3, (0, 0.12)),)
WEDGE: Shape = (_around((0.62,) * 3, (0, -0.12), turn=1 / 2),)


def _oblong(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _arc(inner: float, outer: float, start: float, end: float) -> Outline:
    """Part of a ring, clockwise from the top, in turns."""
    angles = [math.tau * (start + (end - start) * step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)]
    edges = ((outer, angles), (inner, angles[::-1]))
    return tuple((radius * math.sin(a), -radius * math.cos(a)) for radius, along in edges for a in along)


CHIP: Shape = (_circle(0.27), *(_arc(0.35, 0.52, step / 6 + 0.015, (step + 1) / 6 - 0.015) for step in range(6)))
TWO_CARDS: Shape = (
    _oblong(-0.16, -0.3, 0.44, 0.5),
    ((-0.44, -0.5), (0.16, -0.5), (0.16, -0.39), (-0.25, -0.39), (-0.25, 0.3), (-0.44, 0.3)),
)
ROBOT: Shape = (
    _oblong(-0.38, -0.22, 0.38, -0.06),
    _oblong(-0.38, 0.14, 0.38, 0.4),
    *(_oblong(left, -0.1, left + 0.13, 0.2) for left in (-0.38, -0.065, 0.25)),
    *(_oblong(left, -0.04, left + 0.08, 0.22) for left in (-0.51, 0.43)),
    _oblong(-0.035, -0.4, 0.035, -0.2),
    _circle(0.09, (0, -0.42)),
)
ANTICLOCKWISE: Shape = (
    _arc(0.27, 0.41, 0, 0.4),
    _arc(0.27, 0.41, 0.4, 0.78),
    ((0.03, -0.54), (0.03, -0.14), (-0.26, -0.34)),
)
