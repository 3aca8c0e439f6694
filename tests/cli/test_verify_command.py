"""`parlour verify` on files as editors save them, and as accidents leave them."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from bot.cli import verify

LINES = (Path(__file__).parents[1] / "saved" / "records.jsonl").read_text().splitlines()
LINE, RECORD = LINES[0], json.loads(LINES[0])
INDENTED = json.dumps(RECORD, indent=4)
COMMITMENT = "10afe1b14b3bb83102110712a1c1c3866482049330191d5c796056fdd3005953"


@pytest.fixture
def check(parlour):
    def run(content, *arguments):
        Path("record.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        return parlour("verify", "record.json", *arguments)

    return run


SAVED = {
    "plain": LINE,
    "BOM": LINE.encode("utf-8-sig"),
    "CRLF": INDENTED.replace("\n", "\r\n"),
    "UTF-16": INDENTED.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": LINE.encode("utf-16-be"),
    "UTF-32": LINE.encode("utf-32"),
    "sorted keys": json.dumps(RECORD, indent="\t", sort_keys=True),
    "Ctrl-Z": f"\n{LINE}\r\n\x1a",
    "code fence": f"```json\n{INDENTED}\n```\n",
    "list": f"[{LINE}]",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_record_verifies_however_it_was_saved(check, form):
    said = f"commitment {COMMITMENT}: ranter, {len(RECORD['deals'])} deals, valid\n1 of 1 verified.\n"
    assert check(SAVED[form]) == (0, said, "")


def test_a_file_of_records(check):
    assert check("\r\n\r\n".join(LINES)).out.endswith(f"\n{len(LINES)} of {len(LINES)} verified.\n")


DAMAGED = {
    "empty": (" \n", "the file is empty"),
    "cut short": (LINE[:-1], "it is cut short at line 1"),
    "cut in a word": (LINE[: LINE.index("true") + 2], "it is cut short at line 1"),
    "trailing comma": (f"{LINE[:-1]},}}", "not JSON: (expecting property name|illegal trailing comma)"),
    "picture": (b"\x89PNG\r\n", "not UTF-8 or UTF-16 text"),
    "prose": ("Dear operator, I was robbed.", "not JSON: expecting value at line 1, column 1"),
    "number": ("7", "should be a JSON object"),
    "newer": (json.dumps(RECORD | {"format": 2}), "in format 2, and this Parlour reads format 1"),
    "nested": ("[" * 21 + "]" * 21, "nested past the limit of 20 levels"),
    "bottomless": ("[" * 500_000, "nested past the limit of 20 levels"),
    "long number": ("9" * 5000, "a number that is too long"),
    "long record": (json.dumps("x" * (5 << 20)), "over the size limit of 4 MiB"),
    "repeated key": ('{"game": "sixteen", ' + LINE[1:], "the same key twice"),
    "changed card": (f"{LINES[1]}\n\n{LINE.replace('KC', 'KD')}", "the record at line 3: deal 1"),
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_a_damaged_file_gets_one_line_with_the_cause(check, kind):
    content, cause = DAMAGED[kind]
    status, _, err = check(content)
    assert status == 1
    assert re.fullmatch(f"record.json does not verify: .*{cause}.*\n", err)


def test_files_joined_together_keep_a_mark_at_each_seam(check):
    assert check(b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES)).out.endswith(
        f"\n{len(LINES)} of {len(LINES)} verified.\n"
    )


def test_a_long_file_is_read_in_flat_memory_with_its_lines_counted(parlour, monkeypatch):
    monkeypatch.setattr(verify, "MOST_RECORD_CHARACTERS", len(LINE) * 2)
    monkeypatch.setattr(verify, "PIECE_CHARACTERS", 1000)
    Path("long.json").write_text(f"{LINE}\n{' ' * 1_000_000}\n" * 5 + "[][]\n" * 2000 + "  and then some prose")
    tracemalloc.start()
    status, out, err = parlour("verify", "long.json")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 1
    assert out.count("valid") == 5
    assert "expecting value at line 2011" in err
    assert peak < 1_000_000


@pytest.mark.parametrize("typed", [COMMITMENT, f" `{COMMITMENT.upper()}` "])
def test_the_commitment_that_was_shown(check, typed):
    assert check(LINE, "--commitment", typed).out.endswith("1 of 1 verified, with the commitment given.\n")


def test_another_commitment(check):
    status, out, err = check(LINE, "--commitment", "0" * 64)
    assert status == 1
    assert out == ""
    assert f"its commitment is {COMMITMENT}, not the one given" in err
