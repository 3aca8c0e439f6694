"""`./run` and what it shares with run.bat, in a folder whose .venv has a stand-in for pip and for Parlour."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAND_INS = {
    "pip": "import os, sys; print('pip', sys.argv[-1]); sys.exit(os.path.exists('offline'))",
    "bot": "import os, sys; print(os.environ['PARLOUR_LAUNCHER'], sys.argv[1:]); sys.exit(7)",
}


@pytest.fixture
def folder(tmp_path):
    if os.name == "nt":
        pytest.skip("./run needs bash")
    folder = tmp_path / "my cards"
    venv.create(folder / ".venv", symlinks=True)
    for name in ("run", "launcher.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    for name, code in STAND_INS.items():
        (next(folder.glob(".venv/lib/*/site-packages")) / f"{name}.py").write_text(code)
    return folder


def run(folder, *command):
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


def test_it_installs_once_and_again_after_an_update(folder):
    first, second = run(folder, "./run", "verify", "a b"), run(folder, "bash", "run")
    assert first.returncode == 7
    assert first.stdout == "./run ['verify', 'a b']\n"
    assert "pip .[demo]" in first.stderr
    assert second.stdout == "bash run []\n"
    assert second.stderr == ""
    (folder / "constraints.txt").write_text("newer")
    assert "pip .[demo]" in run(folder, "./run").stderr


def test_a_failed_installation_says_so_and_is_tried_again(folder):
    (folder / "offline").touch()
    failed = run(folder, "./run")
    assert failed.returncode == 1
    assert "could not be installed" in failed.stderr
    (folder / "offline").unlink()
    assert "pip .[demo]" in run(folder, "./run").stderr


def test_the_windows_launcher_has_the_line_endings_that_its_labels_need():
    assert all(line.endswith(b"\r\n") for line in (ROOT / "run.bat").read_bytes().splitlines(keepends=True))
