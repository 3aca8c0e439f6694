"""Worker processes for heavy thinking, and the jobs they run. They import little, so they start quickly."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from random import Random

from bot.runtime import plugins
from rules import coach
from rules.registry import EDITIONS
from rules.state import View

Edition = tuple[str, int]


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
