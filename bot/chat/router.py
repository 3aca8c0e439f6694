"""Sends each interaction to its handler, and sees that it is answered whatever happens."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot import metrics
from bot.chat import permissions
from bot.chat.commands import SUBCOMMAND
from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError, Fault
from bot.chat.delivery.reply import Reply
from bot.chat.handlers import choices, lobby, pages, table
from bot.store.database import StorageError
from bot.tables.model import RefusedError
from rules.registry import GAMES

log = logging.getLogger(__name__)
Handler = Callable[..., Awaitable[None]]
UNKNOWN = "Parlour doesn't know that one: it may be from another version. `/help` lists what it can do."

COMMANDS: dict[str, Handler] = {
    "play": lobby.play,
    "hand": table.hand_command,
    "table": table.table_command,
    "leave": table.leave_command,
    "stop": table.stop,
    "rules": pages.rules_command,
    "help": pages.show_help,
    "stats": pages.stats,
    "leaderboard": pages.leaderboard,
    "history": pages.history,
    "preferences": choices.preferences,
    "privacy": choices.privacy,
    "settings": choices.settings,
}

_ARGUMENTS = {"#": r"(-?\d{1,18}|[1-8]\d{18})", "GAME": f"({'|'.join(GAMES)})", "WORD": "([a-z]+)", "MOVE": "(.+)"}

# These ids are in messages already posted: add to them, but change none.
BUTTONS: dict[str, Handler] = {
    "move:#:#:MOVE": table.move,
    "hand:#": table.my_hand,
    "refresh:#": table.refresh,
    "hint:#:#": table.hint,
    "leave:#": table.leave,
    "return:#": table.come_back,
    "back:#": table.come_back_in_hand,
    "queue:#": table.queue,
    "join:#": lobby.join,
    "unjoin:#": lobby.leave,
    "add:#": lobby.add_computer,
    "drop:#": lobby.remove_computer,
    "remove:#": lobby.remove_person,
    "side:#:#": lobby.choose_side,
    "reset:#": lobby.reset_rules,
    "start:#": lobby.start,
    "rematch:#": lobby.rematch,
    "rules:#:GAME": pages.table_rules,
    "lesson:GAME": pages.rules_command,
    "stats:#:GAME": pages.stats,
    "board:GAME:WORD:#": pages.leaderboard,
    "boards:WORD": pages.other_leaderboard,
    "history:#": pages.history,
    "replay:#:#:#": pages.replay,
    "record:#": pages.download,
    "review:#": pages.review,
    "dms:WORD": choices.preferences,
    "export": choices.export,
    "erase:WORD": choices.erase,
    "setting:WORD": choices.change_setting,
    "wipe:WORD": choices.reset_leaderboards,
}
_ROUTES = {
    action: (re.compile(":".join((action, *(_ARGUMENTS[kind] for kind in kinds)))), kinds, handler)
    for (action, *kinds), handler in ((pattern.split(":"), handler) for pattern, handler in BUTTONS.items())
}


async def route(context: Context, reply: Reply) -> None:
    try:
        await _dispatch(context, reply)
        return
    except RefusedError as refusal:
        line = str(refusal)
    except StorageError as error:
        metrics.ERRORS.labels("storage").inc()
        log.warning("%s was refused, because %s", _subject(context, reply), error)
        line = f"That could not be saved, because {error}. Nothing changed; try again in a moment."
    except DiscordError as error:
        log.warning("the answer to %s failed: %s", _subject(context, reply), error)
        if error.fault not in (Fault.MESSAGE_GONE, Fault.POST_ANEW, Fault.MALFORMED):
            return
        line = (
            "Parlour took that, but Discord would not show the outcome. `/table` and `/hand` show where things stand."
        )
    except Exception:
        metrics.ERRORS.labels("bug").inc()
        log.exception("%s failed", _subject(context, reply))
        line = "Something went wrong, and has been logged. `/table` and `/hand` show where things stand."
    with suppress(DiscordError):
        await reply.say(line)


async def _dispatch(context: Context, reply: Reply) -> None:
    interaction, data = reply.interaction, reply.data
    display = context.painter.in_channel(reply.channel_id)
    if display and not permissions.missing(interaction.app_permissions, display.table.place):
        context.painter.try_again(display)
    if interaction.type is discord.InteractionType.application_command:
        given, arguments = data.get("options") or [], {}
        if given and given[0]["type"] == SUBCOMMAND:
            given, arguments = given[0].get("options") or [], {"game": given[0]["name"]}
        arguments |= {option["name"]: option["value"] for option in given}
        if data["name"] not in COMMANDS or arguments.get("game") not in (None, *GAMES):
            raise RefusedError(UNKNOWN)
        await COMMANDS[data["name"]](context, reply, **arguments)
        return
    custom_id = data.get("custom_id", "")
    found = _ROUTES.get(custom_id.partition(":")[0])
    if not found or not (match := found[0].fullmatch(custom_id)):
        raise RefusedError(UNKNOWN)
    _, kinds, handler = found
    await handler(
        context, reply, *(int(text) if kind == "#" else text for kind, text in zip(kinds, match.groups(), strict=True))
    )


def _subject(context: Context, reply: Reply) -> str:
    """For the log. The rest of a button's id may name a card."""
    action, *arguments = reply.data.get("custom_id", f"/{reply.data.get('name')}").split(":")
    here = context.tables.in_channel(reply.channel_id)
    table_id = arguments[0] if arguments and arguments[0].isdigit() else here.id if here else None
    return f"{action[:20]!r}" + (f" at table {table_id}" if table_id else "")
