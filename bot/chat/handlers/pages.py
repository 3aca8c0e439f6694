"""Help and rules, and the way back from any page to the reader's hand."""

from collections.abc import Container
from dataclasses import replace

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.router import UNKNOWN
from bot.chat.screens import learn
from bot.chat.screens.layout import Screen
from bot.chat.screens.notes import hand_button
from bot.store import servers
from bot.tables.model import RefusedError, Table
from rules.game import AnyGame
from rules.registry import GAMES
from rules.text import tr


@routes.command("help", tr("What Parlour does, and how to start"), in_dms=True)
async def show_help(context: Context, reply: Reply) -> None:
    games = await _games_on(context, reply)
    await show_page(context, reply, learn.help_screen(games, context.events, context.contact, is_dm=reply.is_in_own_dm))


@routes.command("rules", tr("Learn a game in a minute"), lambda: [commands.game_option()], in_dms=True)
@routes.button("lesson:GAME")
async def rules_command(context: Context, reply: Reply, game: str | None = None) -> None:
    own = _own_table(context, reply)
    is_near = own and (own.place.channel_id == reply.channel_id or reply.is_in_own_dm)
    table = own if is_near else context.tables.in_channel(reply.channel_id)
    if key := game or (table.game_key if table else None):
        await table_rules(context, reply, table.id if table and table.game_key == key else 0, key)
    else:
        await show_family(context, reply, 0)


@routes.button("family:#")
async def show_family(context: Context, reply: Reply, family: int, *, in_place: bool = False) -> None:
    screen = learn.index_screen(await _games_on(context, reply), family, is_dm=reply.is_in_own_dm)
    await show_page(context, reply, screen, in_place=in_place)


@routes.button("otherfamily:#")
async def change_family(context: Context, reply: Reply, family: int) -> None:
    await show_family(context, reply, family, in_place=True)


@routes.button("lessons")
async def pick_lesson(context: Context, reply: Reply) -> None:
    await rules_command(context, reply, picked(reply, GAMES))


@routes.button("rules:#:GAME")
async def table_rules(context: Context, reply: Reply, table_id: int, game: str) -> None:
    await show_page(context, reply, _rules_page(context, table_id, game, 0), table_id=table_id)


@routes.button("rulespage:#:GAME:#")
async def turn_rules(context: Context, reply: Reply, table_id: int, game: str, page: int) -> None:
    await show_page(context, reply, _rules_page(context, table_id, game, page), in_place=True, table_id=table_id)


def _rules_page(context: Context, table_id: int, game: str, page: int) -> Screen:
    if table := context.tables.get(table_id):
        return learn.table_rules_screen(table.game, table.options, table.timer, table_id, page)
    return learn.rules_screen(GAMES[game], page)


async def show_page(
    context: Context, reply: Reply, screen: Screen, *, in_place: bool = False, table_id: int = 0
) -> None:
    """A page pushes the reader's hand out of view, so it leads back there."""
    if table := _own_table(context, reply, table_id):
        screen = replace(screen, rows=[*screen.rows, [hand_button(table.id)]])
    await reply.show(screen, in_place=in_place)


def picked(reply: Reply, offered: Container[str]) -> str:
    """The one choice made in a menu, which may be out of date."""
    if len(reply.values) != 1 or reply.values[0] not in offered:
        raise RefusedError(UNKNOWN)
    return reply.values[0]


def _own_table(context: Context, reply: Reply, table_id: int = 0) -> Table | None:
    """Of the reader's games: the one named, or else this channel's, or else the one that moved last."""

    def nearness(table: Table) -> tuple[bool, bool, float]:
        return table.id == table_id, table.place.channel_id == reply.channel_id, table.touched

    playing = (table for table in context.tables.live() if table.is_playing and reply.user_id in table.attending)
    return max(playing, key=nearness, default=None)


async def _games_on(context: Context, reply: Reply) -> list[AnyGame]:
    settings = await context.database.read(servers.settings, reply.server_id)
    return [game for key, game in GAMES.items() if key not in settings.games_off]
