"""Wrong usage and settings: exit 2, with the cause and the cure in a line or two."""

from importlib import metadata

import pytest

from tests.process import harness


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dance", "invalid choice: 'dance'"),
        ("run --fast", "unrecognized arguments: --fast"),
        ("verify", "See `parlour verify --help`"),
        ("verify missing.json", "missing.json cannot be read (No such file or directory)"),
        ("verify .", ". cannot be read (Is a directory)"),
        ("verify missing.json --commitment abc", "64 hexadecimal digits"),
        ("demo --port 70000", "--port takes a number from 1 to 65535, not 70000"),
        ("backup copy.db", "There is no database at parlour.db"),
        ("restore copy.db", "There is no file at copy.db"),
        ("restore parlour.db", "is part of the database itself"),
        ("simulate poker", "invalid choice: 'poker'"),
        ("simulate ranter --games 0", "--games takes a number from 1 to 10,000,000, not 0"),
        ("simulate ranter --games many", "invalid int value: 'many'"),
        ("simulate ranter --seats easy,clever", "'clever', but a seat is one of easy, normal, hard, random"),
        ("simulate ranter --seats easy", "takes 2 to 20 seats, and --seats names 1"),
        ("simulate twenty-nine --seats easy,easy", "takes exactly 4 seats"),
        ("simulate ranter --option lives", "--option takes NAME=VALUE, not 'lives'"),
        ("simulate ranter --option lives=0", "lives"),
        ("simulate ranter --option kings=maybe", "true or false"),
        ("simulate ranter --option jokers=true", "jokers"),
        ("simulate ranter --records nowhere/out.jsonl", "nowhere/out.jsonl cannot be written"),
    ],
)
def test_wrong_usage(parlour, line, words):
    status, out, err = parlour(*line.split())
    assert status == 2
    assert out == ""
    assert err.startswith("parlour: ")
    assert words in err
    assert err.count("\n") <= 2


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("DISCORD_TOKN=abc", "DISCORD_TOKEN is not set. Run `parlour` in a terminal"),
        ("PARLOUR_PACE=fast", "PARLOUR_PACE takes seconds from 0 to 3600, such as 1.5, not 'fast'."),
    ],
)
async def test_wrong_settings(tmp_path, written, words):
    (tmp_path / ".env").write_text(written)
    ran = await harness.parlour(tmp_path, "run")
    assert ran.returncode == 2
    assert ran.stdout == ""
    assert ran.stderr.count("\n") == 1
    assert words in ran.stderr


def test_no_token_and_no_demo_to_fall_back_on(parlour, monkeypatch):
    monkeypatch.setattr("bot.cli.hosting.find_spec", lambda name: None)
    monkeypatch.setattr("sys.stdin", None)
    status, out, err = parlour()
    assert status == 2
    assert "demo" not in out
    assert err.startswith("parlour: DISCORD_TOKEN is not set.")


def test_doctor_without_a_token_or_a_folder(parlour, monkeypatch):
    monkeypatch.setenv("PARLOUR_DB", "nowhere/parlour.db")
    status, out, _ = parlour("doctor")
    assert status == 2
    assert "wrong nowhere/parlour.db cannot be written." in out
    assert "wrong DISCORD_TOKEN is not set." in out


def test_the_version(parlour):
    assert parlour("--version") == (0, f"Parlour {metadata.version('parlour-bot')}\n", "")


@pytest.mark.parametrize("line", ["run", "verify", "doctor"])
async def test_messages_name_the_command_as_it_was_typed(tmp_path, line):
    (tmp_path / "parlour.db").touch()
    ran = await harness.parlour(tmp_path, line, PARLOUR_LAUNCHER="./run")
    assert "`./run" in ran.stdout + ran.stderr
    assert "`parlour" not in ran.stdout + ran.stderr
