"""Card faces, in three sizes. The smaller the card, the more of it goes to the rank and suit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.art import courts
from bot.art.colours import BRASS, PAPER, PAPER_EDGE, PARCHMENT, SUIT_INK
from bot.art.lettering import ink
from bot.art.pen import Pen
from bot.art.shapes import DISC, LETTER_J, LOZENGE, SUIT_SHAPES, Point
from rules.cards import PACK, Card

EMOJI_SIDE = 128
_COURT_RANKS = ("J", "Q", "K")
_STENCIL_SIZE = 160


def _sides(*rows: float) -> tuple[Point, ...]:
    return tuple((column, row) for row in rows for column in (-1, 1))


def _middle(*rows: float) -> tuple[Point, ...]:
    return tuple((0, row) for row in rows)


_PIPS = {
    "2": _middle(-1, 1),
    "3": _middle(-1, 0, 1),
    "4": _sides(-1, 1),
    "5": _sides(-1, 1) + _middle(0),
    "6": _sides(-1, 0, 1),
    "7": _sides(-1, 0, 1) + _middle(-0.5),
    "8": _sides(-1, 0, 1) + _middle(-0.5, 0.5),
    "9": _sides(-1, -1 / 3, 1 / 3, 1) + _middle(0),
    "10": _sides(-1, -1 / 3, 1 / 3, 1) + _middle(-2 / 3, 2 / 3),
}
_PIP_SIZES = {"2": 26, "3": 26, "9": 16.5, "10": 16.5}


@dataclass(frozen=True)
class Design:
    width: int
    height: int
    index_width: int  # how much of the card must show from under the next
    paint: Callable[[Pen, str, str], None]


def emoji_png(card: Card) -> bytes:
    rank, suit = card[:-1], card[-1]
    pen = Pen(EMOJI_SIDE, EMOJI_SIDE)
    pen.panel((8, 0, 120, 128), 16, PAPER, PAPER_EDGE, 4)
    _draw_rank(pen, rank, suit, (64, 35), 48, 88, stretch=1.15)
    pen.shape(SUIT_SHAPES[suit], (64, 92), 54, SUIT_INK[suit])
    png = BytesIO()
    pen.finish().save(png, "PNG")
    return png.getvalue()


@lru_cache(maxsize=2 * len(PACK))
def face(card: Card, design: Design) -> Image.Image:
    """Shared between callers, so it must not be drawn on."""
    pen = Pen(design.width, design.height)
    pen.panel((0, 0, design.width, design.height), design.width * 0.08, PAPER, PAPER_EDGE)
    design.paint(pen, card[:-1], card[-1])
    return pen.finish()


def _paint_full(pen: Pen, rank: str, suit: str) -> None:
    x, y = FULL.width / 2, FULL.height / 2
    if rank == "A":
        _draw_ace(pen, suit, (x, y), 58)
    elif rank in _COURT_RANKS:
        frame = (x - courts.WIDTH / 2, y - courts.HEIGHT, x + courts.WIDTH / 2, y + courts.HEIGHT)
        pen.panel(frame, 3, PARCHMENT, BRASS)
        for way_up in (1, -1):
            courts.draw_figure(pen, rank, suit, (x, y), way_up)
        pen.line(((frame[0], y), (frame[2], y)), BRASS, 2)
    else:
        size = _PIP_SIZES.get(rank, 19)
        for column, row in _PIPS[rank]:
            pen.shape(SUIT_SHAPES[suit], (x + column * 14.5, y + row * 46), -size if row > 0 else size, SUIT_INK[suit])
    for way_up in (1, -1):
        column = x - way_up * (x - 14.5)
        _draw_rank(pen, rank, suit, (column, y - way_up * (y - 19)), way_up * 22, 22 if rank == "10" else 19)
        pen.shape(SUIT_SHAPES[suit], (column, y - way_up * (y - 44)), way_up * 15, SUIT_INK[suit])


def _paint_compact(pen: Pen, rank: str, suit: str) -> None:
    if rank == "A":
        _draw_ace(pen, suit, (48, 68), 41)
    elif rank in _COURT_RANKS:
        pen.panel((27, 24, 68, 90), 3, PARCHMENT)
        courts.draw_figure(pen, rank, suit, (47.5, 78), 0.86)
        pen.panel((27, 24, 68, 90), 3, None, BRASS)
        pen.shape(SUIT_SHAPES[suit], (47.5, 83.5), 8, SUIT_INK[suit])
    else:
        pen.shape(SUIT_SHAPES[suit], (48, 69), 39, SUIT_INK[suit])
    _draw_rank(pen, rank, suit, (14.5, 18), 23, 22 if rank == "10" else 19)
    pen.shape(SUIT_SHAPES[suit], (14.5, 43), 17, SUIT_INK[suit])


def _draw_ace(pen: Pen, suit: str, centre: Point, diameter: float) -> None:
    pen.shape(DISC, centre, diameter, BRASS)
    pen.shape(DISC, centre, diameter - 2.5, PARCHMENT)
    for side in (-1, 1):
        pen.shape(LOZENGE, (centre[0], centre[1] + side * diameter / 2), diameter / 7, BRASS)
    pen.shape(SUIT_SHAPES[suit], centre, diameter * 0.64, SUIT_INK[suit])


def _draw_rank(pen: Pen, rank: str, suit: str, centre: Point, height: float, room: float, stretch: float = 1) -> None:
    """Squeezed sideways if it needs more room than it has. A negative height turns it upside down."""
    if rank == "J":
        pen.shape(LETTER_J, centre, height, SUIT_INK[suit])
        return
    whole = ink(rank, _STENCIL_SIZE)[0]
    mask = whole.crop(whole.getbbox())
    half_width = min(room, abs(height) * stretch * mask.width / mask.height) / 2
    # The queen's tail hangs below the line, or her bowl would look smaller than the other ranks.
    top, bottom = sorted((centre[1] - height / 2, centre[1] + height * (0.6 if rank == "Q" else 0.5)))
    box = (centre[0] - half_width, top, centre[0] + half_width, bottom)
    pen.stencil(mask, box, SUIT_INK[suit], is_upside_down=height < 0)


FULL = Design(104, 138, 27, _paint_full)
COMPACT = Design(74, 96, 27, _paint_compact)
