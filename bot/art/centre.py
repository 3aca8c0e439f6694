"""What lies between the seats: the trick, the pack and other cards, and the table's own figures."""

from collections.abc import Sequence
from dataclasses import replace

from bot.art import names
from bot.art.colours import (
    BRASS,
    CHALK,
    FAINT_CHALK,
    FELT_SHADES,
    GOLD,
    NIGHT,
    PALE_FELT,
    PAPER,
    SLATE,
    SUIT_INK,
    Colour,
)
from bot.art.faces import MEDIUM, SMALL, CardSize
from bot.art.fans import card_piece, least_width, shadowed, spread, stack
from bot.art.pieces import (
    NOTHING,
    SMALL_TEXT,
    Piece,
    Sign,
    backed,
    column,
    flow,
    gathered,
    line,
    panel,
    row,
    sign,
    words,
)
from bot.art.plates import CHIP_SIGN, seat_colour
from bot.art.seating import Ring
from bot.art.shapes import ANTICLOCKWISE, SUIT_SHAPES
from bot.art.subjects import Fan, Figure, Sitter, Tableau
from rules.cards import SUITS

_SUITS = {symbol: (Sign(SUIT_SHAPES[suit]), SUIT_INK[suit]) for suit, symbol in SUITS.items()}
_ANTICLOCKWISE = Sign(ANTICLOCKWISE)
_MOST_BACKS = 5


def middle_piece(tableau: Tableau, room: int) -> Piece:
    fans = tableau.fans
    if not fans and any(figure.kind == "total" for figure in tableau.figures):
        fans = (Fan("pile"),)  # its place, so that the table does not change shape with the first card
    pieces = [
        words(tableau.title, GOLD, min(room, 150), 28),
        flow((figure_piece(figure, room) for figure in tableau.figures), room, 10),
        flow((_on_felt(fan, room) for fan in fans), room, 20, 10, align=0),
        sign(_ANTICLOCKWISE, 44, GOLD) if tableau.is_reversed else NOTHING,
    ]
    return column(pieces, 10)


def ornament() -> Piece:
    """For felt that has nothing on it."""
    return row((sign(shape, 40, FELT_SHADES[4]) for shape, _ in _SUITS.values()), 8)


def trick_piece(ring: Ring, room: int) -> Piece:
    """A place for each seat's card, on their side of the middle."""
    size = MEDIUM if (max(len(ring.top), len(ring.bottom)) + 2) * (MEDIUM.width + 8) <= room else SMALL

    def places(sitters: Sequence[Sitter]) -> list[Piece]:
        return [_place(sitter, size, is_keyed=len(ring.top) > 1) for sitter in sitters]

    far = row(places(ring.top), 8) if ring.top else Piece(1, size.height // 2)
    across = column([far, row(places(ring.bottom), 8)], 8)
    return row([column(places(ring.left), 8), across, column(places(ring.right), 8)], 8, 0.5 if ring.top else 0)


def figure_piece(figure: Figure, room: int) -> Piece:
    value = names.drawable(figure.value)
    if not figure.label:
        return backed(words(value, CHALK, room - 20), NIGHT, SLATE)
    if value in _SUITS:
        shape, ink = _SUITS[value]
        shown = panel(44, 44, 22, PAPER).centred(sign(shape, 32, ink))
    elif figure.kind in ("total", "pot"):
        chip = sign(CHIP_SIGN, 28, GOLD) if figure.kind == "pot" else NOTHING
        shown = row([chip, line(value, 44 if figure.kind == "total" else 34, GOLD, room // 2)], 6)
    else:
        shown = line(value, 26, GOLD, room * 2 // 3)
    limit = line(figure.limit and f"/ {figure.limit}", SMALL_TEXT, FAINT_CHALK)
    label = words(figure.label, CHALK, room - shown.width - limit.width - 44, most_lines=2)
    return backed(row([label, shown, limit], 8), NIGHT, BRASS, across=14, down=5)


def aside_piece(fan: Fan, room: int) -> Piece:
    """Small, for a corner."""
    slots = fan.cards or [None] * min(fan.hidden, _MOST_BACKS)
    cards = spread(slots, SMALL, min(room - 16, least_width(len(slots), SMALL)))
    text = " · ".join(filter(None, map(names.drawable, (fan.label, fan.caption if fan.cards else ""))))
    return backed(column([words(text, FAINT_CHALK, room - 16, most_lines=1), cards], 3), NIGHT, SLATE, 8, 5)


def _place(sitter: Sitter, size: CardSize, *, is_keyed: bool) -> Piece:
    """Where places are too many to go by position alone, each bears its seat's colour."""
    if sitter.played:
        place = shadowed(card_piece(sitter.played, size))
    else:
        place = _outline(size, GOLD if sitter.is_acting else PALE_FELT)
    if is_keyed and size != SMALL:
        return place.plus(panel(22, 22, 11, seat_colour(sitter), NIGHT), size.width - 25, 3)
    return place


def _outline(size: CardSize, edge: Colour = PALE_FELT) -> Piece:
    return panel(size.width, size.height, 8, FELT_SHADES[5], edge)


def _on_felt(fan: Fan, room: int) -> Piece:
    if fan.kind == "board":
        return _board(fan, room)
    slots, caption = [*fan.cards, *[None] * min(fan.hidden, _MOST_BACKS)], fan.caption
    if fan.kind == "pile" and fan.cards:
        cards = spread(fan.cards, MEDIUM, min(room, least_width(len(fan.cards), MEDIUM)))
    elif fan.cards or (slots and fan.kind == "bank"):
        cards = spread(slots, MEDIUM, room)
    elif fan.hidden:
        cards, caption = stack(min(fan.hidden, 3), MEDIUM), ""
        count = backed(line(str(fan.hidden), SMALL_TEXT, CHALK), NIGHT, across=8, down=1)
        cards = cards.plus(count, cards.width - count.width - 3, cards.height - count.height - 3)
    else:
        cards = _outline(MEDIUM)
    if slots and cards.height == MEDIUM.height:
        cards = shadowed(cards)
    width = min(room, max(cards.width, 130))
    said = flow([words(fan.label, CHALK, width, most_lines=2), words(caption, GOLD, width)], width, 8, 0)
    return column([cards, said], 7)


def _board(fan: Fan, room: int) -> Piece:
    """It needs no label, and the cards to come have empty places."""
    count = len(fan.cards) + fan.hidden
    step = min(MEDIUM.width + 5, (room - MEDIUM.width) // max(1, count - 1))
    if not count or step < MEDIUM.width * 0.9:
        return _on_felt(replace(fan, kind="bank"), room)
    placed = [(shadowed(card_piece(card, MEDIUM)), step * number, 0) for number, card in enumerate(fan.cards)]
    empty = panel(step - 5, MEDIUM.height, 8, FELT_SHADES[5], PALE_FELT)
    placed += [(empty, step * number + MEDIUM.width - empty.width, 0) for number in range(len(fan.cards), count)]
    return column(
        [gathered(MEDIUM.width + step * (count - 1), MEDIUM.height, placed), words(fan.caption, GOLD, room)], 7
    )
