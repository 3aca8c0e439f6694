"""Any game's table: seats round the felt, with the reader and their cards at the bottom.

Each part is given its room and then measured, and the picture is as tall as they need. So nothing overlaps.
"""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from bot.art import centre
from bot.art.cloth import END, WIDTH, cloth
from bot.art.colours import GOLD
from bot.art.fans import hand_piece
from bot.art.pieces import NOTHING, Piece, column, flow, gathered, words
from bot.art.plates import PEEK
from bot.art.seating import Ring, Seating, ring_of
from bot.art.strip import strip_piece
from bot.art.subjects import Fan, Figure, Sitter, Tableau
from bot.art.track import track_piece

_MARGIN = 6
_ROOM = WIDTH - 2 * _MARGIN
_GAP = 6
_LEAST_HEIGHT = 480  # Discord moves the buttons while it loads a picture wider than 11:7
_LEAST_MIDDLE = 150
_RAIL_UNDER_PLATE = PEEK + 22
_TRICK_CORNER = 101  # kept for the last trick, so that the table is no shorter before there is one
_LEAST_TABLE = 2 * END + 2 * _RAIL_UNDER_PLATE  # both rounded ends, and a little between
_PAST = ("last trick", "aside")


class Plan(NamedTuple):
    piece: Piece
    table_top: int
    table_bottom: int


def draw_tableau(tableau: Tableau) -> Image.Image:
    piece, top, bottom = plan(tableau)
    image = cloth(piece.height, top, bottom)
    piece.draw_on(image)
    return image


def plan(tableau: Tableau) -> Plan:
    ring = ring_of(tableau.sitters, has_board=any(fan.kind == "board" for fan in tableau.fans))
    title = NOTHING
    if len(ring.left) > 1:  # a crowd's open cards need the middle
        title, tableau = words(tableau.title, GOLD, _ROOM, 26, most_lines=1), replace(tableau, title="")
    track = track_piece(tableau.track, _ROOM) if tableau.track else NOTHING
    above = column([title, strip_piece(tableau.before, _ROOM) if tableau.before else NOTHING, track], _GAP)
    hand = hand_piece(tableau.hand, _ROOM - 8)
    cornered, middle = _share_out(tableau, ring)
    side_room = max(ring.plate_width, (_ROOM - middle.width) // 2 - _GAP)
    seating = Seating(ring, side_room, _ROOM, has_hand=bool(tableau.hand))
    far, left, right = seating.top(), seating.left(), seating.right()
    near = _with_corners(seating.bottom(), cornered)

    top = above.height + _MARGIN + (_GAP if above.height else 0)
    start = top + (far.height or _RAIL_UNDER_PLATE) + _GAP
    foot = near.height + hand.height + _MARGIN + 4
    least = max(_LEAST_MIDDLE, _LEAST_HEIGHT - start - foot, _LEAST_TABLE - (start - top) - foot)
    depth = max(middle.height + 2 * _GAP, left.height + _GAP, right.height + _GAP, least)
    height = start + depth + foot
    placed = [
        (above, (WIDTH - above.width) // 2, _MARGIN),
        (far, (WIDTH - far.width) // 2, top),
        (left, _MARGIN, start + (depth - left.height) // 2 - _GAP // 2),
        (right, WIDTH - _MARGIN - right.width, start + (depth - right.height) // 2 - _GAP // 2),
        (middle, (WIDTH - middle.width) // 2, start + (depth - middle.height) // 2),
        (near, (WIDTH - near.width) // 2, start + depth),
        (hand, (WIDTH - hand.width) // 2, start + depth + near.height),
    ]
    table_top = top + (_RAIL_UNDER_PLATE if ring.top else 0)
    return Plan(gathered(WIDTH, height, placed), table_top, height - 36)


def _share_out(tableau: Tableau, ring: Ring) -> tuple[Tableau, Piece]:
    """What goes in the corners beside the reader, and the middle. A trick has the middle to itself."""
    fans: list[Fan] = []
    figures: list[Figure] = []
    if len(ring.bottom) == 1 and not tableau.sitters[0].fans and not _has_bet(tableau.sitters[0]):
        is_cramped = ring.left and any(fan.kind == "pile" for fan in tableau.fans)
        kinds = (*_PAST, "crib", "starter") if is_cramped else _PAST
        fans = [fan for fan in tableau.fans if tableau.has_trick or fan.kind in kinds]
        figures = [figure for figure in tableau.figures if tableau.has_trick or figure.kind == "trumps"]
    rest = replace(
        tableau,
        fans=tuple(fan for fan in tableau.fans if fan not in fans),
        figures=tuple(figure for figure in tableau.figures if figure not in figures),
    )
    room = _ROOM - 2 * (ring.plate_width + _GAP) if ring.left else _ROOM - 80
    middle = centre.middle_piece(rest, room)
    if tableau.has_trick:
        middle = column([centre.trick_piece(ring, room), middle], _GAP)
    if not middle.width and not any(sitter.fans for sitter in tableau.sitters):
        middle = centre.ornament()
    return replace(tableau, fans=tuple(fans), figures=tuple(figures)), middle


def _has_bet(sitter: Sitter) -> bool:
    return any(figure.kind == "bet" for figure in sitter.figures)


def _with_corners(seats: Piece, cornered: Tableau) -> Piece:
    room = (_ROOM - seats.width) // 2 - _GAP
    on_left = [fan for fan in cornered.fans if fan.kind in (*_PAST, "crib")]
    left = column((centre.aside_piece(fan, room) for fan in on_left), 4, 0)
    others = (centre.aside_piece(fan, room) for fan in cornered.fans if fan not in on_left)
    right = flow([*others, *(centre.figure_piece(figure, room) for figure in cornered.figures)], room, 4, 4)
    height = max(seats.height, left.height, right.height, _TRICK_CORNER if cornered.has_trick else 0)
    placed = [
        (left, 0, height - left.height),
        (seats, (_ROOM - seats.width) // 2, height - seats.height),
        (right, _ROOM - right.width, height - right.height),
    ]
    return gathered(_ROOM, height, placed)
