"""The points at which the bot waits, and choosing among them where it is to crash."""

from collections import Counter
from collections.abc import Coroutine
from pathlib import Path
from typing import NamedTuple

import bot

SOURCE = str(Path(bot.__file__).parent)
LEAST_CHANCE = 0.005  # so that the commonest points keep being hit, in ever new states


class Point(NamedTuple):
    lines: tuple[tuple[str, int], ...]  # in bot/, from the task's outermost call to its innermost
    is_over: bool  # what it waited for has happened, and it has yet to hear

    def __str__(self):
        calls = " > ".join(f"{Path(file).relative_to(SOURCE).as_posix()}:{line}" for file, line in self.lines)
        return f"{'after' if self.is_over else 'before'} {calls}"


class Points:
    """Kept from one world to the next, so that the choice leans towards those that were hit least."""

    def __init__(self):
        self.seen, self.hit = Counter(), Counter()

    def chance(self, point):
        return max(1 / (1 + self.hit[point]), LEAST_CHANCE)


def lines_in(points):
    return {line for point in points for line in point.lines}


class Watched(Coroutine):
    """A task's coroutine, which tells `reach` as each of its waits begins and as it ends."""

    def __init__(self, coroutine, reach):
        self._coroutine, self._reach, self._lines = coroutine, reach, ()

    def send(self, value):
        if self._lines:
            self._reach(Point(self._lines, is_over=True))
        return self._waiting(self._coroutine.send(value))

    def throw(self, *error):
        return self._waiting(self._coroutine.throw(*error))

    def __await__(self):
        raise TypeError("only a task may run this")

    def _waiting(self, future):
        self._lines = tuple(_lines(self._coroutine))
        if self._lines:
            self._reach(Point(self._lines, is_over=False))
        return future


def _lines(waiter):
    while frame := getattr(waiter, "cr_frame", None) or getattr(waiter, "ag_frame", None):
        if frame.f_code.co_filename.startswith(SOURCE):
            yield frame.f_code.co_filename, frame.f_lineno
        if frame.f_code.co_qualname.startswith("_AsyncGeneratorContextManager."):
            waiter = frame.f_locals["self"].gen  # what it awaits does not lead to the generator
        else:
            waiter = getattr(waiter, "cr_await", None) or getattr(waiter, "ag_await", None)
