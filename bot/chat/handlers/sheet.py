"""The score sheet of a game in progress."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.lobby import board_of
from bot.chat.handlers.pages import show_page
from bot.chat.screens.sheet import sheet_screen
from bot.tables import saving, views
from bot.tables.model import RefusedError
from rules.text import tr


@routes.button("sheet:#")
async def open_sheet(context: Context, reply: Reply, table_id: int) -> None:
    await _show(context, reply, table_id, 0, in_place=False)


@routes.button("sheetpage:#:#")
async def turn_sheet(context: Context, reply: Reply, table_id: int, back: int) -> None:
    await _show(context, reply, table_id, back, in_place=True)


async def _show(context: Context, reply: Reply, table_id: int, back: int, *, in_place: bool) -> None:
    table = board_of(context, table_id).situation.table
    if table.is_lobby:
        raise RefusedError(tr("Nothing has been dealt yet: the host starts the game."))
    deals = await reply.wait_for(context.database.read(saving.finished_deals, table_id), in_place=in_place)
    scene = table.game.scene(table.game.view(table.cards, table.seat_of(reply.user_id)))
    scores, wants_words = [deal.scores for deal in deals], context.languages.wants_words(reply.user_id)
    screen = sheet_screen(views.of_table(table), scene, scores, back, wants_words=wants_words)
    await show_page(context, reply, screen, in_place=in_place, table_id=table_id)
