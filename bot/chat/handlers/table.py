"""A game in progress: hands, moves, and coming and going."""

from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError, Fault
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.slot import Kind
from bot.chat.handlers.lobby import require_live_copy, require_permissions
from bot.chat.screens.layout import Screen, notice
from bot.chat.screens.parts import Style, button, in_rows, place_name
from bot.tables import presence, turns
from bot.tables.model import RefusedError, Table
from rules.wording import move_name


async def move(context: Context, reply: Reply, table_id: int, move_number: int, chosen: str) -> None:
    await context.tables.move(table_id, reply.user_id, move_number, chosen)
    await _update_hand(context, reply, table_id)


async def refresh(context: Context, reply: Reply, table_id: int) -> None:
    table = context.tables.get(table_id)
    if table is None or table.seat_of(reply.user_id) is None:
        await reply.update(notice("That game is over."))
    else:
        await _update_hand(context, reply, table_id)


async def hint(context: Context, reply: Reply, table_id: int, move_number: int) -> None:
    table = await context.tables.change(table_id, turns.take_hint, reply.user_id, move_number)
    view = table.game.view(table.state, table.state.turn)
    advice = await reply.wait_for(context.tables.thinker.advise(table.game, view), in_place=True)
    if display := context.painter.displays.get(table_id):
        display.hint = move_number, f"**{move_name(advice.best)}**: {advice.reason}."
    await refresh(context, reply, table_id)


async def my_hand(context: Context, reply: Reply, table_id: int) -> None:
    table = context.tables.require(table_id)
    presence.require_seat(table, reply.user_id)
    if table.is_lobby:
        raise RefusedError("Nothing has been dealt yet: the host starts the game.")
    display = context.painter.displays[table_id]
    slot = display.adopt("private", reply.user_id, reply.channel_id, None)
    await context.painter.answer(display, slot, reply, in_place=False)
    context.painter.refresh(display)


async def hand_command(context: Context, reply: Reply) -> None:
    here = context.tables.in_channel(reply.channel_id)
    seated = [table for table in context.tables.live() if table.is_playing and table.seat_of(reply.user_id) is not None]
    if here and (here.seat_of(reply.user_id) is not None or not seated):
        seated = [here]
    if not seated:
        raise RefusedError("You aren't in a game. `/play` starts one.")
    if len(seated) == 1:
        await my_hand(context, reply, seated[0].id)
        return
    choices = [button(f"{table.game.title}, {place_name(table.place)}"[:80], "hand", table.id) for table in seated[:25]]
    await reply.send(Screen("You are at several tables. Which hand?", rows=in_rows(choices)))


async def table_command(context: Context, reply: Reply) -> None:
    display = context.painter.displays[_here(context, reply).id]
    require_permissions(reply)
    old = display.find("table")
    slot = display.replace(old) if old else display.add_public("table")
    if old:
        context.painter.sync(display, old)
    await context.painter.answer(display, slot, reply, in_place=False)


async def leave(context: Context, reply: Reply, table_id: int) -> None:
    require_live_copy(context, reply, table_id)
    await _leave(context, reply, table_id)


async def leave_command(context: Context, reply: Reply) -> None:
    await _leave(context, reply, _here(context, reply).id)


async def come_back(context: Context, reply: Reply, table_id: int) -> None:
    """From the table, which answers with a new hand."""
    await context.tables.change(table_id, presence.come_back, reply.user_id)
    await my_hand(context, reply, table_id)


async def come_back_in_hand(context: Context, reply: Reply, table_id: int) -> None:
    await context.tables.change(table_id, presence.come_back, reply.user_id)
    await _update_hand(context, reply, table_id)


async def queue(context: Context, reply: Reply, table_id: int) -> None:
    require_live_copy(context, reply, table_id)
    await context.tables.change(table_id, presence.queue, reply.person)
    await reply.say(
        "You'll have a seat in this channel's next lobby; press Leave to drop out. "
        "Your hand will come by DM, unless you turn that off in `/preferences`."
    )


async def stop(context: Context, reply: Reply) -> None:
    is_moderator = reply.interaction.permissions.manage_messages or reply.interaction.permissions.administrator
    table = await context.tables.change(_here(context, reply).id, presence.stop, reply.user_id, is_moderator)
    votes, needed = presence.stop_votes(table)
    pending = f"Your vote to stop is counted: {votes} of the {needed} needed. The others can agree with `/stop`."
    await reply.say("The table is stopped, and nothing is scored." if table.ending else pending)


def _here(context: Context, reply: Reply) -> Table:
    if (table := context.tables.in_channel(reply.channel_id)) is None or table.id not in context.painter.displays:
        raise RefusedError("There is no table in this channel. `/play` opens one.")
    return table


async def _leave(context: Context, reply: Reply, table_id: int) -> None:
    table = await context.tables.change(table_id, presence.leave, reply.user_id)
    if table.ending:
        await reply.say("You left. Nobody else was at the table, so it is closed.")
    elif table.seat_of(reply.user_id) is None:
        await reply.say("You left the lobby." if table.is_lobby else "You left the queue for the next game.")
    else:
        text = "You left, and a computer has your cards. You can come back until the game ends."
        await reply.send(Screen(text, rows=[[button("Come back", "back", table_id, style=Style.GREEN)]]))


async def _update_hand(context: Context, reply: Reply, table_id: int) -> None:
    """Answers by rewriting the hand that was pressed, which also brings a fresh token for it."""
    display = context.painter.displays[table_id]
    kind: Kind = "private" if reply.is_on_private_message else "dm"
    slot = display.adopt(kind, reply.user_id, reply.channel_id, reply.message_id)
    try:
        await context.painter.answer(display, slot, reply, in_place=True)
    except DiscordError as error:
        if error.fault is not Fault.MESSAGE_GONE or reply.is_answered:
            raise
        await my_hand(context, reply, table_id)
