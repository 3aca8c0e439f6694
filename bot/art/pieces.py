"""Things of known size, put together in rows and columns. So a picture is laid out whole before any of it is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.art import names
from bot.art.colours import Colour
from bot.art.lettering import set_at, shorten, width_of, wrap
from bot.art.pen import Pen
from bot.art.shapes import Shape

SMALL_TEXT = 24  # a phone shows it at half that, or less


class Stamp(NamedTuple):
    """An image, or a colour to paint through one."""

    image: Image.Image
    left: int
    top: int
    colour: Colour | None = None
    reads: str = ""  # the words or the card, for anything that must not be covered


@dataclass(frozen=True)
class Piece:
    width: int = 0
    height: int = 0
    stamps: tuple[Stamp, ...] = ()

    def plus(self, other: "Piece", left: int, top: int) -> "Piece":
        """With another laid on it, which does not change its size."""
        return gathered(self.width, self.height, [(self, 0, 0), (other, left, top)])

    def centred(self, other: "Piece") -> "Piece":
        return self.plus(other, (self.width - other.width) // 2, (self.height - other.height) // 2)

    def draw_on(self, image: Image.Image) -> None:
        for stamp in self.stamps:
            image.paste(stamp.colour or stamp.image, (stamp.left, stamp.top), stamp.image)


NOTHING = Piece()


def gathered(width: int, height: int, placed: Iterable[tuple[Piece, int, int]]) -> Piece:
    stamps = [
        Stamp(stamp.image, stamp.left + left, stamp.top + top, stamp.colour, stamp.reads)
        for piece, left, top in placed
        for stamp in piece.stamps
    ]
    return Piece(width, height, tuple(stamps))


def sprite(image: Image.Image, reads: str = "") -> Piece:
    return Piece(image.width, image.height, (Stamp(image, 0, 0, None, reads),))


def row(pieces: Iterable[Piece], gap: int = 0, align: float = 0.5) -> Piece:
    """`align` is 0 to line up their tops, and 1 their feet."""
    kept = [piece for piece in pieces if piece.width]
    height, left, placed = max((piece.height for piece in kept), default=0), 0, []
    for piece in kept:
        placed.append((piece, left, round((height - piece.height) * align)))
        left += piece.width + gap
    return gathered(left - gap, height, placed) if kept else NOTHING


def column(pieces: Iterable[Piece], gap: int = 0, align: float = 0.5) -> Piece:
    """`align` is 0 to line up their left sides, and 1 their right."""
    kept = [piece for piece in pieces if piece.height]
    width, top, placed = max((piece.width for piece in kept), default=0), 0, []
    for piece in kept:
        placed.append((piece, round((width - piece.width) * align), top))
        top += piece.height + gap
    return gathered(width, top - gap, placed) if kept else NOTHING


def flanked(piece: Piece, beside: Piece, gap: int, align: float = 0.5) -> Piece:
    """With something to its right, and as much space to its left, so that it stays in the middle."""
    return row([Piece(beside.width), piece, beside], gap, align)


def in_lines(pieces: Iterable[Piece], room: int, gap: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for piece in pieces:
        if lines and span([*lines[-1], piece], gap) <= room:
            lines[-1].append(piece)
        elif piece.width:
            lines.append([piece])
    return lines


def flow(pieces: Iterable[Piece], room: int, gap: int, leading: int = 6, align: float = 0.5) -> Piece:
    """Side by side, in as many rows as it takes."""
    return column((row(line, gap, align) for line in in_lines(pieces, room, gap)), leading)


def span(pieces: Sequence[Piece], gap: int) -> int:
    return sum(piece.width + gap for piece in pieces if piece.width) - gap


@lru_cache(maxsize=1024)
def line(text: str, size: int, colour: Colour, room: int = 1000) -> Piece:
    """Of text that is known to be drawable."""
    if not text:
        return NOTHING
    text, height = shorten(text, size, room), size + 3
    return Piece(width_of(text, size), height, (Stamp(*set_at(text, size, 0, height / 2 - 1), colour, text),))


def words(text: str, colour: Colour, room: int, size: int = SMALL_TEXT, most_lines: int = 3) -> Piece:
    lines = wrap(names.drawable(text), size, room)
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return column(line(each, size, colour, room) for each in lines)


@lru_cache(maxsize=128)
def panel(width: int, height: int, radius: int, fill: Colour | None, edge: Colour | None = None, rim: int = 2) -> Piece:
    pen = Pen(width, height, zoom=3)
    pen.panel((0, 0, width, height), radius, fill, edge, rim)
    return sprite(pen.finish())


def backed(piece: Piece, fill: Colour, edge: Colour | None = None, across: int = 10, down: int = 3) -> Piece:
    if not piece.width:
        return NOTHING
    return panel(piece.width + 2 * across, piece.height + 2 * down, 14, fill, edge).centred(piece)


@lru_cache(maxsize=64)
def sign(shape: "Sign", size: int, colour: Colour) -> Piece:
    pen = Pen(size, size)
    pen.shape(shape.outlines, (size / 2, size / 2), size * shape.share, colour)
    return sprite(pen.finish())


@dataclass(frozen=True, eq=False)
class Sign:
    """A shape that is quick to look up."""

    outlines: Shape
    share: float = 0.92  # of its square
