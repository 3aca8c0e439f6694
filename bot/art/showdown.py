"""Hands turned face up, each on its own mat."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from PIL import Image

from bot.art import felt, names
from bot.art.colours import CHALK, DEEP_FELT, FAINT_CHALK, GOLD, PAPER, RAIL, RED, ROSE, WINE, Colour
from bot.art.faces import COMPACT, FULL, Design, face
from bot.art.felt import MARGIN, RAIL_HEIGHT, TEXT_SIZE, WIDTH
from bot.art.lettering import shorten, width_of, write
from bot.art.pen import Pen
from bot.art.shapes import CROSS, DISC, STAR
from bot.art.subjects import OpenHand, Showdown

_GAP = 6
_PADDING = 6
_ROW_WIDTH = WIDTH - 2 * MARGIN + _GAP
_NARROWEST_PLACE = _ROW_WIDTH // 5
_WIDEST_PLACE = _ROW_WIDTH // 2
_NAME_HEIGHT = 34
_CAPTION_LINE = 23
_BADGE = 34
_SMALL_TEXT_SIZE = 20

_MAT_COLOURS = {"": (DEEP_FELT, DEEP_FELT), "won": (RAIL, GOLD), "lost": (WINE, ROSE)}
_CAPTION_COLOURS = {"": FAINT_CHALK, "won": GOLD, "lost": CHALK}

Row: TypeAlias = tuple[OpenHand, ...]


def draw_showdown(showdown: Showdown) -> Image.Image:
    design = FULL if _fits(showdown.hands, FULL) else COMPACT
    rows = _rows(showdown.hands, design)
    # Short rows keep the width of the others' places, so that the mats line up.
    usual_width = min(_WIDEST_PLACE, _ROW_WIDTH // max(1, *map(len, rows)))
    row_widths = [_widths(row, design, usual_width) for row in rows]
    heights = [_height(row, widths, design) for row, widths in zip(rows, row_widths, strict=True)]
    top = RAIL_HEIGHT + MARGIN
    image = felt.table(showdown.title, top + sum(heights) + _GAP * (len(rows) - 1) + MARGIN)
    for row, widths, height in zip(rows, row_widths, heights, strict=True):
        left = (WIDTH - sum(widths) + _GAP) // 2
        for hand, width in zip(row, widths, strict=True):
            _draw_hand(image, hand, design, (left, top, left + width - _GAP, top + height))
            left += width
        top += height + _GAP
    return image


def _least_width(hand: OpenHand, design: Design) -> int:
    cards = design.width + design.index_width * (len(hand.cards) - 1)
    return min(_ROW_WIDTH, max(_NARROWEST_PLACE, cards + 2 * _PADDING + _GAP))


def _fits(row: Row, design: Design) -> bool:
    return sum(_least_width(hand, design) for hand in row) <= _ROW_WIDTH


def _rows(hands: Row, design: Design) -> list[Row]:
    """As few rows as will do, in order, and of equal length where the hands allow."""
    filled: list[Row] = [()]
    for hand in hands:
        if not _fits((*filled[-1], hand), design):
            filled.append(())
        filled[-1] += (hand,)
    cuts = [math.ceil(row * len(hands) / len(filled)) for row in range(len(filled) + 1)]
    even = [hands[start:end] for start, end in pairwise(cuts)]
    return even if all(_fits(row, design) for row in even) else filled


def _widths(row: Row, design: Design, usual_width: int) -> list[int]:
    """Long hands take the room that they need, and the others share the rest."""
    least = [_least_width(hand, design) for hand in row]
    share = _WIDEST_PLACE if any(width > usual_width for width in least) else usual_width
    while sum(widths := [max(width, share) for width in least]) > _ROW_WIDTH:
        share -= 1
    return widths


def _height(row: Row, widths: list[int], design: Design) -> int:
    rooms = [width - _GAP - 2 * _PADDING for width in widths]
    lines = max((len(_caption(hand, room)) for hand, room in zip(row, rooms, strict=True)), default=0)
    return _NAME_HEIGHT + design.height + lines * _CAPTION_LINE + 2 * _PADDING


def _caption(hand: OpenHand, room: int) -> list[str]:
    return names.phrase(hand.caption, _SMALL_TEXT_SIZE, room, most_lines=2)


def _draw_hand(image: Image.Image, hand: OpenHand, design: Design, box: tuple[int, int, int, int]) -> None:
    left, top, right, _ = box
    middle, room = (left + right) // 2, right - left - 2 * _PADDING
    felt.mat(image, box, *_MAT_COLOURS[hand.mark])
    _write_to_fit(image, names.choose(hand.names), (middle, top + _NAME_HEIGHT // 2), room, CHALK)
    first_line = top + _NAME_HEIGHT + design.height + _CAPTION_LINE // 2 + 5
    for number, line in enumerate(_caption(hand, room)):
        _write_to_fit(image, line, (middle, first_line + number * _CAPTION_LINE), room, _CAPTION_COLOURS[hand.mark])

    overlaps = len(hand.cards) - 1
    # Side by side, or else showing only the indices: anything between leaves untidy slivers of pips.
    widest_step, side_by_side = (room - design.width) // max(1, overlaps), design.width + 3
    step = side_by_side if side_by_side <= widest_step else min(design.index_width + 1, widest_step)
    spread = design.width + step * overlaps
    for place, card in enumerate(hand.cards):
        felt.lay(image, face(card, design), middle - spread // 2 + place * step, top + _NAME_HEIGHT)
    if hand.mark:
        # The top right corner is the one with no index to hide.
        badge_left = min(middle + spread // 2 - _BADGE // 2 + 2, right - _BADGE - 3)
        felt.lay(image, _badge(hand.mark), badge_left, top + _NAME_HEIGHT - 2)


def _write_to_fit(image: Image.Image, text: str, centre: tuple[int, int], room: int, colour: Colour) -> None:
    size = TEXT_SIZE if width_of(text, TEXT_SIZE) <= room else _SMALL_TEXT_SIZE
    write(image, shorten(text, size, room), centre, size, colour)


@lru_cache(maxsize=2)
def _badge(mark: str) -> Image.Image:
    pen, centre = Pen(_BADGE, _BADGE), (_BADGE / 2, _BADGE / 2)
    ground, sign, colour = (GOLD, STAR, RAIL) if mark == "won" else (RED, CROSS, PAPER)
    pen.shape(DISC, centre, _BADGE, colour)
    pen.shape(DISC, centre, _BADGE - 4, ground)
    pen.shape(sign, centre, _BADGE * (0.62 if mark == "won" else 0.5), colour)
    return pen.finish()
