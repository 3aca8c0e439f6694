"""Private pages that only read: statistics, leaderboards and past games."""

import asyncio
import json

from bot.chat import commands, permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens import history as history_screens
from bot.chat.screens import learn, scores
from bot.chat.screens.layout import Attachment
from bot.store import games, standings
from bot.tables import ratings
from bot.tables.model import RefusedError
from rules import verify
from rules.record import Record
from rules.registry import GAMES
from rules.text import tr

BOARD_ROWS = 10


@routes.command(
    "stats",
    tr("A player's record"),
    lambda: [commands.option(routes.USER, "player", tr("Whose; yours if left out"))],
    in_dms=True,
)
@routes.button("stats:#:GAME")
async def stats(context: Context, reply: Reply, player: int | str | None = None, charted: str | None = None) -> None:
    user_id = int(player or reply.user_id)
    found = await context.database.read(standings.stats, user_id, reply.server_id, GAMES)
    await reply.show(scores.stats_screen(user_id, found, charted), in_place=reply.is_on_private_message)


@routes.command("leaderboard", tr("This server's rankings"), lambda: [commands.game_option()])
@routes.button("board:GAME:WORD:#")
async def leaderboard(
    context: Context, reply: Reply, game: str | None = None, span: str = "all", page: int = 0
) -> None:
    key = game or await context.database.read(games.last_played, reply.server_id) or next(iter(GAMES))
    period = standings.ALL_TIME if span == "all" else ratings.month_of(context.clock.now())
    board = standings.Board(reply.server_id, key, period)
    found = await context.database.read(standings.board_page, board, page, BOARD_ROWS, reply.user_id)
    await reply.show(scores.leaderboard_screen(board, found, reply.user_id), in_place=reply.is_on_private_message)


@routes.button("boards:WORD")
async def other_leaderboard(context: Context, reply: Reply, span: str) -> None:
    await leaderboard(context, reply, reply.values[0], span)


@routes.command("history", tr("Step through recent games, and download their records"), in_dms=True)
@routes.button("history:#")
async def history(context: Context, reply: Reply, page: int = 0) -> None:
    size, visible = history_screens.PAGE_SIZE, permissions.visible_channels(reply.interaction)
    query = context.database.read(games.recent, reply.server_id, reply.channel_id, visible, page * size, size + 1)
    found = await reply.wait_for(query, in_place=reply.is_on_private_message)
    await reply.show(history_screens.history_screen(found, page), in_place=reply.is_on_private_message)


@routes.button("replay:#:#:#")
@routes.slow
async def replay(context: Context, reply: Reply, game_id: int, deal: int, page: int) -> None:
    past, record = await _finished_game(context, reply, game_id)
    drawing = asyncio.to_thread(history_screens.replay_screen, past, record, deal, page)
    await reply.show(await reply.wait_for(drawing, in_place=True), in_place=True)


@routes.button("record:#")
async def download(context: Context, reply: Reply, game_id: int) -> None:
    past, record = await _finished_game(context, reply, game_id)
    file = Attachment(f"{past.row.game}-{game_id}.json", json.dumps(record).encode() + b"\n")
    await reply.show(history_screens.record_screen(record), file)


@routes.button("review:#")
@routes.slow
async def review(context: Context, reply: Reply, game_id: int) -> None:
    past, record = await _finished_game(context, reply, game_id)
    if (seat := past.seat_of(reply.user_id)) is None:
        raise RefusedError("Only the people who played this game can review their play.")
    decisions, mistakes = await reply.wait_for(context.tables.thinker.review(record, seat))
    await reply.show(learn.review_screen(verify.game_of(record), decisions, mistakes))


async def _finished_game(context: Context, reply: Reply, game_id: int) -> tuple[games.PastGame, Record]:
    past, record = await context.database.read(games.find, game_id), await context.database.read(games.record, game_id)
    if past and record and past.seat_of(reply.user_id) is not None:
        return past, record
    if past and record and past.row.server_id == reply.server_id:
        row = past.row
        if row.channel_id == reply.channel_id or row.seen_through in permissions.visible_channels(reply.interaction):
            return past, record
    raise RefusedError("That game is no longer stored, or is from a channel that you can't see.")
