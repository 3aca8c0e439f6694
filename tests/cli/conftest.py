import os
from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def parlour(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder and with no settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("PARLOUR_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("bot.runtime.workers.cores", lambda: 1)
    return lambda *arguments: Ran(main(arguments), *capsys.readouterr())
