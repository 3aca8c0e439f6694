"""The course of some scores, with each line named at its end."""

from collections.abc import Sequence

from PIL import Image

from bot.art import felt, names, strokes
from bot.art.colours import DEEP_FELT, FAINT_CHALK, PALE_FELT, blend
from bot.art.felt import LEAST_HEIGHT, MARGIN, RAIL_HEIGHT, TEXT_SIZE, WIDTH
from bot.art.lettering import shorten, width_of, write
from bot.art.pen import Pen
from bot.art.scales import Scale, extent, spread, ticks
from bot.art.shapes import Point
from bot.art.strokes import Stroke
from bot.art.subjects import Chart, Series

_AXIS_TEXT_SIZE = 22
_LABEL_HEIGHT = 29
_FOOT_HEIGHT = 62
_INSET = MARGIN + 12
_NAME_ROOM = 190
_POINTER_WIDTH = 22
_POINTER_WIDTH_PER_LINE = 2
_KEY_WIDTH = 16
_SPACE = 10
_LANE_WIDTH = 7
# Lanes stay well within half a unit of their value, so that they cannot be read as the next one.
_LANES_SHARE_OF_UNIT = 0.55


def draw_chart(chart: Chart) -> Image.Image:
    lines = sorted(chart.lines, key=lambda line: _standing(line, chart.lowest_wins))
    top = RAIL_HEIGHT + _INSET
    height = max(LEAST_HEIGHT, top + _LABEL_HEIGHT * len(lines) + _FOOT_HEIGHT)
    bottom = height - MARGIN - _FOOT_HEIGHT
    image = felt.table(chart.title, height)
    felt.mat(image, (MARGIN, RAIL_HEIGHT + MARGIN, WIDTH - MARGIN, height - MARGIN), DEEP_FELT, DEEP_FELT)

    low, high = extent([value for line in lines for value in line.values])
    levels = ticks(low, high, 7)
    # Room above and below for the outermost lanes.
    headroom = min(_LANE_WIDTH * len(lines), (bottom - top) / (high - low) * _LANES_SHARE_OF_UNIT) / 2 + 8
    worst, best = bottom - headroom, top + headroom
    up = Scale(low, high, best, worst) if chart.lowest_wins else Scale(low, high, worst, best)

    labels = [shorten(names.choose(line.names), TEXT_SIZE, _NAME_ROOM) for line in lines]
    scores = [_number(line.values[-1]) for line in lines]
    name_width = _widest(labels, TEXT_SIZE) + 2 * _SPACE if any(labels) else 0
    labels_left = WIDTH - _INSET - _widest(scores, TEXT_SIZE) - name_width
    left = _INSET + _widest([_number(level) for level in levels], _AXIS_TEXT_SIZE) + _SPACE
    pointer_width = _POINTER_WIDTH + _POINTER_WIDTH_PER_LINE * len(lines) if len(lines) > 1 else 0
    right = labels_left - _KEY_WIDTH - pointer_width
    across = Scale(0, max(1, len(lines[0].values) - 1), left, right)
    _draw_axes(image, chart.step_name, across, up, levels, bottom)

    courses = _courses(lines, across, up)
    rows = spread([course[-1][1] for course in courses], _LABEL_HEIGHT, top + 4, bottom + 4)
    styles = _styles(lines)
    pen = Pen(WIDTH, height, zoom=2)
    _draw_lines(pen, lines, courses, styles)
    for course, row, style, label, score in zip(courses, rows, styles, labels, scores, strict=True):
        if len(lines) > 1:
            key = (labels_left - _KEY_WIDTH, row)
            pointer = ((right + 8, course[-1][1]), (key[0] - 12, row), key)
            pen.line(pointer, blend(DEEP_FELT, style.colour, 0.6), 1)
            strokes.draw_marker(pen, key, style, _KEY_WIDTH)
        write(image, label, (labels_left, row), TEXT_SIZE, style.colour, "left")
        write(image, score, (WIDTH - _INSET, row), TEXT_SIZE, style.colour, "right")
    felt.lay(image, pen.finish(), 0, 0)
    return image


def _standing(line: Series, lowest_wins: bool) -> tuple[int, bool, list[int]]:
    """Best at the end first; of equals, the one that was better most recently."""
    latest_first = [value if lowest_wins else -value for value in reversed(line.values)]
    return latest_first[0], not line.is_leading, latest_first


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _widest(texts: Sequence[str], size: int) -> int:
    return max(width_of(text, size) for text in texts)


def _styles(lines: Sequence[Series]) -> list[Stroke]:
    kinds = [line.is_leading for line in lines]
    return [strokes.stroke_for(kinds[:place].count(kind), kind, len(lines)) for place, kind in enumerate(kinds)]


def _courses(lines: Sequence[Series], across: Scale, up: Scale) -> list[list[Point]]:
    """Each line keeps to a lane of its own, so that equal scores run side by side."""
    lane = min(_LANE_WIDTH, up.pixels_per_unit * _LANES_SHARE_OF_UNIT / len(lines))
    shifts = [(place - (len(lines) - 1) / 2) * lane for place in range(len(lines))]
    return [
        [(across.pixel(step), up.pixel(value) + shift) for step, value in enumerate(line.values)]
        for line, shift in zip(lines, shifts, strict=True)
    ]


def _draw_axes(image: Image.Image, step_name: str, across: Scale, up: Scale, levels: range, bottom: int) -> None:
    left, right = round(across.start), round(across.end)
    for level in levels:
        y = round(up.pixel(level))
        image.paste(PALE_FELT, (left, y - 1, right, y + (2 if level == 0 else 1)))
        write(image, _number(level), (left - _SPACE, y), _AXIS_TEXT_SIZE, FAINT_CHALK, "right")
    for step in ticks(0, across.high, 9):
        x = round(across.pixel(step))
        image.paste(PALE_FELT, (x - 1, bottom - 2, x + 1, bottom + 5))
        write(image, str(step), (x, bottom + 18), _AXIS_TEXT_SIZE, FAINT_CHALK)
    step_name = "".join(names.phrase(step_name, _AXIS_TEXT_SIZE, right - left))
    write(image, step_name, ((left + right) / 2, bottom + 44), _AXIS_TEXT_SIZE, FAINT_CHALK)


def _draw_lines(pen: Pen, lines: Sequence[Series], courses: Sequence[list[Point]], styles: Sequence[Stroke]) -> None:
    # Leading lines go on last, so that nothing covers them.
    for is_leading in (False, True):
        places = [place for place in reversed(range(len(lines))) if lines[place].is_leading == is_leading]
        for place in places:
            strokes.draw_line(pen, courses[place], styles[place])
        for place in places:
            strokes.draw_markers(pen, courses[place], styles[place], place, len(lines))
