"""Values as stored JSON and back. Reading is guided by annotations, so no class name is stored.

A field with a default may be missing from the data, and one that the type no longer has is passed over.
"""

import json
from typing import TypeVar

import msgspec

T = TypeVar("T")


class UnreadableError(ValueError):
    """The data does not fit the type. Unlike msgspec's, the text never quotes the data, which may hold hidden cards."""


def encode(value: object) -> str:
    # msgspec's own JSON has no way to write an infinity, or half an emoji in somebody's name.
    return json.dumps(msgspec.to_builtins(value, enc_hook=_plain), separators=(",", ":"))


def decode(kind: type[T], text: str | bytes) -> T:
    return convert(kind, json.loads(text))


def convert(kind: type[T], data: object) -> T:
    """From JSON that is already parsed."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError:
        raise UnreadableError(f"the data is not a valid {kind.__name__}") from None


def _plain(value: object) -> str:
    if isinstance(value, str):  # such as a `Text`
        return str(value)
    raise TypeError(f"a {type(value).__name__} cannot be stored")
