"""`/notify`, and its buttons."""

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens.layout import notice
from bot.events.notify import store
from bot.events.notify.screens import subscribed_screen
from bot.store import servers
from bot.tables import opening
from bot.tables.model import RefusedError
from rules.registry import GAMES
from rules.text import tr


@routes.command(
    "notify", tr("Get a ping when a lobby or tournament opens on this server"), lambda: [commands.game_option()]
)
async def notify(context: Context, reply: Reply, game: str | None = None) -> None:
    await _subscribe(context, reply, game, only=False)


@routes.button("notifyonly:GAME")
async def narrow(context: Context, reply: Reply, game: str) -> None:
    await _subscribe(context, reply, game, only=True)


@routes.button("unnotify")
@routes.button("unnotifyping:#")
async def stop_notifying(context: Context, reply: Reply, call_id: int | None = None) -> None:
    """The number only tells one ping from another."""
    await context.database.write(store.unsubscribe, reply.server_id, reply.user_id)
    stopped = tr("You won't be pinged about new games on this server. `/notify` turns that on again.")
    await reply.show(notice(stopped), in_place=reply.is_on_private_message)


async def _subscribe(context: Context, reply: Reply, key: str | None, *, only: bool) -> None:
    database, named = context.database, GAMES.get(key or "")
    await database.read(opening.require_welcome, reply.server_id, reply.user_id)
    games_off = (await database.read(servers.settings, reply.server_id)).games_off
    playable = {game.key: game for game in GAMES.values() if game.key not in games_off}
    if named and named.key not in playable:
        raise RefusedError(tr("{game} is turned off in this server's settings.", game=named.title))
    if not playable:
        raise RefusedError(tr("Every game is turned off in this server's settings."))
    keys = await database.write(store.subscribe, reply.server_id, reply.user_id, key, only=only)
    followed = None if keys is None else [playable[each] for each in keys if each in playable]
    await reply.show(subscribed_screen(followed, named), in_place=only)
