"""Builds the services and joins them up. Nothing else does."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from bot.chat import connect, handlers, restoring
from bot.chat.client import Parlour
from bot.chat.context import Context
from bot.chat.delivery.api import Api
from bot.chat.delivery.boards import Boards
from bot.chat.delivery.dms import DmGate
from bot.chat.delivery.emoji import CardEmoji
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.sender import Sender
from bot.chat.delivery.visiting import Visits
from bot.chat.events import Events
from bot.chat.gateway import Gateway
from bot.chat.languages import Languages
from bot.chat.membership import Membership
from bot.events.challenges.event import Challenges
from bot.events.club.event import Club
from bot.events.daily.event import Daily
from bot.events.notify.event import Notify
from bot.events.tournaments.event import Tournaments
from bot.runtime.clock import Background, Clock
from bot.runtime.settings import Settings
from bot.store.database import Database
from bot.tables.housekeeping import Housekeeper
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper

EVENTS = (Challenges, Notify, Tournaments, Daily, Club)
WARMING_SECONDS = 3


async def run(settings: Settings) -> None:
    await connect.run(settings, open_parlour(settings, Clock()))


@asynccontextmanager
async def open_parlour(settings: Settings, clock: Clock, *, is_paced: bool = True) -> AsyncIterator[Parlour]:
    """The bot with its tables loaded, not yet logged in."""
    load_handlers()
    async with Database(settings.database) as database:
        client = Parlour(settings)
        context = _build(client, settings, database, clock, is_paced)
        client.serve(context, Gateway(client, context.outages, clock))
        try:
            await _load(context)
            yield client
        finally:
            await client.drain()
            await asyncio.gather(*(board.close() for _, board in context.events.boards()), return_exceptions=True)
            await context.boards.close()
            await context.sender.api.aclose()
            await database.end_run()


def load_handlers() -> None:
    """Each declares its commands and buttons as it is imported."""
    handlers.load()
    for kind in EVENTS:
        import_module("..handlers", kind.__module__)


def _build(client: Parlour, settings: Settings, database: Database, clock: Clock, is_paced: bool) -> Context:
    background, languages, thinker = Background(), Languages(database), Thinker()
    api = Api(client, Painter(has_worker=is_paced))
    sender, outages = Sender(api, clock, is_paced=is_paced), Outages(database, clock, background)
    events = Events(outages, clock, background)
    tables = TableService(database, outages, clock, events.table_ended)
    timekeeper = Timekeeper(tables, thinker, outages, database, clock, background, settings.pace)
    emoji, dms = CardEmoji(sender), DmGate(database, clock, settings.first_dms)
    visits = Visits()
    boards = Boards(
        client,
        tables,
        timekeeper,
        database,
        sender,
        dms,
        emoji,
        languages,
        clock,
        background,
        events.finale,
        visits.board_for,
    )
    outages.listeners.append(timekeeper)
    tables.recorders.append(events.table_saved)
    tables.watchers += [timekeeper.watch, boards.table_changed, events.table_changed]
    return Context(
        client=client,
        settings=settings,
        database=database,
        outages=outages,
        tables=tables,
        timekeeper=timekeeper,
        thinker=thinker,
        events=events,
        boards=boards,
        visits=visits,
        sender=sender,
        languages=languages,
        membership=Membership(client, sender, (events.shut_out, tables.expel), clock, background),
        housekeeper=Housekeeper(database, tables, clock, background),
        clock=clock,
        background=background,
    )


async def _load(context: Context) -> None:
    warming = context.background.spawn(context.sender.api.painter.warm_up(), "starting to draw", is_optional=True)
    await context.outages.load()
    for kind in EVENTS:
        context.events.add(kind(context))
    await restoring.close_overtaken(context)
    await context.languages.load()
    await context.tables.load()
    context.timekeeper.load()
    await context.boards.dms.load()
    await context.boards.load()
    for event in context.events:
        await event.load()
    # Or hands that a crash left behind would keep their old buttons while presses were already being answered.
    await asyncio.wait([warming], timeout=WARMING_SECONDS)
