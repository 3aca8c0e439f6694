"""The titled felt that charts and podiums are drawn on."""

from functools import lru_cache

from PIL import Image

from bot.art.colours import BRASS, FELT, GOLD, RAIL, Colour
from bot.art.lettering import width_of, write
from bot.art.names import phrase
from bot.art.pen import Pen
from bot.art.shapes import SUIT_SHAPES

WIDTH = 768
LEAST_HEIGHT = 490  # Discord moves the buttons while it loads a picture wider than 11:7
RAIL_HEIGHT = 38
MARGIN = 10
TEXT_SIZE = 24

_CORNER = 12
_ORNAMENT = 20


def table(title: str, height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), FELT)
    image.paste(RAIL, (0, 0, WIDTH, RAIL_HEIGHT))
    image.paste(BRASS, (0, RAIL_HEIGHT - 2, WIDTH, RAIL_HEIGHT))
    title = "".join(phrase(title, TEXT_SIZE, WIDTH - 6 * _ORNAMENT))
    middle = RAIL_HEIGHT // 2 - 1
    write(image, title, (WIDTH / 2, middle), TEXT_SIZE, GOLD)
    reach = (width_of(title, TEXT_SIZE) + _ORNAMENT) // 2 if title else 0
    for suits, left in (("SH", WIDTH // 2 - reach - 2 * _ORNAMENT), ("DC", WIDTH // 2 + reach)):
        lay(image, _ornament(suits), left, middle - _ORNAMENT // 2)
    return image


def lay(image: Image.Image, piece: Image.Image, left: int, top: int) -> None:
    image.paste(piece, (left, top), piece)


def mat(image: Image.Image, box: tuple[int, int, int, int], fill: Colour, edge: Colour) -> None:
    """A rounded panel. Only its corners need smoothing, which is far cheaper than smoothing all of it."""
    left, top, right, bottom = box
    image.paste(edge, (left + _CORNER, top, right - _CORNER, bottom))
    image.paste(edge, (left, top + _CORNER, right, bottom - _CORNER))
    image.paste(fill, (left + _CORNER, top + 2, right - _CORNER, bottom - 2))
    image.paste(fill, (left + 2, top + _CORNER, right - 2, bottom - _CORNER))
    corners = _corners(fill, edge)
    for from_x, x in ((0, left), (2 * _CORNER, right - _CORNER)):
        for from_y, y in ((0, top), (2 * _CORNER, bottom - _CORNER)):
            lay(image, corners.crop((from_x, from_y, from_x + _CORNER, from_y + _CORNER)), x, y)


@lru_cache(maxsize=8)
def _corners(fill: Colour, edge: Colour) -> Image.Image:
    pen = Pen(3 * _CORNER, 3 * _CORNER)
    pen.panel((0, 0, 3 * _CORNER, 3 * _CORNER), _CORNER, fill, edge, 2)
    return pen.finish()


@lru_cache(maxsize=2)
def _ornament(suits: str) -> Image.Image:
    pen = Pen(len(suits) * _ORNAMENT, _ORNAMENT)
    for place, suit in enumerate(suits):
        pen.shape(SUIT_SHAPES[suit], ((place + 0.5) * _ORNAMENT, _ORNAMENT / 2), 14, BRASS)
    return pen.finish()
