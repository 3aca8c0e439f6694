"""A command on a pseudo-terminal."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager, suppress

import pytest

from tests.process.harness import PARLOUR, environment, eventually


class Terminal:
    def __init__(self, master, process):
        self._master, self.process, self._output = master, process, b""

    @property
    def screen(self):
        with suppress(OSError):  # nothing more yet, or ever
            while chunk := os.read(self._master, 65536):
                self._output += chunk
        return self._output.decode(errors="replace")

    async def shows(self, words, times=1):
        await eventually(lambda: self.screen.count(words) >= times)

    def type(self, keys):
        os.write(self._master, keys.encode())

    async def status(self):
        await eventually(lambda: self.screen is not None and self.process.returncode is not None)
        return self.process.returncode


@asynccontextmanager
async def on_terminal(folder, *arguments, **settings):
    fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))  # Windows has none

    def take_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests that run as a background job would pass on its SIG_IGN

    master, slave = pty.openpty()
    os.set_blocking(master, False)
    process = await asyncio.create_subprocess_exec(
        *PARLOUR, *arguments, cwd=folder, env=environment(TERM="xterm", **settings), stdin=slave, stdout=slave,
        stderr=slave, start_new_session=True, preexec_fn=take_terminal,
    )  # fmt: skip
    os.close(slave)
    try:
        yield Terminal(master, process)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
        os.close(master)
