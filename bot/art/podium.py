"""A tournament's best, each on a step as high as their place deserves."""

import textwrap

from PIL import Image

from bot.art import felt, names
from bot.art.colours import BRONZE, CHALK, DEEP_FELT, GOLD, RAIL, SILVER, Colour
from bot.art.felt import LEAST_HEIGHT, MARGIN, TEXT_SIZE, WIDTH
from bot.art.lettering import shorten, width_of, write
from bot.art.pen import Pen
from bot.art.shapes import CROWN, DISC
from bot.art.subjects import Podium, PodiumPlace

_GAP = 6
_PADDING = 8
_WIDEST_STEP = 360
_NAME_SIZES = (34, 26, TEXT_SIZE)
_MOST_NAME_LINES = 4  # enough for the 32 widest letters that Discord allows
_CAPTION_LINE = 29
_MEDAL = 60
_CROWN = 84
# The height and metal of each place's step.
_STEPS = ((290, GOLD), (230, SILVER), (175, BRONZE))


def draw_podium(podium: Podium) -> Image.Image:
    ranked = sorted(podium.places, key=lambda placing: placing.place)
    # The first stands in the middle, and the rest go to either side in turn.
    standing = [*reversed(ranked[1::2]), *ranked[::2]]
    width = min(_WIDEST_STEP, (WIDTH - 2 * MARGIN + _GAP) // len(standing))
    most_lines = max(len(_name_lines(placing, width - _GAP - 2 * _PADDING)[1]) for placing in standing)
    image = felt.table(podium.title, LEAST_HEIGHT + _CAPTION_LINE * (most_lines - 1))
    left = (WIDTH - width * len(standing) + _GAP) // 2
    for number, placing in enumerate(standing):
        _draw_step(image, placing, left + number * width, width - _GAP)
    return image


def _draw_step(image: Image.Image, placing: PodiumPlace, left: int, width: int) -> None:
    height, metal = _STEPS[min(placing.place, len(_STEPS)) - 1]
    top, middle, room = image.height - MARGIN - height, left + width // 2, width - 2 * _PADDING
    is_champion = placing.place == 1
    felt.mat(image, (left, top, left + width, top + height), RAIL if is_champion else DEEP_FELT, metal)
    felt.lay(image, _medal(metal), middle - _MEDAL // 2, top + 12)
    write(image, str(placing.place), (middle, top + 12 + _MEDAL // 2), _NAME_SIZES[0], RAIL)
    for number, line in enumerate(names.phrase(placing.caption, TEXT_SIZE, room, most_lines=2)):
        write(image, line, (middle, top + _MEDAL + 32 + number * _CAPTION_LINE), TEXT_SIZE, CHALK)

    size, lines = _name_lines(placing, room)
    first_line = top - 26 - _CAPTION_LINE * max(len(lines) - 1, 0)
    for number, line in enumerate(lines):
        write(image, line, (middle, first_line + number * _CAPTION_LINE), size, GOLD if is_champion else CHALK)
    if is_champion:
        felt.lay(image, _crown(), middle - _CROWN // 2, first_line - 16 - _CROWN)


def _name_lines(placing: PodiumPlace, room: int) -> tuple[int, list[str]]:
    """The size and lines of the whole name: large on one line if it fits, and otherwise small on several."""
    name = names.choose(placing.names)
    for size in _NAME_SIZES:
        if width_of(name, size) <= room:
            return size, [name]
    for columns in range(len(name), 0, -1):
        lines = textwrap.wrap(name, columns)
        if all(width_of(line, TEXT_SIZE) <= room for line in lines):
            break
    if len(lines) > _MOST_NAME_LINES:
        lines[_MOST_NAME_LINES - 1 :] = [shorten(" ".join(lines[_MOST_NAME_LINES - 1 :]), TEXT_SIZE, room)]
    return TEXT_SIZE, lines


def _medal(metal: Colour) -> Image.Image:
    pen = Pen(_MEDAL, _MEDAL)
    for size, colour in ((_MEDAL, metal), (_MEDAL - 6, RAIL), (_MEDAL - 9, metal)):
        pen.shape(DISC, (_MEDAL / 2, _MEDAL / 2), size, colour)
    return pen.finish()


def _crown() -> Image.Image:
    pen = Pen(_CROWN, _CROWN)
    pen.shape(CROWN, (_CROWN / 2, _CROWN / 2), 0.88 * _CROWN, GOLD)
    return pen.finish()
