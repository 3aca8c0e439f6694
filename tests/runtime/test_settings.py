"""Settings, from a .env as people save it."""

import re
from pathlib import Path

import pytest

from bot.runtime import settings
from bot.runtime.settings import Settings, SettingsError

ROOT = Path(__file__).parents[2]
PLAIN = "DISCORD_TOKEN=abc.D-1_e\nPARLOUR_PACE=0.5\nPARLOUR_CONTACT=Zoë\n"
SAVED = {
    "plain": PLAIN.encode(),
    "BOM": PLAIN.encode("utf-8-sig"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "UTF-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "UTF-32": PLAIN.encode("utf-32"),
    "CR": PLAIN.replace("\n", "\r").encode(),
    "Ctrl-Z": f"{PLAIN}\x1a".encode(),
    "joined": b"".join(line.encode("utf-8-sig") for line in PLAIN.splitlines(keepends=True)),
    "Windows-1252 comments": "# Zoë’s\n".encode("cp1252") + PLAIN.encode().replace(b"0.5", b"0.5 # \xbd"),
    "the example added below": f"{PLAIN}DISCORD_TOKEN=\nPARLOUR_PACE=''\n".encode(),
    "quotes": "DISCORD_TOKEN=\"abc.D-1_e\"\nPARLOUR_PACE='0.5'\nPARLOUR_CONTACT=“Zoë”".encode(),
    "export": PLAIN.replace("DISCORD", "export DISCORD").encode(),
    "spaces": PLAIN.replace("=", " =\N{NO-BREAK SPACE}").replace("\n", " \t\n\n  ").encode(),
    "Bot prefix": PLAIN.replace("=abc", "=Bot abc").encode(),
    "comments": ("# Mine\n" + PLAIN.replace("\n", "  # note\n")).encode(),
    "lower case": PLAIN.replace("DISCORD_TOKEN", "discord_token").encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("form", SAVED)
def test_a_file_is_read_however_it_was_saved(file, form):
    file.write_bytes(SAVED[form])
    assert settings.load({}, file) == Settings(token="abc.D-1_e", pace=0.5, contact="Zoë")


@pytest.mark.parametrize("line", ["PARLOUR_CONTACT=Zoë", "DISCORD_TOKEN=“secret”", "DISCORD_TOKEN\xa0=secret"])
def test_a_value_that_only_a_guess_could_read_is_named_by_its_line(file, line):
    file.write_bytes(f"# café\r\n\r\n{line}\r\n".encode("cp1252"))
    with pytest.raises(SettingsError) as error:
        settings.load({}, file)
    assert str(error.value) == f"Line 3 of {file} is not UTF-8 text. Save the file again, as UTF-8."


def test_a_file_cut_inside_a_character(file):
    file.write_bytes(PLAIN.encode("utf-16")[:-1])
    with pytest.raises(SettingsError, match="is damaged, or not text"):
        settings.load({}, file)


def test_saving_a_token_keeps_a_comment_in_another_encoding(file):
    file.write_bytes(b"# caf\xe9")
    settings.save_token("new", file)
    assert file.read_bytes().splitlines() == [b"DISCORD_TOKEN=new", b"# caf\xe9"]


def test_the_environment_wins_unless_it_is_empty(file):
    file.write_text("DISCORD_TOKEN=written\nPARLOUR_SHARDS=2\n")
    assert settings.load({"DISCORD_TOKEN": "", "PARLOUR_SHARDS": '"3"'}, file) == Settings(token="written", shards=3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "secret with spaces"),
        ("PARLOUR_DB", "C:\tables"),
        ("PARLOUR_PACE", "1,5"),
        ("PARLOUR_PACE", "nan"),
        ("PARLOUR_PACE", "-1"),
        ("PARLOUR_FIRST_DMS", "-1"),
        ("PARLOUR_SHARDS", "0"),
        ("PARLOUR_SHARDS", "9" * 400),
        ("PARLOUR_LOG_LEVEL", "loud"),
        ("PARLOUR_METRICS_PORT", "65536"),
        ("DISCORD_API_URL", "http://me:secret@127.0.0.1/api"),
        ("DISCORD_API_URL", "http://127.0.0.1:port/api/v10"),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1/secret"),
    ],
)
def test_a_bad_value_names_the_setting_and_no_secret(file, name, value):
    with pytest.raises(SettingsError, match=f"^{name} takes ") as error:
        settings.load({name: value}, file)
    assert "secret" not in str(error.value)


@pytest.mark.parametrize(
    ("line", "name"),
    [('DISCORD_TOKEN="secret', "DISCORD_TOKEN"), ("DISCORD_TOKEN: secret", "DISCORD_TOKEN"), ("secret", "NAME")],
)
def test_an_unreadable_line_is_named_but_not_quoted(file, line, name):
    file.write_text(f"PARLOUR_PACE=1\n\n{line}\n")
    with pytest.raises(SettingsError) as error:
        settings.load({}, file)
    assert str(error.value) == f"Line 3 of {file} cannot be read. Write it as {name}=value, and close any quotes."


def test_a_folder_called_env_is_passed_over_and_gets_no_token(file):
    file.mkdir()
    assert settings.load({}, file) == Settings()
    with pytest.raises(SettingsError, match="cannot be written"):
        settings.save_token("secret", file)
    assert list(file.parent.iterdir()) == [file]


def test_saving_a_token_keeps_the_other_lines(file):
    file.write_bytes("# Mine\r\nexport DISCORD_TOKEN = old\r\nPARLOUR_CONTACT=Zoë".encode("utf-16"))
    settings.save_token("new", file)
    assert file.read_text("utf-8") == "DISCORD_TOKEN=new\n# Mine\nPARLOUR_CONTACT=Zoë\n"
    assert file.stat().st_mode & 0o777 == 0o600


def test_the_token_stays_out_of_a_printed_settings_object():
    assert "secret" not in repr(Settings(token="secret"))


def test_the_example_gives_every_setting_at_its_default(file):
    file.write_text(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", (ROOT / ".env.example").read_text()))
    assert settings.read_file(file).keys() == settings._VARIABLES.keys()
    assert settings.load({}, file) == Settings()


def test_the_manual_gives_every_setting():
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)`", (ROOT / "docs/hosting.md").read_text())) == settings._VARIABLES.keys()


@pytest.mark.parametrize(
    ("written", "contact"),
    [
        ("Ask in #help", "Ask in #help"),
        ("Ask in #help or #mods  # a note", "Ask in #help or #mods"),
        (" #help", "#help"),
        ("   # a note", ""),
        ('"Ask in # help" #note', "Ask in # help"),
        ("“Ask in #help”", "Ask in #help"),
        ('Ask "Zoë"', 'Ask "Zoë"'),
        ("https://example.org/#help", "https://example.org/#help"),
    ],
)
def test_a_contact_keeps_its_channels_and_its_own_quotes(file, written, contact):
    file.write_text(f"PARLOUR_CONTACT={written}\nPARLOUR_PACE=1 #quick\n", "utf-8")
    assert settings.load({}, file) == Settings(contact=contact, pace=1)


def test_a_path_that_may_end_in_a_comment_is_not_guessed_at(file):
    file.write_text("PARLOUR_DB=club #2/parlour.db\n")
    with pytest.raises(SettingsError, match=r"^Line 1 .* Put the path in single quotes"):
        settings.load({}, file)
    file.write_text("PARLOUR_DB='club #2/parlour.db' #mine\n")
    assert settings.load({}, file).database == Path("club #2/parlour.db")
