import pytest


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_an_old_sqlite_is_named_before_anything_is_written(parlour, monkeypatch, tmp_path, command):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    if command == "run":
        monkeypatch.setenv("DISCORD_TOKEN", "abc")
        monkeypatch.setattr("bot.chat.connect._serve", pytest.fail)
        monkeypatch.setattr("bot.runtime.logs.configure", lambda settings: None)
    status, out, err = parlour(command)
    assert status == 2
    assert "has SQLite 3.34.1, and Parlour needs 3.35 or later" in out + err
    assert not (tmp_path / "parlour.db").exists()
