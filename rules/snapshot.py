"""Frozen dataclasses to JSON and back, guided by their annotations so that no class name is stored."""

import dataclasses
import json
import sys
import types
import typing
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar

__all__ = ["SnapshotError", "T", "dumps", "load"]

T = TypeVar("T")
_Reader = Callable[[Any], Any]
_LONGEST_SHARED = 12  # characters: enough for a card or a move, while a seed is never repeated


class SnapshotError(ValueError):
    """The data does not fit the type. The text never quotes the data, which may hold hidden cards."""


def dumps(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"), check_circular=False)


def load(kind: type[T], data: object) -> T:
    """Build a `kind` from parsed JSON. A field with a default may be missing, so new fields need no migration."""
    try:
        return typing.cast(T, _reader(typing.cast(Any, kind))(data))
    except (AttributeError, LookupError, TypeError, ValueError):
        raise SnapshotError(f"the data is not a valid {kind.__name__}") from None


@cache
def _reader(kind: Any) -> _Reader:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return lambda data: data
    if kind is str:
        return _text
    if origin is Literal:
        return {word: word for word in arguments}.__getitem__
    if origin in (types.UnionType, typing.Union):
        return _union_reader(arguments)
    if origin is tuple:
        read_item = _reader(arguments[0])
        return lambda data: tuple(map(read_item, _exactly(data, list)))
    if origin in (dict, Mapping):
        read_value = _reader(arguments[1])
        return lambda data: {key: read_value(value) for key, value in data.items()}
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        return _fields_reader(kind)
    return (lambda data: _exactly(data, int, float)) if kind is float else lambda data: _exactly(data, kind)


def _union_reader(kinds: tuple[Any, ...]) -> _Reader:
    present = [kind for kind in kinds if kind is not types.NoneType]
    if len(present) > 1:
        return lambda data: _exactly(data, *kinds)
    read = _reader(present[0])
    return lambda data: None if data is None else read(data)


def _fields_reader(kind: Any) -> _Reader:
    readers = {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}
    if issubclass(kind, tuple):
        by_place = list(readers.values())
        return lambda data: kind(*(by_place[place](item) for place, item in enumerate(_exactly(data, list))))
    return lambda data: kind(**{name: readers[name](value) for name, value in data.items()})


def _text(data: Any) -> str:
    # Thousands of tables share the same few cards and moves, which would otherwise each be loaded as a copy.
    text: str = _exactly(data, str)
    return sys.intern(text) if len(text) <= _LONGEST_SHARED else text


def _exactly(data: Any, *kinds: type) -> Any:
    if type(data) not in kinds:
        raise TypeError
    return data
