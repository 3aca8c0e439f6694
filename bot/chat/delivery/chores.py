"""A board's work in the background: one chore of each name at a time, tried until it is done."""

from collections.abc import Awaitable, Callable

from bot.runtime import bugs
from bot.runtime.clock import Background, Clock, doubling
from bot.store.database import StorageError


class Chores:
    def __init__(self, owner: int, clock: Clock, background: Background, on_done: Callable[[], None]) -> None:
        self._owner, self._clock, self._background, self._on_done = owner, clock, background, on_done
        self.under_way: set[str] = set()

    def start(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        def note(error: Exception, pause: float) -> bool:
            if not isinstance(error, StorageError):
                bugs.report(error, f"{self._owner}: its {name} failed, and is tried again in {pause:g} s")
            return True

        async def see_through() -> None:
            await self._clock.retry(work, Exception, doubling(2, 60), note)
            self.under_way.remove(name)
            self._on_done()

        if name not in self.under_way:
            self.under_way.add(name)
            self._background.spawn(see_through(), f"{self._owner}: {name}")
