"""`parlour verify`: reads records as editors save them, a piece at a time, and checks each."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.cli.usage import UsageError
from rules import verify as rules
from rules.verify import RecordError

PIECE_CHARACTERS = 1 << 18
MOST_RECORD_CHARACTERS = 4 << 20
MOST_NESTING = 20
_TOO_LONG = f"is over the size limit of {MOST_RECORD_CHARACTERS >> 20} MiB"
_TOO_DEEP = f"is nested past the limit of {MOST_NESTING} levels"
_FILLER = re.compile(r"[\s\x1a]+")  # old editors close a file with Ctrl-Z
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)  # around a record copied from a chat message
_BROKEN_OFF = re.compile(r"[^\]}]{0,10}")


def verify(file: Path, commitment: str | None) -> int:
    expected = commitment.strip().strip("`").lower() if commitment is not None else None
    if expected is not None and not re.fullmatch("[0-9a-f]{64}", expected):
        raise UsageError("--commitment takes the 64 hexadecimal digits that the lobby showed.")
    checked = 0
    try:
        for line, record in _records(_pieces(file)):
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


def _pieces(file: Path) -> Iterator[str]:
    try:
        with file.open("rb") as opened, io.TextIOWrapper(opened, json.detect_encoding(opened.peek(4))) as text:
            while piece := text.read(PIECE_CHARACTERS) + text.readline(PIECE_CHARACTERS):
                yield _FENCE.sub("", piece.replace("\ufeff", ""))  # files joined together have a mark at each seam
    except OSError as error:
        raise UsageError(f"{file} cannot be read ({error.strerror}). Name a record's file.") from None
    except UnicodeError:
        raise RecordError("the file is damaged, or not UTF-8 or UTF-16 text") from None


def _records(pieces: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Each record, alone or in a list, with the line that its JSON value starts on, however it is indented."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    text, start, line = "", 0, 1
    while True:
        # Enough is in hand for the longest record, and little more.
        while len(text) - start <= MOST_RECORD_CHARACTERS and (piece := next(pieces, None)) is not None:
            text, start = text[start:] + piece, 0
        if start == len(text):
            return
        if filler := _FILLER.match(text, start):
            end = filler.end()
        else:
            value, end = _value_at(decoder, text, start, line)
            yield from ((line, record) for record in (value if isinstance(value, list) else [value]))
        line += text.count("\n", start, end)
        start = end


def _value_at(decoder: json.JSONDecoder, text: str, start: int, line: int) -> tuple[Any, int]:
    try:
        value, end = decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        ran_out = error.msg.startswith("Unterminated") or _BROKEN_OFF.fullmatch(text, error.pos)
        if ran_out and len(text) - start > MOST_RECORD_CHARACTERS:
            raise RecordError(f"the record at line {line} {_TOO_LONG}") from None
        cause = "it is cut short" if ran_out else error.msg.lower().removesuffix(" at")
        lines = text[start : error.pos].split("\n")
        where = f"line {line + len(lines) - 1}, column {len(lines[-1]) + 1}"
        raise RecordError(f"the file is damaged, or not JSON: {cause} at {where}") from None
    except RecursionError:
        raise RecordError(f"the record at line {line} {_TOO_DEEP}") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError(f"the record at line {line} has a number that is too long") from None
    if end - start > MOST_RECORD_CHARACTERS:
        raise RecordError(f"the record at line {line} {_TOO_LONG}")
    if _is_too_deep(value):
        raise RecordError(f"the record at line {line} {_TOO_DEEP}")
    return value, end


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers differ over which of two values wins, so one file could show two games.
    if len(unique := dict(pairs)) < len(pairs):
        raise RecordError("an object in the file has the same key twice")
    return unique


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING):
        holders = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        if not (level := [child for holder in holders for child in holder]):
            return False
    return any(isinstance(item, dict | list) for item in level)
