"""The command as this person types it, for messages that tell them what to run."""

import os
import shutil
import sys
from pathlib import Path


def _command() -> str:
    if launcher := os.environ.get("PARLOUR_LAUNCHER"):  # set by ./run, run.bat and the Dockerfile
        return launcher
    script = sys.argv[0]
    return script if Path(script).stem == "parlour" and not shutil.which("parlour") else "parlour"


COMMAND = _command()
