"""Moves that are not made by one button: those chosen from a menu, and amounts that are typed."""

import re

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.hand import choose_early, move
from bot.chat.handlers.lobby import board_of
from bot.chat.screens.controls import allowed_amounts, amount_form
from bot.tables import turns
from bot.tables.model import RefusedError
from rules.ask import Amount
from rules.text import joined, tr

_CHOICE = re.compile(r"(move|early):\d+:(\d{1,18}):(.+)")
_GROUPED = re.compile(r"\d{1,3}(?:[\s,.']\d{3})+")  # a thousand, as people write it


@routes.button("choose:#:#")
async def choose(context: Context, reply: Reply, table_id: int, _menu: int) -> None:
    """A menu's value is the id of the button that it stands for."""
    chosen = reply.values[0] if reply.values else ""
    if found := _CHOICE.fullmatch(chosen):
        handler = move if found[1] == "move" else choose_early
        await handler(context, reply, table_id, int(found[2]), found[3])
    elif chosen.startswith("amount:"):
        await open_form(context, reply, table_id, int(chosen.rpartition(":")[2]))
    else:
        raise RefusedError(tr("You can't make that move now."))


@routes.button("amount:#:#")
async def open_form(context: Context, reply: Reply, table_id: int, number: int) -> None:
    await reply.open_form(amount_form(table_id, number, _amount_asked(context, reply, table_id, number)))


@routes.button("typed:#:#")
async def take_amount(context: Context, reply: Reply, table_id: int, number: int) -> None:
    ask, typed = _amount_asked(context, reply, table_id, number), reply.typed.strip()
    digits = re.sub(r"\D", "", typed) if _GROUPED.fullmatch(typed) else typed
    if not digits.isdecimal():
        raise RefusedError(joined(" ", (tr("That is not a whole number."), allowed_amounts(ask))))
    if int(digits) not in ask.amounts:
        raise RefusedError(joined(" ", (tr("You can't choose {amount}.", amount=int(digits)), allowed_amounts(ask))))
    await move(context, reply, table_id, number, ask.move(int(digits)))


def _amount_asked(context: Context, reply: Reply, table_id: int, number: int) -> Amount:
    table = board_of(context, table_id).situation.table
    seat = turns.require_turn(table, reply.user_id, number)
    ask = table.game.wording.ask(table.game.view(table.cards, seat))
    if not isinstance(ask, Amount):
        raise RefusedError(tr("You can't make that move now."))
    return ask
