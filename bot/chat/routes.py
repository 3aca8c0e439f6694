"""Commands and buttons, declared beside their handlers.

A handler gets the context, the reply and its arguments. It answers once, or raises `RefusedError` with the line to
answer. Names and ids are in clients and in messages already posted: add to them, but change none.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.chat.screens.parts import Json

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
SUBCOMMAND, TEXT, NUMBER, SWITCH, USER = 1, 3, 4, 5, 6
MANAGE_SERVER, MANAGE_MESSAGES = 1 << 5, 1 << 13
_ARGUMENTS = {"#": r"(-?\d{1,18}|[1-8]\d{18})", "GAME": r"([\w-]+)", "WORD": "([a-z]+)", "MOVE": "(.+)"}


@dataclass(frozen=True)
class Command:
    description: str
    handler: Handler | None  # None for one that only groups its subcommands
    options: Callable[[], Sequence[Json]]  # called once every game is loaded
    in_dms: bool
    permissions: int  # that Discord asks of a member by default


@dataclass(frozen=True)
class Button:
    pattern: re.Pattern[str]
    kinds: Sequence[str]
    handler: Handler


COMMANDS: dict[str, Command] = {}  # a subcommand's name follows its command's, after a space
BUTTONS: dict[str, Button] = {}
SUGGESTIONS: dict[str, Handler] = {}  # by the option's name
SLOW: set[Handler] = set()


def command(
    name: str,
    description: str,
    options: Callable[[], Sequence[Json]] = list,
    *,
    in_dms: bool = False,
    permissions: int = 0,
) -> Callable[[H], H]:
    def declare(handler: H) -> H:
        COMMANDS[name] = Command(description, handler, options, in_dms, permissions)
        return handler

    return declare


def group(name: str, description: str, *, permissions: int = 0) -> None:
    COMMANDS[name] = Command(description, None, list, False, permissions)


def button(pattern: str) -> Callable[[H], H]:
    """An action, then its arguments: `#` a number, `GAME` an installed game's key, `WORD`, or `MOVE` for the rest."""
    action, *kinds = pattern.split(":")

    def declare(handler: H) -> H:
        assert action not in BUTTONS
        BUTTONS[action] = Button(re.compile(":".join((action, *(_ARGUMENTS[kind] for kind in kinds)))), kinds, handler)
        return handler

    return declare


def suggestions(option: str) -> Callable[[H], H]:
    """For any command's option of this name with `autocomplete`. The handler gets what is typed, and must `suggest`."""

    def declare(handler: H) -> H:
        SUGGESTIONS[option] = handler
        return handler

    return declare


def slow(handler: H) -> H:
    """For work that is costly: one person has one such thing done at a time, and only so many are done at once."""
    SLOW.add(handler)
    return handler
