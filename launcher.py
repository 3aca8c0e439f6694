"""What `./run` and `run.bat` do once they have found Python: install Parlour into .venv if need be, and start it."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
IS_WINDOWS = os.name == "nt"
BIN = VENV / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if IS_WINDOWS else "python")


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(HERE)
        os.environ.pop("PARLOUR_LAUNCHER", None)  # the tests expect messages to name `parlour`
        left_out = ["--ignore=tests/process"] if IS_WINDOWS else []  # they send POSIX signals
        return become("-m", "pytest", "-n", "auto", *left_out, *arguments[1:])
    if arguments[:1] == ["lint"]:
        install("test,lint")
        checks = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",))
        commands = [*([str(PYTHON), "-m", *check] for check in checks), [str(BIN / "lint-imports")]]
        return int(any(subprocess.call(command, cwd=HERE) for command in commands))
    install("demo")
    return become("-P", "-m", "bot", *arguments)


def install(extras: str) -> None:
    if Path(sys.prefix).resolve() != VENV.resolve():  # the launchers use .venv's own Python whenever it works
        make_venv()
    stamp = VENV / f"installed-{extras}"
    wanted = os.fsencode(HERE) + (HERE / "pyproject.toml").read_bytes() + (HERE / "constraints.txt").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Parlour into .venv, which may take a few minutes ...", file=sys.stderr)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{extras}]"], cwd=HERE, stdout=sys.stderr):
        sys.exit("run: Parlour could not be installed. Check the network and the disk, then try again.")
    stamp.write_bytes(wanted)


def make_venv() -> None:
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        shutil.rmtree(VENV, ignore_errors=True)
        print("run: Python cannot make .venv. On Debian, Ubuntu or a Pi, install python3-venv.", file=sys.stderr)
        sys.exit(2)


def become(*arguments: str) -> int:
    """Hands over to .venv's Python, so that signals reach it. Windows has no `exec`, so there this waits for it."""
    if not IS_WINDOWS:
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # the console gives Ctrl-C to both
    return subprocess.call([PYTHON, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
