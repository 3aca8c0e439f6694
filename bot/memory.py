"""Memory settings for a process that runs for months, and holds thousands of small, long-lived objects."""

import ctypes
import gc
import platform
import threading
import time

TRIM_SECONDS = 5
_M_ARENA_MAX = -8


def tune() -> None:
    """Call it after the imports, and before any thread starts."""
    # Left alone, the collector takes a third of the CPU of a busy restart, and finds next to nothing.
    gc.freeze()
    gc.set_threshold(5000, 10, 100)
    if platform.libc_ver()[0] == "glibc":
        # It would keep a heap for each thread, and never shrink one after a picture or a burst of requests.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        threading.Thread(target=_keep_trimming, args=(libc,), daemon=True).start()


def _keep_trimming(libc: ctypes.CDLL) -> None:
    while True:
        time.sleep(TRIM_SECONDS)
        libc.malloc_trim(0)
