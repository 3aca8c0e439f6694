"""Choosing several cards, such as a pass. The picks are the table's secret: the rules see only the confirmed moves."""

from dataclasses import replace

from bot.tables import turns
from bot.tables.model import Preset, RefusedError, Table
from rules.ask import SomeCards
from rules.text import tr

# These stand in buttons' ids where a move would, and are marked so that no game's own is taken for one.
PICK, PUT_BACK, CONFIRM = "+", "-", "=:confirm"


def pick(table: Table, now: float, user_id: int, number: int, move: str) -> Table:
    index, ask = _require_choice(table, user_id, number)
    picked = turns.picks_of(table, index)
    if move in picked:
        return table
    if move not in table.game.moves(table.game.view(table.cards, index)):
        raise RefusedError(turns.ILLEGAL)
    if len(picked) >= ask.count:
        raise RefusedError(tr("You have picked enough cards. Put one back first, or confirm."))
    return replace(table, picks=(*table.picks, Preset(index, move)))


def put_back(table: Table, now: float, user_id: int, number: int, move: str) -> Table:
    index, _ = _require_choice(table, user_id, number)
    others = tuple(each for each in table.picks if each != (index, move))
    return table if others == table.picks else replace(table, picks=others)


def confirm(table: Table, now: float, user_id: int, number: int) -> turns.Moved:
    index, ask = _require_choice(table, user_id, number)
    picked = turns.picks_of(table, index)
    if len(picked) != ask.count:
        raise RefusedError(tr("You have not picked enough cards yet."))
    return turns.move_by_person(table, now, user_id, number, *picked)


def _require_choice(table: Table, user_id: int, number: int) -> tuple[int, SomeCards]:
    index = turns.require_turn(table, user_id, number)
    ask = table.game.wording.ask(table.game.view(table.cards, index))
    if not isinstance(ask, SomeCards):
        raise RefusedError(turns.ILLEGAL)
    return index, ask
