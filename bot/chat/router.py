"""Sends each interaction to its handler, and sees that it is answered whatever happens."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import discord

from bot.chat import permissions, routes
from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.reply import Reply
from bot.runtime import bugs, metrics
from bot.store.database import StorageError
from bot.tables.model import RefusedError
from bot.tables.venue import NO_SERVER
from rules.registry import GAMES
from rules.text import joined, tr

log = logging.getLogger(__name__)
MOST_SLOW = 32
MOST_AT_ONCE = 20  # of one person's presses, which is far more than fingers make
UNKNOWN = tr("Parlour doesn't know that one: it may be from another version. `/help` lists what it can do.")
_STILL_WORKING = tr("Parlour is still working on what you asked for last.")
_WHERE_THINGS_STAND = tr("`/table` and `/hand` show where things stand.")
_STORAGE = {
    "full": tr("That could not be saved, because the disk is full."),
    "locked": tr("That could not be saved, because the database is locked by another program."),
}


async def route(context: Context, reply: Reply) -> None:
    if reply.interaction.type is discord.InteractionType.autocomplete:
        await _suggest(context, reply)
    else:
        await _answer(context, reply)
        context.visits.answered(reply)


async def _answer(context: Context, reply: Reply) -> None:
    try:
        with _counted(context.under_way, reply.user_id):
            await _dispatch(context, reply)
        return
    except RefusedError as refusal:
        line = refusal.text
    except StorageError as error:
        metrics.ERRORS.labels("storage").inc()
        log.warning("%s was refused, because %s", _subject(context, reply), error)
        cause = _STORAGE.get(error.cause, tr("That could not be saved, because the disk is full or failing."))
        line = joined(" ", (cause, tr("Nothing changed; try again in a moment.")))
        if error.cause == "replaced":
            line = tr("Nothing can be saved until Parlour's operator puts its database back.")
    except DiscordError as error:
        log.warning("the answer to %s failed: %s", _subject(context, reply), error)
        if error.fault not in ("message_gone", "post_anew", "malformed"):
            return
        line = joined(" ", (tr("Parlour took that, but Discord would not show the outcome."), _WHERE_THINGS_STAND))
        if reply.is_outside and error.fault == "malformed":
            line = permissions.AUTOMOD
    except Exception as error:
        bugs.report(error, f"{_subject(context, reply)} failed")
        line = joined(" ", (tr("Something went wrong, and has been logged."), _WHERE_THINGS_STAND))
    with suppress(DiscordError):
        await reply.say(line)


@contextmanager
def _counted(under_way: Counter[int], user_id: int) -> Iterator[None]:
    if under_way[user_id] >= MOST_AT_ONCE:
        raise RefusedError(_STILL_WORKING)
    under_way[user_id] += 1
    try:
        yield
    finally:
        under_way[user_id] -= 1
        if not under_way[user_id]:
            del under_way[user_id]


async def _suggest(context: Context, reply: Reply) -> None:
    """No line can answer this, and the next keystroke asks again."""
    given = reply.data["options"]
    focused = next(option for option in given[0].get("options", given) if option.get("focused"))
    with suppress(DiscordError):
        if handler := routes.SUGGESTIONS.get(focused["name"]):
            await handler(context, reply, str(focused["value"]))
        else:
            await reply.suggest({})


async def _dispatch(context: Context, reply: Reply) -> None:
    board = context.boards.in_channel(reply.channel_id)
    if board and board.situation.obstacle and not permissions.missing(reply.interaction.app_permissions, reply.place):
        board.try_again()
    is_command = reply.interaction.type is discord.InteractionType.application_command
    handler, arguments, named = _command(reply) if is_command else _button(reply)
    if handler not in routes.SLOW:
        await handler(context, reply, *arguments, **named)
        return
    if reply.user_id in context.busy:
        raise RefusedError(_STILL_WORKING)
    if len(context.busy) >= MOST_SLOW:
        raise RefusedError(tr("Parlour is busy just now. Try again in a moment."))
    context.busy.add(reply.user_id)
    try:
        await handler(context, reply, *arguments, **named)
    finally:
        context.busy.discard(reply.user_id)


def _command(reply: Reply) -> tuple[routes.Handler, list[Any], Mapping[str, Any]]:
    """A subcommand with no handler of its own is a game, which its command's handler gets first."""
    name, given, arguments = reply.data["name"], reply.data.get("options") or [], []
    root = command = routes.COMMANDS.get(name)
    if given and given[0]["type"] == routes.SUBCOMMAND:
        command = routes.COMMANDS.get(f"{name} {given[0]['name']}", root)
        arguments = [_game(given[0]["name"])] if command is root else []
        given = given[0].get("options") or []
    if not (root and command and command.handler):
        raise RefusedError(UNKNOWN)
    if reply.is_outside and reply.interaction.guild_id and not root.in_dms:
        link = permissions.invite_link(reply.interaction.application_id)
        raise RefusedError(tr("That needs Parlour on this server. An admin can add it: {link}", link=link))
    if reply.server_id == NO_SERVER and not root.in_dms:
        raise RefusedError(tr("That only works in a server's channel."))
    for option in given:
        if option["name"] == "game" and not arguments and option["value"] != "mixed":
            _game(option["value"])
    return command.handler, arguments, {option["name"]: option["value"] for option in given}


def _button(reply: Reply) -> tuple[routes.Handler, list[Any], Mapping[str, Any]]:
    custom_id = reply.data.get("custom_id", "")
    found = routes.BUTTONS.get(custom_id.partition(":")[0])
    if not found or not (match := found.pattern.fullmatch(custom_id)):
        raise RefusedError(UNKNOWN)
    given = zip(found.kinds, match.groups(), strict=True)
    return (
        found.handler,
        [int(text) if kind == "#" else _game(text) if kind == "GAME" else text for kind, text in given],
        {},
    )


def _game(key: str) -> str:
    if key not in GAMES:
        raise RefusedError(UNKNOWN)
    return key


def _subject(context: Context, reply: Reply) -> str:
    """For the log. The rest of a button's id may name a card, or a person."""
    action, *arguments = reply.data.get("custom_id", f"/{reply.data.get('name')}").split(":")
    named = context.tables.get(int(arguments[0])) if arguments and arguments[0].isdecimal() else None
    table = named or context.tables.in_channel(reply.channel_id)
    return f"{action[:20]!r}" + (f" at table {table.id}" if table else "")
