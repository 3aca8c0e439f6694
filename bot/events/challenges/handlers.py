"""`/challenge`, and the buttons on a challenge."""

from bot.chat import commands, places, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.preferences import preferences
from bot.chat.handlers.scores import named, require_person
from bot.chat.handlers.timers import timer_option
from bot.chat.screens.parts import Json
from bot.events.challenges import model, store
from bot.events.challenges.event import Challenges
from bot.tables.model import RefusedError
from rules.text import tr


def _options() -> list[Json]:
    return [
        commands.option(routes.USER, "player", tr("Which person"), required=True),
        commands.game_option() | {"required": True},
        timer_option(),
    ]


@routes.command("challenge", tr("Invite one person to a game, at a day a turn unless you choose a timer"), _options)
@routes.slow
async def challenge(context: Context, reply: Reply, player: str, game: str, timer: int | None = None) -> None:
    if int(player) == reply.user_id:
        raise RefusedError(tr("You can't challenge yourself. `/play` starts a game against computers."))
    require_person(reply, int(player))
    await places.require_playable(context, reply)
    await context.events[Challenges].make(reply, reply.place, named(reply, int(player)), game, timer)


@routes.button("accept:#")
async def accept(context: Context, reply: Reply, challenge_id: int) -> None:
    board = context.events[Challenges].require(challenge_id)
    async with board.answering("table", reply):
        await context.events[Challenges].accept(board, reply)


@routes.button("decline:#")
async def decline(context: Context, reply: Reply, challenge_id: int) -> None:
    board = context.events[Challenges].require(challenge_id)
    async with board.answering("table", reply):
        await board.change(lambda it: model.decline(it, reply.user_id))


@routes.button("unchallenge:#")
async def withdraw(context: Context, reply: Reply, challenge_id: int) -> None:
    board = context.events[Challenges].require(challenge_id)
    async with board.answering("table", reply):
        await board.change(lambda it: model.withdraw(it, reply.user_id))


@routes.button("challenges:WORD")
async def choose(context: Context, reply: Reply, state: str) -> None:
    await context.database.write(store.set_refusing, reply.user_id, state == "off")
    if state == "off":
        await context.events[Challenges].refuse_all(reply.user_id)
    await preferences(context, reply)
