"""`parlour simulate`."""

import json
import multiprocessing
import re
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import pytest

from bot.cli import simulate
from rules.registry import GAMES
from tests.process import harness
from tests.process.terminal import on_terminal

SMALL = ("simulate", "ranter", "--seats", "easy,random,easy", "--games", "40")


def records(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def test_one_seed_gives_one_result_on_any_number_of_cores(parlour, monkeypatch):
    alone = parlour(*SMALL, "--seed", "5", "--records", "alone")
    parlour(*SMALL, "--seed", "6", "--records", "other")
    monkeypatch.setattr("bot.runtime.workers.cores", lambda: 2)
    assert parlour(*SMALL, "--seed", "5", "--records", "shared") == alone
    assert records("shared") == records("alone")
    assert len({record["shuffle"]["seed"] for record in records("alone") + records("other")}) == 80


def test_a_seed_that_was_not_given_is_printed(parlour):
    first = parlour(*SMALL)
    assert parlour(*SMALL, "--seed", re.search(r"seed (\d+)", first.out)[1]) == first


def test_the_shares_are_those_of_the_records(parlour):
    status, out, err = parlour(*SMALL, "--seed", "5", "--records", "out", "--option", "Kings=true")
    assert status == 0  # no progress bar, since this is no terminal
    assert err == ""
    assert all(record["options"]["kings"] for record in records("out"))
    for seat, (share, margin) in zip(range(3), re.findall(r"([\d.]+)% ± ([\d.]+)%", out), strict=True):
        wins = sum(record["winners"] == [seat] for record in records("out"))
        adjusted = (wins + 2) / 44
        assert float(share) == wins * 2.5
        assert float(margin) == pytest.approx(196 * (adjusted * (1 - adjusted) / 44) ** 0.5, abs=0.05)


@pytest.mark.parametrize("game", GAMES)
def test_its_records_verify(parlour, game):
    seats = ",".join(islice(cycle(("easy", "random")), GAMES[game].lone_seats))
    parlour("simulate", game, "--seats", seats, "--games", "3", "--seed", "1", "--records", "out")
    assert parlour("verify", "out").out.endswith("3 of 3 verified.\n")


@pytest.mark.parametrize(("seats", "size"), [(range(2, 3), 2), (range(2, 9), 4), (range(5, 9), 5)])
def test_the_default_seats_fit_the_game(parlour, monkeypatch, seats, size):
    monkeypatch.setitem(GAMES, "ranter", replace(GAMES["ranter"], seats=seats))
    out = parlour("simulate", "ranter", "--games", "1", "--option", "lives=1").out
    assert re.findall(r"hard|easy", out) == ["hard", *["easy"] * (size - 1)]


@pytest.mark.parametrize(("size", "shares"), [(3, ["50.0", "0.0", "50.0"]), (4, ["100.0", "0.0", "100.0", "0.0"])])
def test_seats_are_partners_only_at_the_sizes_that_have_them(parlour, monkeypatch, size, shares):
    monkeypatch.setitem(GAMES, "ranter", replace(GAMES["ranter"], sides=2, partners_at=(4,)))
    monkeypatch.setattr(simulate, "play_game", lambda *_: {"winners": [0, 2]})
    out = parlour("simulate", "ranter", "--games", "1", "--seats", ",".join(["easy"] * size)).out
    assert re.findall(r"([\d.]+)% ±", out) == shares
    assert ("partners" in out) == (size == 4)


def test_a_long_run_asks_for_little_at_a_time_and_says_so_when_a_worker_dies(parlour, monkeypatch):
    pool, asked = simulate.workers.pool(2), []
    submit, others = pool.submit, set(multiprocessing.active_children())

    def counting(play, batch):
        asked.append(batch)
        if len(asked) == 12:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
        return submit(play, batch)

    monkeypatch.setattr(pool, "submit", counting)
    monkeypatch.setattr("bot.runtime.workers.pool", lambda *_, **__: pool)
    monkeypatch.setattr("bot.runtime.workers.cores", lambda: 2)
    said = "parlour: A worker process died, perhaps for want of memory. Run it again.\n"
    assert parlour(*SMALL[:-1], "10000000") == (1, "", said)
    assert len(asked) < 100


async def test_a_terminal_gets_a_progress_bar(tmp_path):
    async with on_terminal(tmp_path, *SMALL, "--seed", "5") as terminal:
        assert await terminal.status() == 0
        assert re.search(r"Playing.*━.*100%.*40 games, seed 5", terminal.screen, re.DOTALL)


async def test_a_console_that_has_only_ascii(tmp_path):
    ran = await harness.parlour(tmp_path, *SMALL[:-1], "1", PYTHONIOENCODING="ascii")
    assert ran.returncode == 0
    assert ran.stderr == ""
    assert "100.0% ? " in ran.stdout
