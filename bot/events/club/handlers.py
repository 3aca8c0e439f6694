"""`/chips` and `/season`."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens.layout import Screen
from bot.events.club import screens, store
from bot.events.club import settings as settings  # declares its buttons
from bot.events.club.event import Club
from bot.store import seasons, servers
from bot.tables.model import RefusedError
from rules.text import tr

CHANGES_SHOWN = 5


@routes.command("chips", tr("Your purse on this server, and the richest players"))
async def chips(context: Context, reply: Reply) -> None:
    read = context.database.read
    if not (await read(servers.settings, reply.server_id)).has_purses:
        raise RefusedError(tr("Purses are turned off in this server's settings."))
    season = await read(seasons.at, reply.server_id, context.clock.now())
    richest = await reply.wait_for(context.events[Club].richest(season))
    purse = store.Purse(reply.server_id, season.began, reply.user_id)
    held, changes = await read(lambda db: (store.balance(db, purse), store.changes(db, purse, CHANGES_SHOWN)))
    await reply.show(screens.purse_screen(held, changes, richest, season))


@routes.command("season", tr("Who leads this season, and who won earlier ones"))
@routes.button("season:#")
async def season(context: Context, reply: Reply, back: int = 0) -> None:
    in_place = reply.is_on_private_message
    await reply.show(await reply.wait_for(_season(context, reply, back), in_place=in_place), in_place=in_place)


@routes.button("seasonof:#")
async def past_season(context: Context, reply: Reply, began: int) -> None:
    back = await context.database.read(seasons.count_since, reply.server_id, context.clock.now(), began)
    await season(context, reply, back)


async def _season(context: Context, reply: Reply, back: int) -> Screen:
    found = await context.database.read(seasons.counted_back, reply.server_id, context.clock.now(), back)
    leaders = [each for each in await context.events.leaders(found) if each.contest != screens.RICHEST]
    return screens.season_screen(found, back, leaders, await context.events[Club].richest(found))
