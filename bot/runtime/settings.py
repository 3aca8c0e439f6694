"""Settings, from the environment or else `.env`."""

import difflib
import errno
import io
import json
import math
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from bot.runtime.invocation import COMMAND

ENV_FILE = Path(".env")
MOST_ENV_BYTES = 1 << 20
LOG_LEVELS = ("debug", "info", "warning", "error", "critical")
NO_TOKEN = f"DISCORD_TOKEN is not set. Run `{COMMAND}` in a terminal to be walked through it, or put it in .env."
# What pasting leaves, the mark at the seam of two files joined together, and the Ctrl-Z that ends an old editor's.
_UNSEEN = str.maketrans("\N{NO-BREAK SPACE}", " ", "\N{ZERO WIDTH SPACE}\ufeff\x1a")
_QUOTES = "\"'“”„‘’"
_UNDECODED = re.compile("[\udc80-\udcff]")


class SettingsError(Exception):
    """Its text names the setting and the cure, and never quotes a token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("parlour.db")
    pace: float = 1.5
    shards: int | None = None
    log_level: str = "info"
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    contact: str = ""
    first_dms: int = 25
    api_url: str = ""
    gateway_url: str = ""


def clean_token(text: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", _unquoted(text)).strip()
    if not re.fullmatch(r"[\w.\-]+", token, re.ASCII):
        raise ValueError
    return token


def _number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not (math.isfinite(number := kind(text)) and least <= number <= most):
            raise ValueError
        return number

    return read


def _log_level(text: str) -> str:
    return LOG_LEVELS[LOG_LEVELS.index("warning" if text.lower() == "warn" else text.lower())]


def _port(text: str) -> float | None:
    return None if text.lower() in ("off", "0") else _number(int, 1, 65535)(text)


def _file(text: str) -> Path:
    if not text.isprintable():  # in double quotes, the \t of a Windows path reads as a tab
        raise ValueError
    os.fsencode(text)  # fails in a locale that cannot spell it
    return Path(text).expanduser()


def _url(schemes: tuple[str, str], ending: str = "") -> Callable[[str], str]:
    def read(text: str) -> str:
        parts = urlsplit(text)
        if (
            parts.scheme not in schemes
            or not parts.hostname
            or parts.port == 0
            or not text.rstrip("/").endswith(ending)
        ):
            raise ValueError
        return text.rstrip("/") if ending else text

    return read


# For each variable: its field, how to read it, and what it takes.
_VARIABLES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "DISCORD_TOKEN": ("token", clean_token, "the token from the application's Bot page, whole and with no spaces"),
    "PARLOUR_DB": (
        "database",
        _file,
        "a file's path that this locale can spell; put one with backslashes in single quotes",
    ),
    "PARLOUR_PACE": ("pace", _number(float, 0, 3600), "seconds from 0 to 3600, such as 1.5"),
    "PARLOUR_SHARDS": (
        "shards",
        _number(int, 1, 1000),
        "a whole number from 1 to 1000, or nothing for Discord's advice",
    ),
    "PARLOUR_LOG_LEVEL": ("log_level", _log_level, f"one of {', '.join(LOG_LEVELS)}"),
    "PARLOUR_METRICS_PORT": ("metrics_port", _port, "a port from 1 to 65535, or off"),
    "PARLOUR_METRICS_HOST": ("metrics_host", str, "an address"),
    "PARLOUR_CONTACT": ("contact", lambda text: text[:200], "text"),
    "PARLOUR_FIRST_DMS": ("first_dms", _number(int, 0, 100_000), "people a minute, such as 25, or 0 for no limit"),
    "DISCORD_API_URL": ("api_url", _url(("http", "https"), "/api/v10"), "an http(s) address that ends in /api/v10"),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url(("ws", "wss")), "a ws:// or wss:// address"),
}


def load(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    written, values = read_file(file), {}
    for name, (attribute, read, takes) in _VARIABLES.items():
        if text := _unquoted(environment.get(name, "")) or _unquoted(written.get(name, "")):
            try:
                values[attribute] = read(text)
            except (ValueError, OverflowError, RuntimeError):
                given = "" if name.startswith("DISCORD_") else f", not {text[:40]!r}"
                raise SettingsError(f"{name} takes {takes}{given}.") from None
    return Settings(**values)


def read_file(file: Path) -> dict[str, str]:
    """Of two lines for one setting the later wins, unless it is empty."""
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(_text_of(file), newline=None)):
        line, key, value = binding.original.string, (binding.key or "").upper(), binding.value or ""
        number = binding.original.line + line[: len(line) - len(line.lstrip())].count("\n")
        # To dotenv, " #help" is a comment. People write a comment with a space after the sign, and a channel without.
        written = re.sub(r"\s+#+(\s.*)?$", "", line.partition("=")[2].rstrip()).strip()
        is_cut = not written.startswith(("'", '"')) and written != value
        if is_cut and key == "PARLOUR_CONTACT":
            value = written
        if is_cut and key == "PARLOUR_DB":
            raise SettingsError(
                f"Line {number} of {file} has a # that may be part of the path or start a comment. "
                "Put the path in single quotes."
            )
        if _UNDECODED.search(key + value if key in _VARIABLES else key):
            raise SettingsError(f"Line {number} of {file} is not UTF-8 text. Save the file again, as UTF-8.")
        if binding.error or (key and binding.value is None):
            name = next((name for name in _VARIABLES if name in line.upper()), "NAME")
            raise SettingsError(
                f"Line {number} of {file} cannot be read. Write it as {name}=value, and close any quotes."
            )
        if key and (_unquoted(value) or key not in values):
            values[key] = value
    return values


def misspellings(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> list[str]:
    unknown = {*read_file(file), *(name for name in environment if name.startswith("PARLOUR_"))} - _VARIABLES.keys()
    return [
        f"{name} is not a setting. Did you mean {close[0]}?"
        for name in sorted(unknown)
        if (close := difflib.get_close_matches(name, _VARIABLES, 1, 0.8))
    ]


def save_token(token: str, file: Path = ENV_FILE) -> None:
    """Keeps the file's other lines, and leaves it readable by its owner alone."""
    kept = [line for line in _text_of(file).splitlines() if not re.match(r"(?i)\s*(export\s+)?DISCORD_TOKEN\s*=", line)]
    partial = file.with_name(f"{file.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        partial.write_text("\n".join((f"DISCORD_TOKEN={token}", *kept, "")), "utf-8", "surrogateescape")
        partial.replace(file)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        cure = "Make room on the disk." if error.errno == errno.ENOSPC else "Run Parlour in a folder of yours."
        raise SettingsError(f"{file} cannot be written ({error.strerror}). {cure}") from None


def _text_of(file: Path) -> str:
    try:
        if file.is_dir():  # a folder called .env is usually a virtual environment
            return ""
        with file.open("rb") as opened:
            data = opened.read(MOST_ENV_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(f"{file} cannot be read ({error.strerror}). Check who owns it.") from None
    if len(data) > MOST_ENV_BYTES:
        raise SettingsError(f"{file} is over 1 MiB, so it cannot be a settings file. Start again from .env.example.")
    try:
        return data.decode(json.detect_encoding(data), "surrogateescape").translate(_UNSEEN)
    except UnicodeDecodeError:
        raise SettingsError(f"{file} is damaged, or not text. Save it again, as UTF-8.") from None


def _unquoted(text: str) -> str:
    # Docker's env files keep their quotes, and word processors curl them.
    text = text.strip()
    return _unquoted(text[1:-1]) if text and text[0] in _QUOTES and text[-1] in _QUOTES else text
