"""The slash commands as Discord knows them, described in every language."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from typing import Any

from bot import locales
from bot.chat import routes
from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.sender import Sender
from bot.chat.screens.parts import Json, shown_value
from bot.runtime.plugins import MOST_COMMAND_CHARACTERS
from rules.options import Option
from rules.registry import GAMES
from rules.text import Text, tr, translate

log = logging.getLogger(__name__)
MOST_DESCRIPTION = 100
_WORDED = ("name", "description")
_NESTED = ("options", "choices")
# Every other field that Discord lets a command, an option or a choice declare, so that a removed one is noticed too.
_DECLARED = (
    *_WORDED,
    "name_localizations",
    "description_localizations",
    "type",
    "contexts",
    "integration_types",
    "nsfw",
    "required",
    "autocomplete",
    "channel_types",
)
_MAY_BE_ZERO = ("value", "default_member_permissions", "min_value", "max_value", "min_length", "max_length")
_CHAT, _ENTRY_POINT = 1, 4
_IN_SERVERS = {"contexts": [0], "integration_types": [0]}
_IN_DMS_TOO = {"contexts": [0, 1], "integration_types": [0]}
_ANYWHERE = {"contexts": [0, 1, 2], "integration_types": [0, 1]}


def option(kind: int, name: str, description: str, **more: Any) -> Json:
    return {"type": kind, "name": name, "description": description, **more}


def game_option() -> Json:
    choices = [{"name": game.title, "value": game.key} for game in GAMES.values()]
    return option(routes.TEXT, "game", tr("Which game"), choices=choices)


def rule_option(rule: Option) -> Json:
    description = tr("{meaning} (standard: {value})", meaning=rule.meaning, value=shown_value(rule.default))
    if rule.span:
        return option(routes.NUMBER, rule.name, description, min_value=rule.span[0], max_value=rule.span[-1])
    if rule.words:
        return option(
            routes.TEXT, rule.name, description, choices=[{"name": word, "value": word} for word in rule.words]
        )
    return option(routes.SWITCH, rule.name, description)


def definitions(is_installable: bool = False) -> list[Json]:
    """Discord refuses commands for a person's own install unless the application allows that."""
    widest = _ANYWHERE if is_installable else _IN_DMS_TOO
    built: dict[str, Json] = {}
    for path, command in sorted(routes.COMMANDS.items()):
        root, _, name = path.partition(" ")
        described = option(
            routes.SUBCOMMAND if name else _CHAT, name or root, command.description, options=[*command.options()]
        )
        if name:
            built[root]["options"].append(described)
        else:
            built[root] = described | {
                **(widest if command.in_dms else _IN_SERVERS),
                **({"default_member_permissions": str(command.permissions)} if command.permissions else {}),
            }
    commands = [_copied(command) for command in built.values()]
    texts = [(node, key, node[key]) for node in _nodes(commands) for key in _WORDED if isinstance(node.get(key), Text)]
    for code, language in locales.LANGUAGES.items():
        catalogue = locales.read(code)  # not through the cache, which would keep every language in memory
        for node, key, text in texts:
            node[key] = text[:MOST_DESCRIPTION]
            if (said := translate(text, catalogue)) != text:
                by_locale = node.setdefault(f"{key}_localizations", {})
                by_locale |= dict.fromkeys(language.locales, said[:MOST_DESCRIPTION])
    for each in commands:
        _fit(each)
    return commands


def characters(command: Json) -> int:
    """As Discord counts them: each name and description at its longest, and each choice's value."""
    return sum(map(_own_characters, _nodes([command])))


async def register(sender: Sender, is_installable: bool) -> None:
    """Only if they have changed: registering is tightly limited, and resets what clients have cached."""
    path, ours = f"{sender.api.application}/commands", await asyncio.to_thread(definitions, is_installable)
    known = await sender.call(Urgency.AWAITED_HAND, "GET", path, query={"with_localizations": "true"})
    theirs = sorted((each for each in known if each.get("type") != _ENTRY_POINT), key=lambda each: each["name"])
    if [*map(_essence, ours)] != [*map(_essence, theirs)]:
        # An app with Activities has a command of Discord's making, which may not be left out.
        kept = [each for each in known if each.get("type") == _ENTRY_POINT]
        await sender.call(Urgency.AWAITED_HAND, "PUT", path, [*ours, *kept])
        log.info("registered %d commands", len(ours))


def _own_characters(node: Json) -> int:
    said = ((node.get(key, ""), *node.get(f"{key}_localizations", {}).values()) for key in _WORDED)
    return sum(max(map(len, texts)) for texts in said) + len(str(node.get("value", "")))


def _fit(command: Json) -> None:
    """Games from other packages may leave `/play` no room for every translation, and they come last."""
    excess = characters(command) - MOST_COMMAND_CHARACTERS
    for node in reversed(list(_nodes([command]))):
        if excess <= 0:
            return
        excess -= _own_characters(node)
        node.pop("description_localizations", None)
        excess += _own_characters(node)


def _copied(node: Json) -> Json:
    return node | {key: [*map(_copied, node[key])] for key in _NESTED if key in node}


def _nodes(nodes: Iterable[Json]) -> Iterator[Json]:
    for node in nodes:
        yield node
        yield from _nodes([*node.get("options", ()), *node.get("choices", ())])


def _essence(node: Json) -> Json:
    """Without what Discord adds of its own, or may give as empty, false or null when it is left out."""
    kept = {key: node[key] for key in _DECLARED if node.get(key)}
    kept |= {key: node[key] for key in _MAY_BE_ZERO if node.get(key) is not None}
    return kept | {key: [*map(_essence, node[key])] for key in _NESTED if node.get(key)}
