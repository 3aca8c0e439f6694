"""`/notify`, and the button that undoes it."""

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.events.notify import store
from bot.events.notify.screens import subscribed_screen
from rules.registry import GAMES
from rules.text import tr


@routes.command(
    "notify", tr("Get a ping when a lobby or tournament opens on this server"), lambda: [commands.game_option()]
)
async def notify(context: Context, reply: Reply, game: str | None = None) -> None:
    await context.database.write(store.subscribe, reply.server_id, reply.user_id, game)
    await reply.show(subscribed_screen(GAMES.get(game or "")))


@routes.button("unnotify")
async def stop_notifying(context: Context, reply: Reply) -> None:
    await context.database.write(store.unsubscribe, reply.server_id, reply.user_id)
    await reply.say(tr("You won't be pinged about new games on this server. `/notify` turns that on again."))
