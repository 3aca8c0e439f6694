"""Finding a table to join or watch."""

from bot.chat import permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.event import Gathering
from bot.chat.handlers.opening import link_to
from bot.chat.handlers.pages import show_page
from bot.chat.screens.directory import ListedTable, directory_screen
from bot.chat.screens.parts import link
from bot.tables.model import Table
from rules.text import tr


@routes.command("tables", tr("List this server's tables, to join or to watch"))
async def list_tables(context: Context, reply: Reply) -> None:
    visible = set(permissions.visible_channels(reply.interaction))

    def is_seen(table: Table) -> bool:
        is_seated = table.seat_of(reply.user_id) is not None
        return table.venue.is_seen(reply.channel_id, visible, is_seated=is_seated)

    seen = sorted(filter(is_seen, context.tables.live()), key=lambda table: -table.touched)
    gatherings = context.events.gatherings(reply.server_id)
    listings = [_listing(each) for each in gatherings if each.place.channel_id in (*visible, reply.channel_id)]
    listings += [
        ListedTable(
            table.game.title, len(table.people), is_open(table), table.place.channel_id, link_to(context, table)
        )
        for table in seen
    ]
    await show_page(context, reply, directory_screen(listings))


def _listing(gathering: Gathering) -> ListedTable:
    place, message = gathering.place, gathering.board.messages.get(("table", None))
    where = link(place, message.id if message else None)
    return ListedTable(gathering.title, gathering.people, gathering.is_open, place.channel_id, where)


def is_open(table: Table) -> bool:
    """Whether it is a lobby with a free seat."""
    return table.is_lobby and len(table.seats) < table.game.seats[-1]
