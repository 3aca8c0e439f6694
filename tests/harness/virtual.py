"""An event loop whose time is SimCord's, and jumps to the next timer instead of waiting for it."""

import asyncio
import selectors
from unittest.mock import patch


class _Jumping(selectors.SelectSelector):
    def __init__(self, clock):
        super().__init__()
        self._clock = clock

    def select(self, timeout=None):
        assert timeout is not None, "everything waits, and no timer is left"
        self._clock.advance(timeout)
        return []


def run(work, clock):
    """No thread or socket can wake this loop, so the same work always takes the same course."""

    def elapsed():
        return clock.elapsed

    with (
        patch.multiple("time", monotonic=elapsed, perf_counter=elapsed, process_time=lambda: 0.0),
        asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(_Jumping(clock))) as runner,
    ):
        return runner.run(work)
