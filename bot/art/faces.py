"""Cards, with an index large enough to read on a phone."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.art import courts
from bot.art.colours import BLUE, BRASS, DIMMING, GOLD, NIGHT, PAPER, PAPER_EDGE, PARCHMENT, SUIT_INK
from bot.art.pen import Pen
from bot.art.shapes import DISC, LETTER_J, LOZENGE, SUIT_SHAPES, Point
from bot.art.typefaces import DEJAVU, font
from rules.cards import Card

EMOJI_SIDE = 128
_COURT_RANKS = ("J", "Q", "K")
_STENCIL_SIZE = 160
_WIDTH, _HEIGHT = 74, 98  # a face is measured as if it were this size


@dataclass(frozen=True)
class CardSize:
    width: int
    height: int
    index_width: int  # how much of the card must show from under the next

    def pen(self) -> Pen:
        return Pen(self.width, self.height, zoom=3, scale=self.width / _WIDTH)


LARGE = CardSize(111, 147, 44)
SNUG = CardSize(92, 122, 37)
MEDIUM = CardSize(77, 102, 31)
SMALL = CardSize(46, 61, 29)  # all index


def emoji_png(card: Card) -> bytes:
    rank, suit = card[:-1], card[-1]
    pen = Pen(EMOJI_SIDE, EMOJI_SIDE)
    pen.panel((8, 0, 120, 128), 16, PAPER, PAPER_EDGE, 4)
    _draw_rank(pen, rank, suit, (64, 35), 48, 88, stretch=1.15)
    pen.shape(SUIT_SHAPES[suit], (64, 92), 54, SUIT_INK[suit])
    png = BytesIO()
    pen.finish().save(png, "PNG")
    return png.getvalue()


@cache
def face(card: Card, size: CardSize, is_covered: bool = False) -> Image.Image:
    """Shared between callers, so it must not be drawn on. A covered card has only its index, to leave no slivers."""
    rank, suit, pen = card[:-1], card[-1], size.pen()
    pen.panel((0, 0, _WIDTH, _HEIGHT), 7, PAPER, PAPER_EDGE, _WIDTH / size.width)
    if size == SMALL:
        middle = 24 if is_covered else _WIDTH / 2
        _draw_rank(pen, rank, suit, (middle, 27), 36, 38 if is_covered else 54)
        pen.shape(SUIT_SHAPES[suit], (middle, 72), 36, SUIT_INK[suit])
        return pen.finish()
    if not is_covered:
        _draw_emblem(pen, rank, suit)
    _draw_rank(pen, rank, suit, (15.5, 18), 23, 24 if rank == "10" else 20)
    pen.shape(SUIT_SHAPES[suit], (15.5, 45), 20, SUIT_INK[suit])
    return pen.finish()


@cache
def back(size: CardSize) -> Image.Image:
    pen = size.pen()
    pen.panel((0, 0, _WIDTH, _HEIGHT), 7, PAPER, PAPER_EDGE, _WIDTH / size.width)
    pen.panel((5, 5, _WIDTH - 5, _HEIGHT - 5), 4, BLUE)
    if size != SMALL:
        pen.panel((9, 9, _WIDTH - 9, _HEIGHT - 9), 2, None, GOLD)
    for side, colour in ((38, GOLD), (32, BLUE), (16, GOLD)):
        pen.shape(LOZENGE, (_WIDTH / 2, _HEIGHT / 2), side, colour)
    return pen.finish()


@cache
def veil(size: CardSize) -> Image.Image:
    """Laid on a card to dim it."""
    sheet = Image.new("RGBA", (size.width, size.height), NIGHT)
    sheet.putalpha(back(size).getchannel("A").point(lambda level: round(level * DIMMING)))
    return sheet


def _draw_emblem(pen: Pen, rank: str, suit: str) -> None:
    if rank == "A":
        _draw_ace(pen, suit, (48, 70), 41)
    elif rank in _COURT_RANKS:
        pen.panel((29, 26, 69, 93), 3, PARCHMENT)
        courts.draw_figure(pen, rank, suit, (49, 80), 0.84)
        pen.panel((29, 26, 69, 93), 3, None, BRASS)
        pen.shape(SUIT_SHAPES[suit], (49, 86), 8, SUIT_INK[suit])
    else:
        pen.shape(SUIT_SHAPES[suit], (48, 71), 40, SUIT_INK[suit])


def _draw_ace(pen: Pen, suit: str, centre: Point, diameter: float) -> None:
    pen.shape(DISC, centre, diameter, BRASS)
    pen.shape(DISC, centre, diameter - 2.5, PARCHMENT)
    for side in (-1, 1):
        pen.shape(LOZENGE, (centre[0], centre[1] + side * diameter / 2), diameter / 7, BRASS)
    pen.shape(SUIT_SHAPES[suit], centre, diameter * 0.64, SUIT_INK[suit])


def _draw_rank(pen: Pen, rank: str, suit: str, centre: Point, height: float, room: float, stretch: float = 1) -> None:
    """Squeezed sideways if it needs more room than it has."""
    if rank == "J":
        pen.shape(LETTER_J, centre, height, SUIT_INK[suit])
        return
    mask = _stencil(rank)
    half_width = min(room, height * stretch * mask.width / mask.height) / 2
    # The queen's tail hangs below the line, or her bowl would look smaller than the other ranks.
    top, bottom = centre[1] - height / 2, centre[1] + height * (0.6 if rank == "Q" else 0.5)
    pen.stencil(mask, (centre[0] - half_width, top, centre[0] + half_width, bottom), SUIT_INK[suit])


@cache
def _stencil(rank: str) -> Image.Image:
    sheet = Image.new("L", (2 * _STENCIL_SIZE, 2 * _STENCIL_SIZE))
    ImageDraw.Draw(sheet).text((0, 0), rank, 255, font(DEJAVU, _STENCIL_SIZE))
    return sheet.crop(sheet.getbbox())
