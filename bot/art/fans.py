"""Cards laid side by side, overlapping as much as their room demands and never so much as to hide an index."""

import math
from collections.abc import Sequence
from functools import cache

from bot.art.colours import CHALK, GOLD, NIGHT, RAIL, ROSE, SKY, WINE
from bot.art.faces import LARGE, MEDIUM, SMALL, SNUG, CardSize, back, face, veil
from bot.art.pieces import (
    NOTHING,
    Piece,
    Sign,
    backed,
    column,
    flanked,
    flow,
    gathered,
    panel,
    row,
    sign,
    sprite,
    words,
)
from bot.art.shapes import CROSS, CROWN, PLUS, STAR
from bot.art.subjects import Fan, OpenCard

GAP = 12  # between fans
LIFT = 22  # of a picked card
_MOST_BACKS = 6
_LEAST_CAPTION = 150
_STAR, _CROSS = Sign(STAR, 0.85), Sign(CROSS)
_MARKS = {"new": (Sign(PLUS), SKY), "trump": (Sign(CROWN), GOLD), "best": (_STAR, GOLD), "picked": (None, GOLD)}


def card_piece(card: OpenCard, size: CardSize, *, is_covered: bool = False) -> Piece:
    piece = sprite(face(card.card, size, is_covered), card.card)
    if card.is_dimmed:
        piece = piece.plus(sprite(veil(size)), 0, 0)
    if not card.mark:
        return piece
    shape, colour = _MARKS[card.mark]
    if card.mark != "trump":
        piece = piece.plus(
            panel(size.width + 4, size.height + 4, size.width // 9, None, colour, size.width // 22 + 2), -2, -2
        )
    if shape and size != SMALL:
        side = size.index_width - 8
        badge = panel(side, side, side // 2, NIGHT).centred(sign(shape, side * 2 // 3, colour))
        piece = piece.plus(badge, 6, size.height - side - 7)
    return piece


def shadowed(cards: Piece) -> Piece:
    """Lifts one row of cards off the felt."""
    return gathered(cards.width, cards.height, [(panel(cards.width, cards.height, 9, RAIL), 2, 4), (cards, 0, 0)])


def least_width(count: int, size: CardSize) -> int:
    return size.width + size.index_width * (count - 1)


def spread(cards: Sequence[OpenCard | None], size: CardSize, room: int, lift: int = 0) -> Piece:
    """None is a card face down. Those that do not fit go in further rows, which cover the feet of those before."""
    if not cards:
        return NOTHING
    rows = math.ceil(len(cards) / max(1, (room - size.width) // size.index_width + 1))
    each = math.ceil(len(cards) / rows)
    step = min(size.width + 5, (room - size.width) // max(1, each - 1))
    if step < size.width and (size == SMALL or step < size.width * 0.9):
        step = min(step, size.index_width * 5 // 4 if size != SMALL else size.index_width + 1)
    drop = size.height + 3 if size == SMALL else size.height * 3 // 5 + lift
    placed = []
    for number, card in enumerate(cards):
        level, place = divmod(number, each)
        is_covered = step < size.width * 0.9 and place < each - 1 and number < len(cards) - 1
        piece = card_piece(card, size, is_covered=is_covered) if card else sprite(back(size))
        placed.append((piece, place * step, level * drop + (0 if card and card.mark == "picked" else lift)))
    return gathered(size.width + step * (each - 1), lift + size.height + drop * (rows - 1), placed)


@cache
def stack(count: int, size: CardSize) -> Piece:
    """Face down, squared up."""
    placed = [(sprite(back(size)), 3 * depth, 0) for depth in range(count)]
    return gathered(size.width + 3 * (count - 1), size.height, placed)


def caption_piece(fan: Fan, room: int) -> Piece:
    text = " · ".join(filter(None, (fan.label, fan.caption)))
    if fan.verdict == "won":
        return backed(row([sign(_STAR, 20, NIGHT), words(text, NIGHT, room - 36)], 4), GOLD, across=6)
    if fan.verdict == "lost":
        return backed(words(text, CHALK, room - 12) if text else sign(_CROSS, 20, CHALK), WINE, ROSE, across=6)
    if fan.is_active:
        return backed(words(f"▲ {text}", NIGHT, room - 12), GOLD, across=6)
    return backed(words(text, CHALK, room - 12), NIGHT, across=6)


def fans_width(fans: Sequence[Fan], size: CardSize) -> int:
    """The least in which their cards go in one row."""
    return sum(least_width(len(_slots(fan)), size) + GAP for fan in fans) - GAP


def fans_piece(fans: Sequence[Fan], room: int, size: CardSize, lift: int = 0) -> Piece:
    """Each with its words beneath it. The groups of one shown hand share the last one's."""
    if len(fans) > 1 and fans[-1].kind != "hand" and not any(map(_has_words, fans[:-1])):
        bare = [*fans[:-1], Fan("hand", fans[-1].cards, fans[-1].hidden)]
        return column([fans_piece(bare, room, size, lift), caption_piece(fans[-1], room)], 5)
    pieces = []
    for fan in fans:
        slots = _slots(fan)
        # Only a short hand on its own is opened out.
        width = (
            room
            if len(fans) == 1 and len(slots) <= (3 if size == SMALL else 5)
            else min(room, least_width(len(slots), size))
        )
        cards = spread(slots, size, width, lift)
        caption = caption_piece(fan, min(room, max(cards.width, 260 if len(fans) == 1 else 120)))
        pieces.append(column([cards, caption], 5))
    return flow(pieces, room, GAP, align=0)


def hand_piece(fans: Sequence[Fan], room: int) -> Piece:
    """The reader's own. Suits need no more than their order; melds and split hands stand apart."""
    if len(fans) > 1 and any(fan.kind == "meld" or _has_words(fan) for fan in fans):
        return fans_piece(fans, room, next((s for s in (LARGE, SNUG) if fans_width(fans, s) <= room), MEDIUM), LIFT)
    cards = [slot for fan in fans for slot in _slots(fan)]
    size = LARGE if len(cards) <= 14 else SNUG if len(cards) <= 17 else MEDIUM
    held = spread(cards, size, room, LIFT)
    if (beside := (room - held.width) // 2 - GAP) >= _LEAST_CAPTION:
        return flanked(held, column(caption_piece(fan, beside) for fan in fans), GAP, 0.4)
    return column([held, *(caption_piece(fan, room) for fan in fans)], 5)


def _has_words(fan: Fan) -> bool:
    return bool(fan.label or fan.caption or fan.is_active or fan.verdict)


def _slots(fan: Fan) -> list[OpenCard | None]:
    return [*fan.cards, *[None] * min(fan.hidden, _MOST_BACKS)]
