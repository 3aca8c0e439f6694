"""A board's messages as they are stored, in every format that was ever released."""

import json
from dataclasses import dataclass
from typing import Any

from bot.chat.delivery.messages import Message
from bot.store import codec

_KINDS_OF_FORMAT_2 = {"result": "lasting", "nudge": "ping", "advice": "ping", "dm": "dm"}  # by role


@dataclass(frozen=True)
class Display:
    messages: tuple[Message, ...] = ()
    revision: int | None = None  # of what they all show, if that is known
    complete_at: float | None = None  # whatever it leaves out was posted after this time
    format: int = 3

    @property
    def outline(self) -> object:
        """What must be saved at once, because a restart could not find it out again."""
        return [(each.role, each.channel, each.id, None if each.kind == "dm" else each.token) for each in self.messages]


def load(text: str | bytes) -> Display:
    """Raises `ValueError`. Migration 002 has brought format 1 up to format 2."""
    stored = json.loads(text)
    try:
        if "format" not in stored:
            stored["messages"] = [_from_format_2(message) for message in stored["messages"]]
    except (AttributeError, LookupError, TypeError):
        raise codec.UnreadableError("the data is not a valid display") from None
    return codec.convert(Display, stored)


def _from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    new = old | {"kind": _KINDS_OF_FORMAT_2.get(old["role"], "live"), "picture": None}
    if old["is_ephemeral"]:
        new |= {"kind": "private", "channel": None}
    if old["token"]:
        new["token"] = {"secret": old["token"], "expires": old["expires"], "target": old["target"]}
    if old["picture"] and old.get("attachment"):
        new["picture"] = {"filename": old["picture"], "id": old["attachment"]}
    return new | {"trouble": {"is_final": old.get("is_abandoned", False)}}
