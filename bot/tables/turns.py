"""Moves: who is awaited, and what a move by a person or a computer does to the table."""

import zlib
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from bot.tables import pauses, presence, stalling
from bot.tables.model import Ending, Preset, RefusedError, Table, Turn
from rules.game import STAND_IN, IllegalMoveError
from rules.state import Deal, Step, View, put
from rules.text import tr

QUICK_TEMPO = 0.15
QUICK_HARD_TEMPO = 0.5  # the pause must outlast a thought, or a quick move would show that it was forced
ILLEGAL = tr("You can't make that move now.")


class Moved(NamedTuple):
    table: Table
    ended: Deal | None


def awaited(table: Table) -> list[int]:
    """The seats whose people must now press something."""
    if not table.is_playing or table.is_hurried:
        return []
    present = (index for index in table.cards.acting if table.seats[index].is_attended)
    return [index for index in present if index not in table.turn.lapsed and not unasked_move(table, index)]


def unasked_move(table: Table, index: int) -> str | None:
    """The move of an acting seat that needs no thought: one that the game makes itself, or one chosen in advance."""
    game = table.game
    view, preset = game.view(table.cards, index), preset_of(table, index)
    return _forced_move(table, view) or (preset if preset and preset in game.moves(view) else None)


def _forced_move(table: Table, view: View) -> str | None:
    """A slow game waits for no move that has no alternative, unless its promptness would tell others of the hand."""
    play = table.game.play
    if (automatic := play.automatic(view)) or not table.is_slow:
        return automatic
    moves = table.game.moves(view)
    return moves[0] if len(moves) == 1 and (table.is_solo or play.is_plainly_forced(view)) else None


def preset_of(table: Table, index: int) -> str | None:
    return next((preset.move for preset in table.presets if preset.seat == index), None)


def picks_of(table: Table, index: int) -> tuple[str, ...]:
    return tuple(pick.move for pick in table.picks if pick.seat == index)


def decision(table: Table, index: int) -> int:
    """The move at which the seat's present decision opened. Its buttons carry this, so others' moves spare them."""
    opened, acting = table.turn.decisions, table.cards.acting
    return opened[acting.index(index)] if opened and index in acting else table.moves


def computer_level(table: Table, index: int) -> str:
    return STAND_IN if table.seats[index].is_human else table.level


def require_turn(table: Table, user_id: int, number: int) -> int:
    """The person's seat, if the press that carried `number` is for the decision now open to them."""
    index = _require_presence(table, user_id)
    if number != decision(table, index):
        if index in awaited(table):
            raise RefusedError(tr("That button is from an earlier move. It is your turn again: see `/hand`."))
        raise RefusedError(tr("That button is from an earlier move, so nothing changed. It is not your turn now."))
    if index not in table.cards.acting:
        raise RefusedError(tr("It is not your turn."))
    if index in table.turn.lapsed or table.is_hurried:
        raise RefusedError(tr("Your time ran out, so a computer is taking this turn."))
    return index


def _require_presence(table: Table, user_id: int) -> int:
    index = presence.require_seat(table, user_id)
    if table.is_lobby:
        raise RefusedError(tr("Nothing has been dealt yet: the host starts the game."))
    if table.seats[index].presence != "here":
        raise RefusedError(tr("A computer has your seat. `/hand` shows whether you can take it back."))
    return index


def move_by_person(table: Table, now: float, user_id: int, number: int, *moves: str) -> Moved:
    """Several moves, such as the cards of a pass, are made all together or not at all."""
    index = require_turn(table, user_id, number)
    moved = Moved(replace(table, picks=tuple(pick for pick in table.picks if pick.seat != index)), None)
    for move in moves:
        moved = _own_move(moved.table, now, index, move)
    return with_replies(moved, now)


def _own_move(table: Table, now: float, index: int, move: str) -> Moved:
    try:
        step = table.game.apply(table.cards, move, table.shuffler, index)
    except IllegalMoveError:
        raise RefusedError(ILLEGAL) from None
    seat, taken, is_done = table.seats[index], max(now - table.turn.began, 0.0), _ends_turn(step, index)
    seat = replace(seat, timeouts=0, is_promised=False)
    if is_done:
        seat = replace(seat, own_turns=seat.own_turns + 1, stalls=stalling.after_turn(table, index, taken))
    table = pauses.note_return(table, now, index)
    moved = _moved(table, now, index, step, seats=put(table.seats, index, seat), slowest=max(table.slowest, taken))
    return Moved(stalling.enforce(moved, index), step.ended)


def with_replies(moved: Moved, now: float) -> Moved:
    """Where they do not pause, computers reply within the same change, which costs one commit and one answer."""
    table, ended = moved
    while not (table.terms.computers_pause or ended or table.level == "hard"):
        if not (unawaited := sorted(set(table.cards.acting).difference(awaited(table)))):
            break
        game, index = table.game, unawaited[0]
        view, level = game.view(table.cards, index), computer_level(table, index)
        move = game.play.automatic(view) or game.choose(view, level, Random(0))
        table, ended = move_by_computer(table, now, index, move)
    return Moved(table, ended)


def move_by_computer(table: Table, now: float, index: int, move: str) -> Moved:
    game, seat = table.game, table.seats[index]
    step = game.apply(table.cards, move, table.shuffler, index)
    if seat.is_human and not _forced_move(table, game.view(table.cards, index)):
        is_done = _ends_turn(step, index)
        if move == preset_of(table, index):
            own_turns = seat.own_turns + 1 if is_done else seat.own_turns
            table = table.with_seat(index, own_turns=own_turns, timeouts=0, is_promised=False)
        else:
            if is_done and not (table.is_hurried and seat.is_attended):
                table = table.with_seat(index, covered_turns=seat.covered_turns + 1)
            table = replace(table, stand_in_moves=(*table.stand_in_moves, table.moves))
    return Moved(_moved(table, now, index, step), step.ended)


def _ends_turn(step: Step[Any], index: int) -> bool:
    return not step.same_turn or index not in step.state.acting


def _moved(table: Table, now: float, index: int, step: Step[Any], **changes: Any) -> Table:
    before, after, moves = table.cards, step.state, table.moves + 1
    turn = table.turn if step.same_turn else Turn(moves, now)
    if step.same_turn and (turn.decisions or len(after.acting) > 1):
        undisturbed = set(before.acting) - {index}
        turn = replace(turn, decisions=tuple(decision(table, i) if i in undisturbed else moves for i in after.acting))
    presets = tuple(
        preset
        for preset in table.presets
        if preset.seat != index and not step.ended and before.hands[preset.seat] == after.hands[preset.seat]
    )
    made = index, step.played.move
    changes["picks"] = tuple(
        each for each in table.picks if step.same_turn and each.seat in after.acting and each != made
    )
    ending: Ending | None = "finished" if after.turn is None else None
    return replace(table, state=after, moves=moves, turn=turn, touched=now, presets=presets, ending=ending, **changes)


def choose_early(table: Table, now: float, user_id: int, stamp: int, move: str | None) -> Table:
    """With no move, takes the choice back."""
    index = _require_presence(table, user_id)
    others = tuple(preset for preset in table.presets if preset.seat != index)
    if move is None:
        return replace(table, presets=others)
    if stamp != early_stamp(table, index):
        raise RefusedError(tr("Your cards have changed since you saw that button, so nothing was chosen."))
    view = table.game.view(table.cards, index)
    # The turn may have come round while the press was on its way.
    if move not in (table.game.moves(view) or table.game.play.early(view)):
        raise RefusedError(ILLEGAL)
    return replace(table, presets=(*others, Preset(index, move)))


def early_stamp(table: Table, index: int) -> int:
    """Changes with the seat's cards and with the deal, as a choice made in advance must."""
    return zlib.crc32(f"{table.cards.number}{table.cards.hands[index]}".encode()) % 10**6


def take_hint(table: Table, now: float, user_id: int, number: int) -> Table:
    require_turn(table, user_id, number)
    if not is_casual(table):
        raise RefusedError(tr("Hints are only for a table with one person at it."))
    return table if table.hinted else replace(table, hinted=True)


def set_speed(table: Table, now: float, user_id: int, is_quick: bool) -> Table:
    _require_presence(table, user_id)
    if not is_casual(table):
        raise RefusedError(tr("The speed can be changed only at a table with one person at it."))
    return replace(table, is_quick=is_quick)


def tempo(table: Table) -> float:
    """What the computers' pauses are scaled by."""
    if not table.terms.computers_pause:
        return 0
    if table.is_quick:
        return QUICK_HARD_TEMPO if table.level == "hard" else QUICK_TEMPO
    return 1


def is_casual(table: Table) -> bool:
    """Whether one person is playing computers, with nothing else at stake."""
    return table.is_solo and table.terms.allows_aids


def hurry(table: Table, now: float) -> Table:
    """Computers finish the game at once, for everyone."""
    return replace(table, is_hurried=True)
