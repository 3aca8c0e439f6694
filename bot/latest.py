"""A cache of one, for pure functions of a frozen value that one move asks about several times running."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")


def remembers_latest(function: Callable[[A], T]) -> Callable[[A], T]:
    """It goes by identity, since hashing a table would cost more than it saves. Callers share the result."""
    latest: tuple[A, T] | None = None

    @wraps(function)
    def remembering(argument: A) -> T:
        nonlocal latest
        known = latest
        if known is None or known[0] is not argument:
            known = latest = argument, function(argument)
        return known[1]

    return remembering
