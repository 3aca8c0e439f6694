"""Time and background tasks. The demo and the tests put a virtual clock in place of this one."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from itertools import repeat
from typing import Any, Protocol, TypeVar

from bot.runtime import bugs

T = TypeVar("T")
E = TypeVar("E", bound=Exception)


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock:
    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def retry(
        self,
        work: Callable[[], Awaitable[T]],
        errors: type[E] | tuple[type[E], ...],
        pauses: Iterable[float],
        is_worth_it: Callable[[E, float], bool] = lambda error, pause: True,
    ) -> T:
        """Tries `work` again after each of `pauses`, for as long as it raises one of `errors`."""
        for pause in pauses:
            try:
                return await work()
            except errors as error:
                if not is_worth_it(error, pause):
                    raise
            await self.sleep(pause)
        return await work()


def steadily(seconds: float) -> Iterator[float]:
    return repeat(seconds)


def doubling(first: float, most: float) -> Iterator[float]:
    while True:
        yield first
        first = min(2 * first, most)


class Background:
    """Keeps tasks alive until they end, and logs the ones that fail."""

    def __init__(self) -> None:
        self._tasks: dict[asyncio.Task[Any], bool] = {}
        self._is_finished = False

    def spawn(self, work: Coroutine[Any, Any, T], name: str, *, is_optional: bool = False) -> asyncio.Task[T]:
        """Shutting down does not wait for an optional task."""
        task = asyncio.create_task(work, name=name)
        self._tasks[task] = is_optional
        task.add_done_callback(self._ended)
        if self._is_finished:
            task.cancel()
        return task

    async def finish(self, seconds: float) -> None:
        """Give the tasks, and any that they start, this long to end by themselves."""
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            if not (needed := [task for task, is_optional in self._tasks.items() if not is_optional]):
                break
            await asyncio.wait(needed, timeout=left)
        self._is_finished = True
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=0.2)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        del self._tasks[task]
        if not task.cancelled() and (error := task.exception()):
            bugs.report(error, f"{task.get_name()} failed")
