"""Who sits where round the table, and what lies before each of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.art.colours import CHALK, GOLD, NIGHT
from bot.art.faces import MEDIUM, SMALL
from bot.art.fans import fans_piece, fans_width
from bot.art.pieces import NOTHING, Piece, backed, column, flanked, flow, line, row, sign
from bot.art.plates import CHIP_SIGN, PEEK, plate
from bot.art.subjects import Sitter

_GAP = 6
_LONE_PLATE = 216  # for a seat that has its row to itself
_MOST_WITH_MEDIUM_CARDS = 4


class Ring(NamedTuple):
    """Rows run from left to right, and columns downwards."""

    bottom: Sequence[Sitter]
    left: Sequence[Sitter]
    top: Sequence[Sitter]
    right: Sequence[Sitter]
    plate_width: int


def ring_of(sitters: Sequence[Sitter], *, has_board: bool) -> Ring:
    """Clockwise from the middle of the bottom row. A board needs narrow plates beside it."""
    count = len(sitters)
    beside = 2 if count > 16 else 1 if count > 12 else 0  # on each side of the reader
    most_on_top, width = (1, 204) if count <= 4 else (3, 168) if count <= 8 else (4, 168) if count <= 12 else (5, 136)
    if has_board:
        width = min(width, 168)
    others = sitters[1 + beside : count - beside]
    each_side = max(min(1, len(others) // 2), (len(others) - most_on_top + 1) // 2)
    bottom = [*sitters[: 1 + beside][::-1], *sitters[count - beside :][::-1]]
    right_start = len(others) - each_side
    return Ring(bottom, others[:each_side][::-1], others[each_side:right_start], others[right_start:], width)


class Seating:
    """Each plate has its open cards and its bet between it and the middle."""

    def __init__(self, ring: Ring, side_room: int, row_room: int, *, has_hand: bool) -> None:
        self._ring, self._side_room, self._row_room = ring, side_room, row_room
        rooms = [(sitter, side_room) for sitter in (*ring.left, *ring.right)]
        rooms += [(sitter, self._share(seats)) for seats in (ring.top, ring.bottom) for sitter in seats]
        is_roomy = all(fans_width(sitter.fans, MEDIUM) <= room for sitter, room in rooms)
        # One size for all, or a larger hand would seem to matter more.
        self._has_hand = has_hand  # which takes room from everyone's open cards
        self._size = MEDIUM if is_roomy and not has_hand and len(rooms) <= _MOST_WITH_MEDIUM_CARDS else SMALL

    def top(self) -> Piece:
        return self._row(self._ring.top, is_top=True)

    def bottom(self) -> Piece:
        return self._row(self._ring.bottom, is_top=False)

    def left(self) -> Piece:
        return column((self._at_side(sitter, is_left=True) for sitter in self._ring.left), 2, 0)

    def right(self) -> Piece:
        return column((self._at_side(sitter, is_left=False) for sitter in self._ring.right), 2, 1)

    def _share(self, sitters: Sequence[Sitter]) -> int:
        return (self._row_room + _GAP) // len(sitters) - _GAP

    def _row(self, sitters: Sequence[Sitter], *, is_top: bool) -> Piece:
        if not sitters:
            return NOTHING
        room, seats = self._share(sitters), []
        width = _LONE_PLATE if len(sitters) == 1 else self._ring.plate_width
        for sitter in sitters:
            name, before = _plate(sitter, width), self._before(sitter, room)
            if len(sitters) == 1 and (self._has_hand or not sitter.fans) and 2 * (before.width + _GAP) <= room - width:
                seats.append(flanked(name, before, _GAP, 0.9 if not sitter.fans else 0))
            else:
                seats.append(column([name, before], _GAP) if is_top else column([before, name]))
        if len(seats) == 1:
            return seats[0]
        return row((Piece(room, seat.height).centred(seat) for seat in seats), _GAP, 0 if is_top else 1)

    def _at_side(self, sitter: Sitter, *, is_left: bool) -> Piece:
        name = _plate(sitter, self._ring.plate_width)
        beside = self._side_room - name.width - _GAP
        if len(self._ring.left) > 1 and beside >= max(120, fans_width(sitter.fans, self._size)):
            pair = [name, column([Piece(1, PEEK), self._before(sitter, beside)])]
            return row(pair if is_left else pair[::-1], _GAP, 0)
        before = self._before(sitter, self._side_room)
        return column([name, before], _GAP, 0.5 if before.width <= name.width else 0 if is_left else 1)

    def _before(self, sitter: Sitter, room: int) -> Piece:
        bets = (_bet(figure.value) for figure in sitter.figures if figure.kind == "bet")
        return flow([fans_piece(sitter.fans, room, self._size), *bets], room, _GAP)


def _plate(sitter: Sitter, width: int) -> Piece:
    figures = tuple(figure for figure in sitter.figures if figure.kind != "bet")
    return plate(replace(sitter, fans=(), played=None, figures=figures), width)


def _bet(amount: str) -> Piece:
    return backed(row([sign(CHIP_SIGN, 22, GOLD), line(amount, 24, CHALK, 80)], 5), NIGHT, GOLD, across=7)
