"""A lobby's buttons."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.boards import TableBoard
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.opening import absent_from, link_to, offer_new_table
from bot.tables import consequences, lobby, opening
from bot.tables.model import RefusedError, Table
from rules.text import tr

P = ParamSpec("P")


@routes.button("join:#")
async def join(context: Context, reply: Reply, table_id: int) -> None:
    table = context.tables.require(table_id)
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    await context.database.read(consequences.require_not_removed, table_id, reply.user_id)
    try:
        await change(context, reply, table_id, lobby.join, reply.person)
    except lobby.TableFullError as full:
        await offer_new_table(reply, full.text, table.game_key, dict(table.house.options))


@routes.button("unjoin:#")
async def leave(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.leave, reply.user_id)


@routes.button("add:#")
async def add_computer(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.add_computer, reply.user_id)


@routes.button("drop:#")
async def remove_computer(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.remove_computer, reply.user_id)


@routes.button("remove:#")
async def remove_person(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.remove_person, reply.user_id, int(reply.values[0]))


@routes.button("side:#:#")
async def choose_side(context: Context, reply: Reply, table_id: int, side: int) -> None:
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    await context.database.read(consequences.require_not_removed, table_id, reply.user_id)
    await change(context, reply, table_id, lobby.choose_side, reply.person, side)


@routes.button("reset:#")
async def reset_rules(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.reset_rules, reply.user_id)


@routes.button("short:#")
async def shorten(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, lobby.shorten, reply.user_id)


@routes.button("start:#")
async def start(context: Context, reply: Reply, table_id: int) -> None:
    async with live_copy(context, reply, table_id).answering("table", reply):
        if absent := await absent_from(context, reply, context.tables.require(table_id)):
            await context.tables.change(table_id, lobby.drop, absent)
        await context.tables.start(table_id, reply.user_id, str(reply.interaction.id))


def board_of(context: Context, table_id: int) -> TableBoard:
    """Of a table that is still open."""
    return context.boards.by_table[context.tables.require(table_id).id]


def live_copy(context: Context, reply: Reply, table_id: int) -> TableBoard:
    """Refuses a press on a copy of the table that has been replaced."""
    if (board := board_of(context, table_id)).is_replaced(reply):
        where = link_to(context, board.situation.table)
        raise RefusedError(
            tr("That is an old copy of the table, so nothing changed. It is here now: {link}", link=where)
        )
    return board


async def change(
    context: Context,
    reply: Reply,
    table_id: int,
    change: Callable[Concatenate[Table, float, P], Table],
    *args: P.args,
    **kw: P.kwargs,
) -> None:
    """Makes the change, and answers by rewriting the table."""
    async with live_copy(context, reply, table_id).answering("table", reply):
        await context.tables.change(table_id, change, *args, **kw)
