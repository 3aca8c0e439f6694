"""Private pages that only read: help and rules."""

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens import learn
from rules.registry import GAMES
from rules.text import tr


@routes.command("help", tr("What Parlour does, and how to start"), in_dms=True)
async def show_help(context: Context, reply: Reply) -> None:
    await reply.show(learn.help_screen(context.contact))


@routes.command("rules", tr("Learn a game in a minute"), lambda: [commands.game_option()], in_dms=True)
@routes.button("lesson:GAME")
async def rules_command(context: Context, reply: Reply, game: str | None = None) -> None:
    table = context.tables.in_channel(reply.channel_id)
    if key := game or (table.game_key if table else None):
        await table_rules(context, reply, table.id if table and table.game_key == key else 0, key)
    else:
        await reply.show(learn.rules_index_screen())


@routes.button("rules:#:GAME")
async def table_rules(context: Context, reply: Reply, table_id: int, game: str) -> None:
    table = context.tables.get(table_id)
    await reply.show(
        learn.rules_screen(
            table.game if table else GAMES[game], table.options if table else None, table.timer if table else 0
        )
    )
