"""Showing, exporting and erasing what is stored about a person."""

from typing import Any

from bot.chat import erasing, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.pages import show_page
from bot.chat.screens import privacy as screens
from bot.chat.screens.layout import Attachment
from bot.store import personal
from bot.tables import presence
from bot.tables.model import Table
from rules.text import tr


@routes.command("privacy", tr("See, export or erase what is stored about you"), in_dms=True)
async def privacy(context: Context, reply: Reply) -> None:
    application = context.client.application
    of_events = [item for event in context.events for item in event.stored]
    screen = screens.privacy_screen(context.contact, of_events, application.privacy_policy_url if application else None)
    await show_page(context, reply, screen, in_place=reply.is_on_private_message)


@routes.button("export")
@routes.button("exportpart:#")
@routes.slow
async def export(context: Context, reply: Reply, number: int = 1) -> None:
    part = await reply.wait_for(_export(context, reply.user_id, number))
    name = "parlour-data.json" if number == 1 else f"parlour-data-{number}.json"
    await reply.show(screens.export_screen(number, part.is_last), Attachment(name, part.data))


@routes.button("erase:WORD")
@routes.slow
async def erase(context: Context, reply: Reply, step: str) -> None:
    if step == "ask":
        await reply.show(screens.erase_question(), in_place=True)
    elif step == "yes":
        is_scrubbed = await reply.wait_for(erasing.erase(context, reply.user_id, context.clock.now()), in_place=True)
        await reply.show(screens.erased_screen(is_scrubbed), in_place=True)
    else:
        await privacy(context, reply)


async def _export(context: Context, user_id: int, number: int) -> personal.Part:
    seats = [_place_at(table, user_id) for table in context.tables.all() if presence.mentions(table, user_id)]
    besides: dict[str, Any] = {"tables": seats}
    for event in context.events:
        besides |= await event.export(user_id)
    return await context.database.read_slowly(personal.export, user_id, number, besides)


def _place_at(table: Table, user_id: int) -> dict[str, Any]:
    known = [person for person in (*table.people, *table.guests.queue, *table.guests.invited) if person.id == user_id]
    return {
        "server_id": str(table.place.server_id or table.place.outside_server_id),
        "channel_id": str(table.place.channel_id),
        "game": table.game_key,
        "seat": table.seat_of(user_id),
        "names": known[0].names if known else (),
        "locale": known[0].locale if known else "",
    }
