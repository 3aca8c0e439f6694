"""A tournament's best, each on a step as high as their place deserves."""

from PIL import Image

from bot.art import felt, names
from bot.art.colours import BRONZE, CHALK, DEEP_FELT, GOLD, RAIL, SILVER, Colour
from bot.art.felt import MARGIN, TEXT_SIZE, WIDTH
from bot.art.lettering import shorten, width_of, write
from bot.art.pen import Pen
from bot.art.shapes import CROWN, DISC
from bot.art.subjects import Placing, Podium

_HEIGHT = 376
_GAP = 6
_PADDING = 8
_WIDEST_STEP = 360
_NAME_SIZES = (34, 26, TEXT_SIZE)
_CAPTION_LINE = 26
_MEDAL = 60
_CROWN = 84
# The height and metal of each place's step.
_STEPS = ((196, GOLD), (166, SILVER), (138, BRONZE))


def draw_podium(podium: Podium) -> Image.Image:
    image = felt.table(podium.title, _HEIGHT)
    ranked = sorted(podium.places, key=lambda placing: placing.place)
    # The first stands in the middle, and the rest go to either side in turn.
    standing = [*reversed(ranked[1::2]), *ranked[::2]]
    width = min(_WIDEST_STEP, (WIDTH - 2 * MARGIN + _GAP) // len(standing))
    left = (WIDTH - width * len(standing) + _GAP) // 2
    for number, placing in enumerate(standing):
        _draw_step(image, placing, left + number * width, width - _GAP)
    return image


def _draw_step(image: Image.Image, placing: Placing, left: int, width: int) -> None:
    height, metal = _STEPS[min(placing.place, len(_STEPS)) - 1]
    top, middle, room = _HEIGHT - MARGIN - height, left + width // 2, width - 2 * _PADDING
    is_champion = placing.place == 1
    felt.mat(image, (left, top, left + width, top + height), RAIL if is_champion else DEEP_FELT, metal)
    felt.lay(image, _medal(metal), middle - _MEDAL // 2, top + 12)
    write(image, str(placing.place), (middle, top + 12 + _MEDAL // 2), _NAME_SIZES[0], RAIL)
    for number, line in enumerate(names.phrase(placing.caption, TEXT_SIZE, room, most_lines=2)):
        write(image, line, (middle, top + _MEDAL + 32 + number * _CAPTION_LINE), TEXT_SIZE, CHALK)

    name = names.choose(placing.names)
    size = next((size for size in _NAME_SIZES if width_of(name, size) <= room), TEXT_SIZE)
    write(image, shorten(name, size, room), (middle, top - 26), size, GOLD if is_champion else CHALK)
    if is_champion:
        felt.lay(image, _crown(), middle - _CROWN // 2, top - 42 - _CROWN)


def _medal(metal: Colour) -> Image.Image:
    pen = Pen(_MEDAL, _MEDAL)
    for size, colour in ((_MEDAL, metal), (_MEDAL - 6, RAIL), (_MEDAL - 9, metal)):
        pen.shape(DISC, (_MEDAL / 2, _MEDAL / 2), size, colour)
    return pen.finish()


def _crown() -> Image.Image:
    pen = Pen(_CROWN, _CROWN)
    pen.shape(CROWN, (_CROWN / 2, _CROWN / 2), 0.88 * _CROWN, GOLD)
    return pen.finish()
