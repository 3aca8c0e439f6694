"""A race, as a wooden board with a lane of holes and two pegs for each side."""

from functools import lru_cache

from PIL import Image

from bot.art.colours import CHALK, CHESTNUT, EBONY, PARCHMENT, SEAT_COLOURS, WALNUT, Colour
from bot.art.pen import Pen
from bot.art.pieces import Piece, gathered, line, panel, sprite
from bot.art.shapes import DISC, STAR
from rules.scene import Race

_LANE = 22
_BAND = 12
_INSET = 24
_GROUP = 5


def track_piece(race: Race, width: int) -> Piece:
    lanes_end = 6 + _LANE * len(race.pegs)
    placed = [(panel(width, lanes_end + 25, 12, WALNUT, CHESTNUT), 0, 0)]
    step = 30 if race.target > 90 else 10
    # A mark too near the finish would run into its number.
    for score in (*range(step, race.target - step // 2 + 1, step), race.target):
        number = line(str(score), 20, PARCHMENT)
        placed.append((number, _across(score, race.target, width) - number.width // 2, lanes_end))
    for lane, (peg, back_peg) in enumerate(zip(race.pegs, race.back_pegs, strict=True)):
        colour, middle = SEAT_COLOURS[lane % len(SEAT_COLOURS)], 6 + _LANE * lane + _LANE // 2
        front, behind = _across(peg, race.target, width), _across(back_peg, race.target, width)
        for end, shade in ((width - _INSET, CHESTNUT), (front, colour)):
            placed.append((sprite(Image.new("RGBA", (end - _INSET, _BAND), shade)), _INSET, middle - _BAND // 2))
        placed.append((_holes(race.target, width), 0, middle - _LANE // 2))
        placed += [(_peg(colour, size), x - size // 2, middle - size // 2) for x, size in ((behind, 16), (front, 24))]
    return gathered(width, lanes_end + 25, placed)


def _across(score: int, target: int, width: int) -> int:
    """Holes come in fives, with the room of one left between."""

    def holes_along(score: int) -> int:
        return score + (score + _GROUP - 1) // _GROUP

    return round(_INSET + (width - 2 * _INSET) * holes_along(min(max(score, 0), target)) / holes_along(target))


@lru_cache(maxsize=4)
def _holes(target: int, width: int) -> Piece:
    pen, size = Pen(width, _LANE), min(6, 0.6 * (width - 2 * _INSET) / target)
    for score in range(1, target):
        pen.shape(DISC, (_across(score, target, width), _LANE / 2), size, EBONY)
    pen.shape(DISC, (width - _INSET, _LANE / 2), _LANE - 2, EBONY)
    pen.shape(STAR, (width - _INSET, _LANE / 2), _LANE - 10, PARCHMENT)
    return sprite(pen.finish())


@lru_cache(maxsize=2 * len(SEAT_COLOURS))
def _peg(colour: Colour, size: int) -> Piece:
    pen, middle = Pen(size, size), size / 2
    pen.shape(DISC, (middle, middle), size, EBONY)
    pen.shape(DISC, (middle, middle), size - 5, colour)
    pen.shape(DISC, (middle * 0.8, middle * 0.8), size / 4, CHALK)
    return sprite(pen.finish())
