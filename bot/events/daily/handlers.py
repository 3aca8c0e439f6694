"""`/daily`, and the pages that follow a try."""

import json

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.hand import my_hand
from bot.chat.screens.history import record_screen
from bot.chat.screens.layout import Attachment
from bot.chat.screens.parts import countdown
from bot.events.daily import days, own, public, store
from bot.events.daily.deals import line_of
from bot.events.daily.event import Daily
from bot.events.daily.service import NOT_STORED, day_of
from bot.tables import opening
from bot.tables.model import RefusedError
from bot.tables.venue import NO_SERVER
from rules.text import tr


@routes.command("daily", tr("Play today's deal: the same cards for everyone, against par"), in_dms=True)
@routes.button("today")
async def play(context: Context, reply: Reply) -> None:
    starting = context.events[Daily].starting
    if reply.user_id in starting:
        raise RefusedError(tr("Parlour is still working on what you asked for last."))
    starting.add(reply.user_id)
    try:
        await _play(context, reply)
    finally:
        starting.discard(reply.user_id)


@routes.button("daily:#")
async def result(context: Context, reply: Reply, day: int, *, must_review: bool = False) -> None:
    page = context.events[Daily].result_screen(reply.person, day, reply.server_id, must_review=must_review)
    await reply.show(await reply.wait_for(page, in_place=True), in_place=True)


@routes.button("dailyreview:#")
@routes.slow
async def review(context: Context, reply: Reply, day: int) -> None:
    await result(context, reply, day, must_review=True)


@routes.button("par:#:#")
async def par_line(context: Context, reply: Reply, day: int, step: int) -> None:
    found = await context.events[Daily].service.result(reply.user_id, day)
    await reply.show(own.par_screen(found, step), in_place=True)


@routes.button("share:#")
@routes.slow
async def share(context: Context, reply: Reply, day: int) -> None:
    found = await context.events[Daily].service.result(reply.user_id, day)
    if reply.server_id == NO_SERVER:
        await reply.show(public.pasteable_screen(day, found.own.game, found.margin, found.streak.days), is_public=True)
        await reply.say(tr("Forward that message, or copy it. On a server, `/daily` and then **Share** post it."))
        return
    entry = reply.server_id, day, reply.user_id
    await context.database.read(opening.require_allowed, reply.place, None)
    await _enter(context, reply, day)
    if await context.database.read(store.is_shared, *entry):
        raise RefusedError(tr("You have already shared this result here."))
    screen = public.share_screen(day, found.own.game, reply.person, found.margin, found.streak.days)
    await reply.show(screen, is_public=True)
    await context.database.write(store.note_shared, *entry)


@routes.button("dailyboard:#")
@routes.slow
async def standings(context: Context, reply: Reply, day: int) -> None:
    if reply.server_id == NO_SERVER:  # the try was begun on a server, and finished in a DM
        raise RefusedError(tr("Each server has its own standings. Type `/daily` there to see them."))
    game = (await context.events[Daily].service.result(reply.user_id, day)).own.game
    month = days.month_so_far(day)
    query = context.database.read_slowly(store.rankings, reply.server_id, month, public.LEADERS, reply.user_id)
    await reply.show(public.rankings_screen(day, game, await reply.wait_for(query, in_place=True)), in_place=True)


@routes.button("dailyseed:#")
async def fairness(context: Context, reply: Reply, day: int) -> None:
    coming, closed = await context.database.read(store.still_open), await context.database.read(store.last_closed)
    await reply.show(public.fairness_screen(day, coming, closed), in_place=True)


@routes.button("dailyrecord:#")
async def download(context: Context, reply: Reply, day: int) -> None:
    deal = await context.database.read(store.find, day)
    if not (deal and deal.is_closed and deal.par):
        raise RefusedError(NOT_STORED)
    lines = {"hard": deal.par, "human": await context.database.read(store.tried, reply.user_id, day)}
    records = [line_of(deal, moves).record(player) for player, moves in lines.items() if moves]
    text = "".join(f"{json.dumps(record)}\n" for record in records)
    await reply.show(record_screen(records[0]), Attachment(f"daily-{days.date_of(day)}.jsonl", text.encode()))


async def _play(context: Context, reply: Reply) -> None:
    """A try in progress, even yesterday's; or else today's result, or today's cards."""
    daily = context.events[Daily]
    table = daily.service.in_progress(reply.user_id)
    day = day_of(table) if table else daily.service.today
    if await context.database.read(store.was_erased, reply.user_id, day):
        again = countdown(days.midnight_after(day))
        raise RefusedError(
            tr("You had already seen today's cards when you erased your data. Next deal: {time}", time=again)
        )
    await _enter(context, reply, day)
    if table:
        await my_hand(context, reply, table.id)
    elif await context.database.read(store.tried, reply.user_id, day) is not None:
        await reply.show(await reply.wait_for(daily.result_screen(reply.person, day, reply.server_id)))
    else:
        request = opening.Request(reply.interaction.id, reply.place, reply.person)
        is_lasting = reply.is_in_own_dm  # there, the hand is an ordinary message
        table = await reply.wait_for(daily.service.new_try(request, day), is_public=is_lasting)
        await context.boards.open(table, reply)


async def _enter(context: Context, reply: Reply, day: int) -> None:
    """Puts their try, wherever it is played, on this server's board."""
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    await context.database.write(store.enter, reply.server_id, day, reply.user_id, reply.person.names)
