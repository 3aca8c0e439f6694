"""Reads a slash command that was typed out in full, as Discord's own message box does."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

# A command or an option, as SimCord describes them to its page.
Spec: TypeAlias = Mapping[str, Any]

_OPTION_NAME = re.compile(r"(?:^|\s)([a-z][\w-]*):")


class TypingError(Exception):
    """Says what is wrong, to whoever typed it."""


def read_command(text: str, commands: Sequence[Spec], people: Mapping[str, int]) -> tuple[Spec, dict[str, str | bool]]:
    words = text.removeprefix("/").split()
    command = next((command for command in commands if words[: len(command["path"])] == command["path"]), None)
    if command is None:
        akin = [f"/{command['invocation']}" for command in commands if command["path"][:1] == words[:1]]
        cure = f"Try {', '.join(akin)}." if akin else "Type / to see what there is."
        raise TypingError(f"There is no /{' '.join(words)} here. {cure}")

    name, options = f"/{command['invocation']}", {option["name"]: option for option in command["options"]}
    unnamed, *named = _OPTION_NAME.split(" ".join(words[len(command["path"]) :]))
    given = dict(zip(named[::2], named[1::2], strict=True))
    if unnamed:
        given = {next(iter(options), unnamed): unnamed, **given}
    if unknown := [key for key in given if key not in options]:
        raise TypingError(f"{name} has no option “{unknown[0]}”. It takes {', '.join(options) or 'none'}.")
    required = {key: "" for key, option in options.items() if option["required"]}
    return command, {key: _value(options[key], value.strip(), people) for key, value in (required | given).items()}


def _value(option: Spec, typed: str, people: Mapping[str, int]) -> str | bool:
    name, low, high = option["name"], option["minValue"], option["maxValue"]
    if choices := _choices(option, people):
        for label, value in choices.items():
            if typed.removeprefix("@").casefold() in (label.casefold(), str(value).casefold()):
                return value
        raise TypingError(f"“{name}:” takes one of {', '.join(choices)}.")
    if option["type"] == "integer":
        is_bounded = low is not None and high is not None
        if not re.fullmatch(r"-?[0-9]{1,15}", typed) or (is_bounded and not low <= int(typed) <= high):
            raise TypingError(f"“{name}:” takes a whole number{f' from {low} to {high}' if is_bounded else ''}.")
        return str(int(typed))
    if not typed:
        raise TypingError(f"“{name}:” needs a value.")
    return typed


def _choices(option: Spec, people: Mapping[str, int]) -> Mapping[str, str | bool]:
    if option["type"] == "boolean":
        return {"true": True, "false": False}
    if option["type"] == "user":
        return {name: str(user_id) for name, user_id in people.items()}
    return {choice["name"]: str(choice["value"]) for choice in option["choices"]}
