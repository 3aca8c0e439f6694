"""Opening a lobby, and its buttons."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from bot.chat import permissions
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.slot import Slot
from bot.chat.screens.parts import link
from bot.tables import lobby, opening
from bot.tables.model import HouseRules, RefusedError, Table
from rules.options import Value
from rules.registry import GAMES
from rules.wording import listed

P = ParamSpec("P")


async def play(
    context: Context, reply: Reply, game: str, timer: int | None = None, level: str | None = None, **options: Value
) -> None:
    await _open(
        context, reply, lambda request: context.tables.open(request, GAMES[game], HouseRules(options, timer, level))
    )


async def rematch(context: Context, reply: Reply, game_id: int) -> None:
    await _open(context, reply, lambda request: context.tables.rematch(request, game_id))


async def join(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.join, reply.person)


async def leave(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.leave, reply.user_id)


async def add_computer(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.add_computer, reply.user_id)


async def remove_computer(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.remove_computer, reply.user_id)


async def remove_person(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.remove_person, reply.user_id, int(reply.values[0]))


async def choose_side(context: Context, reply: Reply, table_id: int, side: int) -> None:
    await _change(context, reply, table_id, lobby.choose_side, reply.person, side)


async def reset_rules(context: Context, reply: Reply, table_id: int) -> None:
    await _change(context, reply, table_id, lobby.reset_rules, reply.user_id)


async def start(context: Context, reply: Reply, table_id: int) -> None:
    require_live_copy(context, reply, table_id)
    await context.tables.start(table_id, reply.user_id, str(reply.interaction.id))
    await _answer(context, reply, table_id)


def require_permissions(reply: Reply) -> None:
    if lacking := permissions.missing(reply.interaction.app_permissions, reply.place):
        noun = "permissions" if len(lacking) > 1 else "permission"
        raise RefusedError(f"Parlour needs the **{listed(lacking)}** {noun} here. A server admin can grant that.")


def require_live_copy(context: Context, reply: Reply, table_id: int) -> None:
    """Refuses a press on a copy of the table that has been replaced, and has that copy deleted."""
    table, display = context.tables.require(table_id), context.painter.displays[table_id]
    is_retired = any(slot.kind == "old" and slot.message == reply.message_id for slot in display.slots)
    if (slot := display.find("table")) and (is_retired or slot.message not in (None, reply.message_id)):
        if not is_retired:
            display.add(Slot("old", channel=reply.channel_id, message=reply.message_id))
            context.painter.refresh(display)
        raise RefusedError(
            f"That is an old copy of the table, so nothing changed. It is here now: {link_to(context, table)}"
        )


def link_to(context: Context, table: Table) -> str:
    display = context.painter.displays.get(table.id)
    slot = display.find("table") if display else None
    return link(table.place, slot.message if slot else None)


async def _open(context: Context, reply: Reply, lay: Callable[[opening.Request], Awaitable[Table]]) -> None:
    require_permissions(reply)
    try:
        table = await lay(opening.Request(reply.interaction.id, reply.place, reply.person))
    except opening.ChannelBusyError as busy:
        raise RefusedError(
            f"{busy} Go to it: {link_to(context, busy.table)}, or play in another channel or a thread."
        ) from None
    except opening.ChannelNotAllowedError as refusal:
        raise RefusedError(f"{refusal} Try {' '.join(f'<#{channel}>' for channel in refusal.allowed)}.") from None
    await context.painter.open(table, reply)


async def _change(
    context: Context,
    reply: Reply,
    table_id: int,
    change: Callable[Concatenate[Table, float, P], Table],
    *args: P.args,
    **kw: P.kwargs,
) -> None:
    require_live_copy(context, reply, table_id)
    await context.tables.change(table_id, change, *args, **kw)
    await _answer(context, reply, table_id)


async def _answer(context: Context, reply: Reply, table_id: int) -> None:
    display = context.painter.displays[table_id]
    slot = display.find("table")
    if slot is None or any(other.kind == "old" and other.message == reply.message_id for other in display.slots):
        await reply.say("Done. The table has moved to the foot of the channel.")
        return
    slot.message = reply.message_id
    await context.painter.answer(display, slot, reply, in_place=True)
