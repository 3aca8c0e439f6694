"""Cribbage's race: a wooden board with a lane of holes, and two pegs, for each player."""

from functools import lru_cache

from PIL import Image

from bot.art import felt, names
from bot.art.colours import CHALK, CHESTNUT, EBONY, GOLD, PARCHMENT, ROSE, SKY, WALNUT, Colour, blend
from bot.art.felt import MARGIN, RAIL_HEIGHT, WIDTH
from bot.art.lettering import shorten, write
from bot.art.pen import Pen
from bot.art.shapes import DISC, STAR
from bot.art.subjects import Lane, PeggingBoard

_COLOURS = (SKY, ROSE, GOLD)
_START = MARGIN + 24
_FINISH = WIDTH - MARGIN - 30
_NAME_SIZE = 26
_NAME_ROOM = 560
_NAME_HEIGHT = 30
_TRACK_HEIGHT = 16
_LANE_HEIGHT = 52
_SCALE_SIZE = 20
_SCALE_HEIGHT = 28
_GROUP = 5
_PEG = 26
_BACK_PEG = 16


def draw_pegging_board(board: PeggingBoard) -> Image.Image:
    top = RAIL_HEIGHT + MARGIN
    bottom = top + 4 + _LANE_HEIGHT * len(board.lanes) + _SCALE_HEIGHT
    image = felt.table(board.title, bottom + MARGIN)
    felt.mat(image, (MARGIN, top, WIDTH - MARGIN, bottom), WALNUT, CHESTNUT)
    step = 30 if board.target > 90 else 10
    # A mark too near the finish would run into its number.
    for score in (*range(step, board.target - step // 2 + 1, step), board.target):
        x = _across(score, board.target)
        write(image, str(score), (x, bottom - _SCALE_HEIGHT // 2 - 1), _SCALE_SIZE, PARCHMENT)
    for number, lane in enumerate(board.lanes):
        _draw_lane(image, lane, board.target, top + 4 + number * _LANE_HEIGHT, _COLOURS[number % len(_COLOURS)])
    return image


def _across(score: int, target: int) -> int:
    """Holes come in fives, with the room of one left between."""

    def holes_along(score: int) -> int:
        return score + (score + _GROUP - 1) // _GROUP

    return round(_START + (_FINISH - _START) * holes_along(min(score, target)) / holes_along(target))


def _draw_lane(image: Image.Image, lane: Lane, target: int, top: int, colour: Colour) -> None:
    name = shorten(names.choose(lane.names), _NAME_SIZE, _NAME_ROOM)
    level = top + _NAME_HEIGHT // 2
    write(image, name, (_START - _PEG // 2, level), _NAME_SIZE, CHALK, "left")
    write(image, str(lane.peg), (_FINISH + _PEG // 2, level), _NAME_SIZE, colour, "right")

    track_top = top + _NAME_HEIGHT + 2
    back, front = _across(lane.back_peg, target), _across(lane.peg, target)
    for end, shade in ((_FINISH, blend(CHESTNUT, PARCHMENT, 0.2)), (front, colour), (back, blend(WALNUT, colour, 0.6))):
        image.paste(shade, (_START, track_top, end, track_top + _TRACK_HEIGHT))
    middle = track_top + _TRACK_HEIGHT // 2
    felt.lay(image, _holes(target), 0, middle - _PEG // 2)
    for x, size in ((back, _BACK_PEG), (front, _PEG)):
        felt.lay(image, _peg(colour, size), x - size // 2, middle - size // 2)


@lru_cache(maxsize=2)
def _holes(target: int) -> Image.Image:
    pen, size = Pen(WIDTH, _PEG), min(7, 0.75 * (_FINISH - _START) / target * _GROUP / (_GROUP + 1))
    for score in range(1, target):
        pen.shape(DISC, (_across(score, target), _PEG / 2), size, EBONY)
    pen.shape(DISC, (_FINISH, _PEG / 2), _PEG - 4, EBONY)
    pen.shape(STAR, (_FINISH, _PEG / 2), _PEG - 12, PARCHMENT)
    return pen.finish()


@lru_cache(maxsize=2 * len(_COLOURS))
def _peg(colour: Colour, size: int) -> Image.Image:
    pen, middle = Pen(size, size), size / 2
    pen.shape(DISC, (middle, middle), size, EBONY)
    pen.shape(DISC, (middle, middle), size - 5, colour)
    pen.shape(DISC, (middle * 0.8, middle * 0.8), size / 4, CHALK)
    return pen.finish()
