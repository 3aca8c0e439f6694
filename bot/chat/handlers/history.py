"""Past games: the list, and each one's replay, record and review."""

import asyncio
import json
from collections.abc import Sequence
from sqlite3 import Connection

from bot.chat import permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens.fairness import seed_screen
from bot.chat.screens.history import PAGE_SIZE, HistoryPage, history_screen, record_screen
from bot.chat.screens.layout import Attachment
from bot.chat.screens.replay import LAST, Bookmark, replay_screen
from bot.chat.screens.review import review_screen
from bot.store import games, names
from bot.store.games import PastGame
from bot.tables.model import Person, RefusedError
from rules import verify
from rules.record import Record
from rules.registry import EDITIONS
from rules.text import tr

UNSEEN = tr("That game is no longer stored, or is from a channel that you can't see.")


@routes.command("history", tr("Step through recent games, and download their records"), in_dms=True)
@routes.button("history:#")
async def history(context: Context, reply: Reply, page: int = 0) -> None:
    await reply.show(history_screen(await listing(context, reply, page)), in_place=reply.is_on_private_message)


@routes.button("replay:#:#:#")
@routes.slow
async def replay(context: Context, reply: Reply, game_id: int, deal: int, listed_on: int) -> None:
    await turn_page(context, reply, game_id, deal, LAST if deal == LAST else 0, listed_on)


@routes.button("replaypage:#:#:#:#")
@routes.slow
async def turn_page(context: Context, reply: Reply, game_id: int, deal: int, page: int, listed_on: int) -> None:
    past, record = await _replayable(context, reply, game_id)
    people, in_place = await context.database.read(players_of, [past]), reply.is_on_private_message
    drawing = asyncio.to_thread(replay_screen, past, people, record, Bookmark(deal, page, listed_on))
    await reply.show(await reply.wait_for(drawing, in_place=in_place), in_place=in_place)


@routes.button("record:#")
async def download(context: Context, reply: Reply, game_id: int) -> None:
    row = (await visible_game(context, reply, game_id)).row
    if record := await context.database.read(games.record, game_id):
        file = Attachment(f"{row.game}-{game_id}.json", json.dumps(record).encode() + b"\n")
        await reply.show(record_screen(record), file)
    elif row.seed:
        await reply.show(seed_screen(row.seed, row.public_input or ""))
    else:
        raise RefusedError(UNSEEN)


@routes.button("review:#")
@routes.slow
async def review(context: Context, reply: Reply, game_id: int) -> None:
    past, record = await _replayable(context, reply, game_id)
    if (seat := past.seat_of(reply.user_id)) is None:
        raise RefusedError(tr("Only the people who played this game can review their play."))
    decisions, mistakes = await reply.wait_for(context.thinker.review(record, seat))
    await reply.show(review_screen(verify.game_of(record), decisions, mistakes))


async def listing(context: Context, reply: Reply, page: int) -> HistoryPage:
    """A page of the finished games that the caller may see."""
    page, visible = min(max(page, 0), 10**6), permissions.visible_channels(reply.interaction)

    def read(db: Connection) -> HistoryPage:
        found = games.recent(db, reply.server_id, reply.channel_id, visible, page * PAGE_SIZE, PAGE_SIZE + 1)
        return HistoryPage(found[:PAGE_SIZE], players_of(db, found), page, has_more=len(found) > PAGE_SIZE)

    return await reply.wait_for(context.database.read(read), in_place=reply.is_on_private_message)


def players_of(db: Connection, found: Sequence[PastGame]) -> dict[int, Person]:
    return {
        user_id: Person(user_id, known)
        for past in found
        for user_id, known in names.find(db, past.row.server_id, (r.user_id for r in past.results if r.user_id)).items()
    }


async def visible_game(context: Context, reply: Reply, game_id: int) -> PastGame:
    """Those who played a game may see it from anywhere; others, on its server, if they can see its channel."""
    past = await context.database.read(games.find, game_id)
    if past and past.seat_of(reply.user_id) is not None:
        return past
    if past and past.row.server_id == reply.server_id:
        row = past.row
        if row.channel_id == reply.channel_id or row.seen_through in permissions.visible_channels(reply.interaction):
            return past
    raise RefusedError(UNSEEN)


async def _replayable(context: Context, reply: Reply, game_id: int) -> tuple[PastGame, Record]:
    past, record = await visible_game(context, reply, game_id), await context.database.read(games.record, game_id)
    if record is None:
        raise RefusedError(UNSEEN)
    if (record["game"], record["rules"]) not in EDITIONS:
        raise RefusedError(tr("That game is no longer installed, so only its record is left."))
    return past, record
