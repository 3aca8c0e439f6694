"""`parlour verify`: reads records as editors save them, within limits, and checks each."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot import textfiles
from bot.cli.usage import UsageError
from rules import verify as rules
from rules.verify import RecordError

MOST_FILE_BYTES = 64 << 20
MOST_RECORD_CHARACTERS = 4 << 20
MOST_NESTING = 20
_NOT_SPACE = re.compile(r"\S")
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)  # around a record copied from a chat message
_BROKEN_OFF = re.compile(r"[^\]}]{0,10}")


def verify(file: Path, commitment: str | None) -> int:
    expected = commitment.strip().strip("`").lower() if commitment is not None else None
    if expected is not None and not re.fullmatch("[0-9a-f]{64}", expected):
        raise UsageError("--commitment takes the 64 hexadecimal digits that the lobby showed.")
    checked = 0
    try:
        for line, record in _records(_FENCE.sub("", _read(file))):
            try:
                found = rules.verify(record)
                if expected not in (None, found):
                    raise RecordError(f"its commitment is {found}, not the one given, {expected}")
            except RecordError as error:
                raise RecordError(f"the record at line {line}: {error}") from None
            print(f"commitment {found}: {record['game']}, {len(record['deals'])} deals, valid")
            checked += 1
        if not checked:
            raise RecordError("the file is empty")
    except RecordError as error:
        print(f"{file} does not verify: {error}.", file=sys.stderr)
        return 1
    print(f"{checked} of {checked} verified" + (", with the commitment given." if expected else "."))
    return 0


def _read(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{file} cannot be read ({error.strerror}). Name a record's file.") from None
    if len(data) > MOST_FILE_BYTES:
        raise RecordError(f"the file is over the size limit of {MOST_FILE_BYTES >> 20} MiB")
    try:
        return textfiles.decode(data)
    except UnicodeDecodeError as error:
        raise RecordError(f"the file is damaged, or not UTF-8 or UTF-16 text, at byte {error.start}") from None


def _records(text: str) -> Iterator[tuple[int, Any]]:
    """Each record, alone or in a list, with the line that its JSON value starts on, however it is indented."""
    position, line = 0, 1
    while found := _NOT_SPACE.search(text, position):
        start = found.start()
        line += text.count("\n", position, start)
        value, length = _first_value(text[start : start + MOST_RECORD_CHARACTERS], line)
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))
        position = start + length
        line += text.count("\n", start, position)


def _first_value(text: str, line: int) -> tuple[Any, int]:
    too_deep = RecordError(f"the record at line {line} is nested past the limit of {MOST_NESTING} levels")
    try:
        value, length = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(text)
    except json.JSONDecodeError as error:
        ran_out = error.msg.startswith("Unterminated") or _BROKEN_OFF.fullmatch(text, error.pos)
        if ran_out and len(text) == MOST_RECORD_CHARACTERS:
            limit = f"{MOST_RECORD_CHARACTERS >> 20} MiB"
            raise RecordError(f"the record at line {line} is over the size limit of {limit}") from None
        cause = "it is cut short" if ran_out else error.msg.lower().removesuffix(" at")
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        raise RecordError(f"the file is damaged, or not JSON: {cause} at {where}") from None
    except RecursionError:
        raise too_deep from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError(f"the record at line {line} has a number that is too long") from None
    if _is_too_deep(value):
        raise too_deep
    return value, length


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers differ over which of two values wins, so one file could show two games.
    if len(unique := dict(pairs)) < len(pairs):
        raise RecordError("an object in the file has the same key twice")
    return unique


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING):
        holders = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [child for holder in holders for child in holder]
    return any(isinstance(item, dict | list) for item in level)
