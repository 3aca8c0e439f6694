"""The last deal's hands, small, in a strip above the next deal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.art.colours import CHALK, GOLD, SLATE
from bot.art.faces import SMALL
from bot.art.fans import caption_piece, fans_piece
from bot.art.pieces import Piece, column, in_lines, panel, row, span, words
from bot.art.plates import name_piece
from bot.art.subjects import Fan, Sitter, Tableau

_GAP = 14
_WIDEST_GAP = 36
_HEADING_HEIGHT = 30
_CARDS_ROOM = 460
_WORDS_ROOM = 200
_CROWD = 6


def strip_piece(showdown: Tableau, width: int) -> Piece:
    """Of a crowd, it has only the reader's hand and those that won or lost."""
    room = width - _GAP
    shown = [sitter for sitter in showdown.sitters if sitter.fans]
    marked = [each for each in shown if each is showdown.sitters[0] or any(fan.verdict for fan in each.fans)]
    common = [_cell(words(fan.label, CHALK, 140), [replace(fan, label="")]) for fan in showdown.fans]
    cells = [*common, *map(_hand, shown)]
    if marked and len(in_lines(cells, room, _GAP)) > (1 if len(shown) >= _CROWD else 2):
        cells = [*common, *map(_hand, marked)]
    title = words(showdown.title, GOLD, 120)
    if span([title, *cells], _GAP) <= room:
        inside = row([title, _spaced(cells, room - title.width - 2 * _GAP)], _GAP)
    else:
        lines = (_spaced(line, room) for line in in_lines(cells, room, _GAP))
        inside = column([words(showdown.title, GOLD, room), *lines], 4)
    return panel(width, inside.height + 12, 12, SLATE).centred(inside)


def _spaced(cells: Sequence[Piece], room: int) -> Piece:
    spare = (room - span(cells, 0)) // max(1, len(cells))
    return row(cells, min(max(spare, _GAP), _WIDEST_GAP), 0)


def _hand(sitter: Sitter) -> Piece:
    *others, last = sitter.fans
    if last.kind != "meld" or not others:
        return _cell(name_piece(sitter, 110, CHALK), sitter.fans)
    # Melds fill a line, so their words go beside them.
    said = column([name_piece(sitter, _WORDS_ROOM, CHALK), caption_piece(last, _WORDS_ROOM)], 2)
    cards = fans_piece([*others, replace(last, caption="", verdict="")], _CARDS_ROOM, SMALL)
    return row([Piece(_WORDS_ROOM, said.height).centred(said), cards], _GAP)


def _cell(heading: Piece, fans: Sequence[Fan]) -> Piece:
    return column([Piece(heading.width, _HEADING_HEIGHT).centred(heading), fans_piece(fans, _CARDS_ROOM, SMALL)], 2)
