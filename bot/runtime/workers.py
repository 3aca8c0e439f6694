"""Worker processes for heavy work, and the thinking that they do. They import little, so they start quickly."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from random import Random
from typing import TypeVar

from bot.runtime import plugins
from rules import coach
from rules.registry import EDITIONS
from rules.state import View

T = TypeVar("T")
Edition = tuple[str, int]
log = logging.getLogger(__name__)
JOB_SECONDS = 8.0  # many times what any job takes, so a worker that needs more is stuck


class WorkerError(Exception):
    """It died or hung."""


class Workers:
    """They start with the first job."""

    def __init__(self, size: int, *, is_background: bool) -> None:
        self._size, self._is_background = size, is_background
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[..., T], *arguments: object, tries: int = 2) -> T:
        """A worker that dies or hangs is replaced."""
        for _ in range(tries):
            running = self._pool = self._pool or pool(self._size, is_background=self._is_background)
            try:
                with _ctrl_c_held():
                    answer = asyncio.get_running_loop().run_in_executor(running, job, *arguments)
                async with asyncio.timeout(JOB_SECONDS):
                    return await answer
            except (BrokenExecutor, TimeoutError):
                log.warning("a worker gave no answer, so the workers are started anew")
                if running is self._pool:
                    self.close()
        raise WorkerError

    def close(self) -> None:
        """Jobs under way fail as if their worker had died. The next job starts others."""
        if self._pool:
            for worker in self._pool._processes.values():  # `kill_workers` comes only with Python 3.14
                worker.kill()
            self._pool.shutdown(wait=False)
            self._pool = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pool(size: int, *, is_background: bool = True) -> ProcessPoolExecutor:
    # Spawned, not forked: a fork would inherit the database's lock and every seed.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in, (is_background,))


def choose(edition: Edition, view: View, seed: int, effort: float) -> str:
    return EDITIONS[edition].computers.with_effort(effort).hard(view, Random(seed))


def advise(edition: Edition, view: View, made: str | None) -> coach.Advice:
    # A fixed generator, so that asking twice gets one answer.
    return coach.advise(EDITIONS[edition], view, Random(0), made)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, and so prints no traceback before it has settled in."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(is_background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if is_background and hasattr(os, "nice"):
        os.nice(19)  # answering presses comes first
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    plugins.load()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
