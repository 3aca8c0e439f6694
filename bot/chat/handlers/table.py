"""A game in progress: its public message, and coming and going."""

from bot.chat import permissions, places, routes
from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.hand import my_hand
from bot.chat.handlers.lobby import board_of, change, live_copy
from bot.chat.screens import fairness
from bot.chat.screens.layout import Screen, notice
from bot.chat.screens.lobby import HOW_HANDS_COME, HOW_IT_GOES_OUTSIDE
from bot.chat.screens.outcome import left_line
from bot.chat.screens.parts import Style, button
from bot.chat.screens.seats import seats_screen
from bot.store import games, people, tables
from bot.tables import deadlines, opening, presence, views
from bot.tables.model import RefusedError, Table
from bot.tables.service import CLOSED
from rules.shuffle import commitment
from rules.text import joined, tr


@routes.command("table", tr("Bring the table down to the foot of the channel"), in_dms=True)
async def table_command(context: Context, reply: Reply) -> None:
    gatherings = {each.place.channel_id: each for each in context.events.gatherings(reply.server_id)}
    if reply.channel_id in gatherings and not _tables_here(context, reply):
        await _post_again(context, reply, gatherings[reply.channel_id].board)
    elif table := await _meant(context, reply, "table"):
        await bring_down(context, reply, table.id)


@routes.button("table:#")
async def bring_down(context: Context, reply: Reply, table_id: int) -> None:
    if context.tables.require(table_id).venue.is_public:
        await _post_again(context, reply, board_of(context, table_id))
    else:
        await my_hand(context, reply, table_id)


async def _post_again(context: Context, reply: Reply, board: Board) -> None:
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    await places.require_playable(context, reply)
    async with board.answering("table", reply, is_new=True):
        pass


@routes.button("fair:#")
async def show_fairness(context: Context, reply: Reply, table_id: int) -> None:
    if (table := context.tables.get(table_id)) and not table.ending:
        back_to = table.id if table.is_playing else None
        await reply.show(fairness.commitment_screen(commitment(table.seed), table.terms, back_to))
    elif (past := await context.database.read(games.find, table_id)) and past.row.seed:
        await reply.show(fairness.seed_screen(past.row.seed, past.row.public_input or ""))
    else:
        raise RefusedError(CLOSED)


@routes.button("leave:#")
async def leave(context: Context, reply: Reply, table_id: int) -> None:
    await _ask_or_leave(context, reply, live_copy(context, reply, table_id).situation.table)


@routes.command("leave", tr("Give up your seat, or your place in a queue"), in_dms=True)
async def leave_command(context: Context, reply: Reply) -> None:
    own = [table for table in _tables_here(context, reply) if presence.has_place(table, reply.user_id)]
    if not own and await context.database.write(tables.stop_waiting, reply.user_id, reply.server_id):
        await reply.say(tr("You left the queue for the next game."))
    elif table := await _meant(context, reply, "giveup"):
        await _ask_or_leave(context, reply, table)


@routes.button("giveup:#")
async def leave_chosen(context: Context, reply: Reply, table_id: int) -> None:
    await _ask_or_leave(context, reply, context.tables.require(table_id))


@routes.button("quit:#")
async def quit_game(context: Context, reply: Reply, table_id: int) -> None:
    await reply.show(await _leave(context, reply, table_id), in_place=True)


@routes.button("return:#")
async def come_back(context: Context, reply: Reply, table_id: int) -> None:
    """From the table, which answers with a new hand."""
    await context.tables.change(table_id, presence.come_back, reply.user_id)
    await my_hand(context, reply, table_id)


@routes.button("cover:#")
async def cover(context: Context, reply: Reply, table_id: int) -> None:
    await change(context, reply, table_id, deadlines.cover, reply.user_id)


@routes.button("queue:#")
async def queue(context: Context, reply: Reply, table_id: int) -> None:
    live_copy(context, reply, table_id)
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    await context.tables.change(table_id, presence.queue, reply.person)
    contact = (await context.database.read(people.contacts, [reply.user_id]))[reply.user_id]
    how = HOW_HANDS_COME if contact.takes_dms(context.clock.now()) else tr("Your DMs are off, so you will play here.")
    if reply.place.is_outside:
        how = HOW_IT_GOES_OUTSIDE
    await reply.say(joined(" ", (tr("You'll have a seat in this channel's next lobby; `/leave` gives it up."), how)))


@routes.command("stop", tr("Vote to end this table's game early; a moderator can end it at once"), in_dms=True)
async def stop_command(context: Context, reply: Reply) -> None:
    if table := await _meant(context, reply, "halt"):
        await stop(context, reply, table.id)


@routes.button("halt:#")
async def stop(context: Context, reply: Reply, table_id: int) -> None:
    is_moderator = permissions.is_moderator(reply.interaction)
    table = await context.tables.change(table_id, presence.stop, reply.user_id, is_moderator)
    if table.ending:
        await reply.say(_stopped(table, reply.user_id))
        return
    lines, rows = [], []
    if reply.user_id in presence.voters(table):
        votes, needed = presence.stop_votes(table)
        counted = tr("Your vote to stop is counted: {votes} of the {needed} needed.", votes=votes, needed=needed)
        lines += [counted, table.terms.words.voted]
    if is_moderator:
        lines.append(table.terms.words.stopping_own)
        rows.append([button(tr("Stop it now"), "concede", table.id, style=Style.RED)])
    await reply.show(Screen(joined(" ", lines), rows=rows))


@routes.button("concede:#")
async def concede(context: Context, reply: Reply, table_id: int) -> None:
    if not permissions.is_moderator(reply.interaction):
        raise RefusedError(tr("That needs the Manage Messages permission."))
    table = await context.tables.change(table_id, presence.concede, reply.user_id)
    await reply.show(notice(_stopped(table, reply.user_id)), in_place=True)


def _stopped(table: Table, user_id: int) -> str:
    if not table.outcome:
        return tr("The table is stopped.")
    index = table.seat_of(user_id)
    is_loser = index is not None and table.outcome.places[index]
    return joined(" ", (table.terms.words.stopped, tr("For you it counts as last place.") if is_loser else ""))


def here(context: Context, reply: Reply) -> Table:
    """The channel's table: the caller's own, if they are still playing at one that has made way for another."""
    found = _tables_here(context, reply)
    if not found:
        raise RefusedError(tr("There is no table in this channel. `/play` opens one."))
    return next((table for table in found if presence.has_place(table, reply.user_id)), found[0])


async def _meant(context: Context, reply: Reply, action: str) -> Table | None:
    """The channel's table. Where several could be meant, it asks which, with a button for `action`, and gives None."""
    found = _tables_here(context, reply)
    candidates = [table for table in found if presence.has_place(table, reply.user_id)] or found
    if len(candidates) <= 1:
        return here(context, reply)
    listed = [views.of_seat(table, reply.user_id) for table in candidates]
    await reply.show(seats_screen(listed, tr("There are several tables here. Which one?"), action))
    return None


def _tables_here(context: Context, reply: Reply) -> list[Table]:
    shown = (table for table in context.tables.live() if table.id in context.boards.by_table)
    found = [table for table in shown if table.venue.is_in(reply.channel_id)]
    return sorted(found, key=lambda table: not table.venue.holds_channel)


async def _ask_or_leave(context: Context, reply: Reply, table: Table) -> None:
    if table.is_playing and table.is_solo and table.attending == [reply.user_id]:
        warning = table.terms.words.leaving_alone
        await reply.show(Screen(warning, rows=[[button(tr("Leave"), "quit", table.id, style=Style.RED)]]))
    else:
        await reply.show(await _leave(context, reply, table.id))


async def _leave(context: Context, reply: Reply, table_id: int) -> Screen:
    table = await context.tables.change(table_id, presence.leave, reply.user_id)
    if table.seat_of(reply.user_id) is None:
        return notice(tr("You left the queue for the next game.") if table.state else tr("You left the lobby."))
    if table.ending:
        return notice(tr("You left, and the table is closed."))
    text = left_line(table.terms, table.seat_of(reply.user_id) in dict(table.forfeits))
    return Screen(text, rows=[[button(tr("Come back"), "back", table_id, style=Style.GREEN)]])
