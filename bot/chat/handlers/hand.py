"""A player's hand: showing it, and its buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.boards import TableBoard
from bot.chat.delivery.messages import Role
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.lobby import board_of
from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Style, button
from bot.chat.screens.seats import seats_screen
from bot.tables import presence, turns, views
from bot.tables.model import RefusedError
from rules.text import labelled, layout, series, tr


@routes.button("move:#:#:MOVE")
async def move(context: Context, reply: Reply, table_id: int, number: int, chosen: str) -> None:
    async with rewriting(context, reply, board_of(context, table_id)):
        await context.tables.move(table_id, reply.user_id, number, chosen)


@routes.button("early:#:#:MOVE")
async def choose_early(context: Context, reply: Reply, table_id: int, stamp: int, chosen: str | None) -> None:
    async with rewriting(context, reply, board_of(context, table_id)):
        await context.tables.change(table_id, turns.choose_early, reply.user_id, stamp, chosen)


@routes.button("unearly:#")
async def take_back(context: Context, reply: Reply, table_id: int) -> None:
    await choose_early(context, reply, table_id, 0, None)


@routes.button("speed:#:#")
async def set_speed(context: Context, reply: Reply, table_id: int, is_quick: int) -> None:
    async with rewriting(context, reply, board_of(context, table_id)):
        await context.tables.change(table_id, turns.set_speed, reply.user_id, bool(is_quick))


@routes.button("back:#")
async def come_back(context: Context, reply: Reply, table_id: int) -> None:
    async with rewriting(context, reply, board_of(context, table_id)):
        await context.tables.change(table_id, presence.come_back, reply.user_id)


@routes.button("refresh:#")
async def refresh(context: Context, reply: Reply, table_id: int) -> None:
    board = context.boards.by_table.get(table_id)
    if board and board.situation.table.seat_of(reply.user_id) is not None:
        async with rewriting(context, reply, board):
            return
    controls = [
        button(tr("Rematch"), "rematch", table_id, style=Style.GREEN),
        button(tr("Replay"), "replay", table_id, -1, 0),
    ]
    await reply.show(Screen(panels=[Panel("", [tr("That game is over.")])], rows=[controls]), in_place=True)


@routes.button("hint:#:#")
@routes.slow
async def hint(context: Context, reply: Reply, table_id: int, number: int) -> None:
    board = board_of(context, table_id)
    table = await context.tables.change(table_id, turns.take_hint, reply.user_id, number)
    if board.situation.hint[0] != number:
        seat = presence.require_seat(table, reply.user_id)
        advice = await reply.wait_for(context.thinker.hint(table, seat), in_place=True)
        view = table.game.view(table.cards, seat)
        moves = series(table.game.wording.choice_name(view, each.best) for each in advice)
        # Only the last card's reason is sure to set it against one that is kept.
        board.note(hint=(number, labelled(layout("**{}**", moves), advice[-1].reason)))
    await refresh(context, reply, table_id)


@routes.button("hand:#")
async def my_hand(context: Context, reply: Reply, table_id: int) -> None:
    board = board_of(context, table_id)
    table = board.situation.table
    presence.require_seat(table, reply.user_id)
    if table.is_lobby:
        raise RefusedError(tr("Nothing has been dealt yet: the host starts the game."))
    is_its_dm = table.venue.reach == "this_dm" and table.venue.is_in(reply.channel_id)
    async with board.answering("dm" if is_its_dm else "private", reply, is_new=True):
        pass


@routes.command("hand", tr("See your cards and make your move"), in_dms=True)
async def hand_command(context: Context, reply: Reply) -> None:
    here = context.tables.in_channel(reply.channel_id)
    seated = [table for table in context.tables.live() if table.is_playing and table.seat_of(reply.user_id) is not None]
    # A brisk clock leaves no time for a list.
    if here and (not seated or (here.seat_of(reply.user_id) is not None and here.timer and not here.is_slow)):
        seated = [here]
    if not seated:
        raise RefusedError(tr("You aren't in a game. `/play` starts one."))
    if len(seated) == 1:
        await my_hand(context, reply, seated[0].id)
        return
    listed = [views.of_seat(table, reply.user_id) for table in seated]
    await reply.show(seats_screen(listed, tr("You are at several tables. Which hand?"), "hand"))


@asynccontextmanager
async def rewriting(context: Context, reply: Reply, board: TableBoard) -> AsyncIterator[None]:
    """Answers by rewriting the hand that was pressed, which also brings a fresh token for it."""
    role: Role = "private" if reply.is_on_private_message else "dm"
    try:
        async with board.answering(role, reply):
            yield
    except DiscordError as error:
        if error.fault != "message_gone" or reply.is_answered:
            raise
        await my_hand(context, reply, board.situation.table.id)
    table, locale = board.situation.table, reply.interaction.locale.value
    if reply.server_id != table.place.server_id and table.venue.reach == "dm_or_channel" and table.is_playing:
        context.membership.check_soon(table.place.server_id, reply.user_id)
    if table.is_playing and any(person.id == reply.user_id and person.locale != locale for person in table.people):
        with suppress(RefusedError):
            await context.tables.change(table.id, presence.note_locale, reply.user_id, locale)
