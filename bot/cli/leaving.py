"""Ending a command promptly."""

import multiprocessing


def abandon_workers() -> None:
    """Or the exit would wait for work that nobody needs."""
    for worker in multiprocessing.active_children():
        worker.kill()
