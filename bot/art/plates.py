"""A seat's name plate: who they are, how they stand, and whether it is their turn."""

from collections.abc import Iterator
from functools import cache, lru_cache

from bot.art import names
from bot.art.colours import CHALK, GOLD, NIGHT, PAPER, RED, ROSE, SEAT_COLOURS, SILVER, SLATE, Colour
from bot.art.faces import SMALL, back
from bot.art.lettering import width_of
from bot.art.pieces import (
    NOTHING,
    SMALL_TEXT,
    Piece,
    Sign,
    column,
    gathered,
    in_lines,
    line,
    panel,
    row,
    sign,
    sprite,
    words,
)
from bot.art.shapes import CHIP, ROBOT, STAR, SUIT_SHAPES, TWO_CARDS
from bot.art.subjects import Figure, Sitter

WIDE = 196  # the least that has room for an avatar
PEEK = 22  # how far held cards and the dealer's button stand above a plate
CHIP_SIGN = Sign(CHIP)
_NAME_SIZES = (27, 23)
_FIGURE_SIZE = 26
_LEAST_HEIGHT = 64
_AVATAR = 42
_BUTTON = 30
_MOST_HELD = 13
_ROBOT, _CARDS, _HEART = Sign(ROBOT), Sign(TWO_CARDS), Sign(SUIT_SHAPES["H"])
_SIGNS = {"score": Sign(STAR, 0.85), "lives": _HEART, "chips": CHIP_SIGN, "cards": _CARDS, "tricks": _CARDS}


@lru_cache(maxsize=512)
def plate(sitter: Sitter, width: int) -> Piece:
    """Gold on turn. Pass a sitter with no open cards, so that a plate is found again while they change."""
    ink = NIGHT if sitter.is_acting else SILVER if sitter.is_faded else CHALK
    avatar = _avatar(sitter) if width >= WIDE else NOTHING
    left = avatar.width + 15 if avatar.width else 16
    room = width - left - 7
    details = [row(each, 10) for each in in_lines(_details(sitter, room, ink), room, 10)]
    text = column([name_piece(sitter, room, ink), *details], align=0)
    height = max(_LEAST_HEIGHT, text.height + 5)
    body = panel(width, height, 16, *((GOLD, PAPER) if sitter.is_acting else (NIGHT, SLATE)))
    mark = avatar if avatar.width else panel(5, height - 28, 2, seat_colour(sitter))
    held = _held(min(sitter.held, _MOST_HELD), width - 2 * _BUTTON - 8)
    placed = [
        (held, (width - held.width) // 2, 0),
        (body, 0, PEEK),
        (mark, 8 if avatar.width else 7, PEEK + (height - mark.height) // 2),
        (text, left, PEEK + (height - text.height) // 2 + 1),
        (_button(sitter.button), width - _BUTTON - 2, PEEK - _BUTTON + 5),
    ]
    return gathered(width, PEEK + height, placed)


def name_piece(sitter: Sitter, room: int, ink: Colour) -> Piece:
    name = names.choose(sitter.names)
    size = next((size for size in _NAME_SIZES if width_of(name, size) <= room), _NAME_SIZES[-1])
    return line(name, size, ink, room)


def seat_colour(sitter: Sitter) -> Colour:
    return SLATE if sitter.is_faded else SEAT_COLOURS[sitter.colour % len(SEAT_COLOURS)]


def _avatar(sitter: Sitter) -> Piece:
    ink = SILVER if sitter.is_faded else NIGHT
    initial = next((char for char in names.choose(sitter.names) if char.isalnum()), "")
    emblem = sign(_ROBOT, 28, ink) if sitter.is_computer else line(initial.upper()[:1], 25, ink)
    disc = panel(_AVATAR, _AVATAR, _AVATAR // 2, seat_colour(sitter), NIGHT)
    return disc.plus(emblem, (_AVATAR - emblem.width) // 2, (_AVATAR - emblem.height) // 2 + 1)


def _details(sitter: Sitter, room: int, ink: Colour) -> Iterator[Piece]:
    accent = ink if sitter.is_acting or sitter.is_faded else GOLD
    for figure in sitter.figures:
        yield _figure(figure, room, ink, accent)
    for badge in sitter.badges:
        yield words(badge, accent, room, most_lines=2)


def _figure(figure: Figure, room: int, ink: Colour, accent: Colour) -> Piece:
    value = f"{figure.value}/{figure.limit}" if figure.limit else figure.value
    if not figure.label:
        return words(value, ink, room, most_lines=2)
    number = line(names.drawable(value), _FIGURE_SIZE, ink, room - 24)
    if figure.kind == "lives":
        heart = sign(_HEART, 22, {GOLD: ROSE, NIGHT: RED}.get(accent, accent))
        count = int(value) if value.isdecimal() else 0
        return row([heart] * count, 1) if 0 < count <= 5 else row([heart, number], 3)
    if figure.kind in _SIGNS:
        return row([sign(_SIGNS[figure.kind], 20, accent), number], 4)
    if figure.kind == "gain":
        return line(value if value[0] in "+−" else f"+{value}", _FIGURE_SIZE, accent, room)
    label_ink = SILVER if ink == CHALK else ink
    return row([line(names.drawable(figure.label), SMALL_TEXT, label_ink, room - number.width - 5), number], 5)


@cache
def _held(count: int, room: int) -> Piece:
    """The tops of some cards, in an arc behind the plate."""
    if not count:
        return NOTHING
    card = sprite(back(SMALL).resize((34, 45)))
    step, middle = min(18, (room - card.width) // max(1, count - 1)), (count - 1) / 2
    placed = [(card, place * step, round(((place - middle) * step) ** 2 / 420)) for place in range(count)]
    return gathered(card.width + step * (count - 1), card.height, placed)


def _button(word: str) -> Piece:
    if not word:
        return NOTHING
    letter = line(names.drawable(word)[:1].upper(), 20, NIGHT)
    return panel(_BUTTON, _BUTTON, _BUTTON // 2, PAPER, NIGHT).plus(letter, (_BUTTON - letter.width) // 2, 4)
