"""How a chart's lines are told apart: by marker and dashes, as well as by colour."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise

from bot.art.colours import DEEP_FELT, GOLD, SKY, Colour, blend
from bot.art.pen import Pen
from bot.art.shapes import CROSS, DISC, LOZENGE, PLUS, SQUARE, STAR, TRIANGLE, WEDGE, Point, Shape

# Seven markers, three patterns and eight colours: no two of the first 21 lines have the same marker and pattern.
_MARKERS = (DISC, SQUARE, TRIANGLE, LOZENGE, WEDGE, PLUS, CROSS)
_DASHES = ((), (13, 6), (4, 5))
LINE_COLOURS = (
    SKY,
    (255, 150, 140),
    (240, 240, 232),
    (204, 168, 255),
    (128, 228, 160),
    (255, 168, 84),
    (255, 164, 216),
    (96, 224, 224),
)
_MARKER_SPACING = 70
_CROWD = 9


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    marker: Shape
    dashes: tuple[int, ...]
    width: float
    strength: float = 1


def stroke_for(place: int, is_leading: bool, line_count: int) -> Stroke:
    """`place` counts the lines of the same kind, leading or not, that come before this one."""
    if line_count == 1:
        return Stroke(GOLD, DISC, (), 4)
    if is_leading:
        return Stroke(GOLD, (STAR, *_MARKERS)[place % (len(_MARKERS) + 1)], (), 5.5)
    # A crowd is drawn thin and faint, so that the leaders still stand out from it.
    width, strength = (3.5, 1.0) if line_count < _CROWD else (2.5, 0.65)
    colour, marker = LINE_COLOURS[place % len(LINE_COLOURS)], _MARKERS[place % len(_MARKERS)]
    return Stroke(colour, marker, _DASHES[place % len(_DASHES)], width, strength)


def draw_line(pen: Pen, points: Sequence[Point], stroke: Stroke) -> None:
    colour = blend(DEEP_FELT, stroke.colour, stroke.strength)
    for piece in _dashed(points, stroke.dashes) if stroke.dashes else (points,):
        pen.line(piece, colour, stroke.width)


def draw_markers(pen: Pen, points: Sequence[Point], stroke: Stroke, place: int, line_count: int) -> None:
    """Lines take turns to be marked, so that equal ones do not hide each other's markers."""
    step_width = (points[-1][0] - points[0][0]) / max(1, len(points) - 1)
    if line_count == 1:
        marked = points if step_width >= _MARKER_SPACING / 3 else points[-1:]
    else:
        every = max(math.ceil(_MARKER_SPACING / max(1, step_width)), math.ceil(line_count / 2))
        marked = points[1 + place % every : -1 : every]
    for point in marked:
        draw_marker(pen, point, stroke, 6 + 2 * stroke.width)
    pen.shape(DISC, points[-1], 2.2 * stroke.width, stroke.colour)


def draw_marker(pen: Pen, centre: Point, stroke: Stroke, size: float) -> None:
    pen.shape(stroke.marker, centre, size + 4, DEEP_FELT)
    pen.shape(stroke.marker, centre, size, stroke.colour)


def _dashed(points: Sequence[Point], dashes: tuple[int, ...]) -> Iterator[list[Point]]:
    lengths = cycle(dashes)
    piece, is_inked, to_go = [points[0]], True, float(next(lengths))
    for here, end in pairwise(points):
        while (distance := math.dist(here, end)) > to_go:
            share = to_go / distance
            here = (here[0] + (end[0] - here[0]) * share, here[1] + (end[1] - here[1]) * share)
            if is_inked:
                yield [*piece, here]
            piece, is_inked, to_go = [here], not is_inked, next(lengths)
        piece.append(end)
        to_go -= distance
    if is_inked:
        yield piece
