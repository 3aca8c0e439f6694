"""Quick ways to make the frozen dataclasses that every move needs. Their own `__init__` sets a field at a time.

Both skip it, so they suit only a class with no slots, default factories or `__post_init__`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

__all__ = ["built", "changed"]

P = ParamSpec("P")
T = TypeVar("T")


def built(kind: Callable[P, T], /, *_: P.args, **fields: P.kwargs) -> T:
    """Like `kind(**fields)`."""
    instance = object.__new__(cast("type[T]", kind))
    object.__setattr__(instance, "__dict__", fields)
    return instance


if TYPE_CHECKING:
    from dataclasses import replace as changed  # so that the names and types of the fields are still checked
else:

    def changed(instance, /, **changes):
        """Like `dataclasses.replace`."""
        copy = object.__new__(type(instance))
        object.__setattr__(copy, "__dict__", instance.__dict__ | changes)
        return copy
