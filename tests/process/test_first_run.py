"""`parlour` with no token, and `parlour doctor`."""

import asyncio
import re
import subprocess

import aiohttp

from bot.store import files
from tests.loopback.wire import TOKEN
from tests.process.harness import PARLOUR, PATIENCE, beside, environment, eventually
from tests.process.terminal import on_terminal
from tests.store.unfit import damaged

PROMPT = "Paste the token here"


def without_token(wire):
    return wire.environment | {"DISCORD_TOKEN": "", "BROWSER": "true"}


def invite(wire):
    return f"authorize?client_id={wire.backend.application_id}&scope=bot+applications.commands&permissions=309237763072"


async def test_a_token_is_taken_unseen_checked_saved_and_used(world):
    saved = world.bot.folder / ".env"
    saved.write_text("DISCORD_TOKEN=\nPARLOUR_PACE=0\n")
    async with on_terminal(world.bot.folder, **without_token(world.wire)) as terminal:
        await terminal.shows(PROMPT)
        terminal.type("a.wrong.token\n")
        await terminal.shows(PROMPT, 2)
        assert "Discord rejects that" in terminal.screen
        assert saved.read_text() == "DISCORD_TOKEN=\nPARLOUR_PACE=0\n"

        terminal.type(f" Bot {TOKEN} \n")
        await terminal.shows(invite(world.wire))
        assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\nPARLOUR_PACE=0\n"
        assert saved.stat().st_mode & 0o777 == 0o600

        await eventually(lambda: world.wire.shards)
        terminal.type("\x03")
        assert await terminal.status() == 0
        assert [words for words in (TOKEN, "a.wrong.token", "Traceback") if words in terminal.screen] == []


async def test_ctrl_c_at_the_prompt_saves_nothing(world):
    async with on_terminal(world.bot.folder, **without_token(world.wire)) as terminal:
        await terminal.shows(PROMPT)
        terminal.type("\x03")
        assert await terminal.status() == 130
        assert "Traceback" not in terminal.screen
    assert list(world.bot.folder.iterdir()) == []


async def test_without_a_terminal_it_explains_and_starts_the_demo(world):
    process = await asyncio.create_subprocess_exec(
        *PARLOUR, cwd=world.bot.folder, env=environment(**without_token(world.wire)),
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
    )  # fmt: skip
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"Press Ctrl-C"), PATIENCE)).decode()
        assert "Put it in .env as DISCORD_TOKEN=" in said
        address = re.search(r"demo is at (http://(127\.0\.0\.1|localhost):\S+)", said)[1]
        async with aiohttp.ClientSession() as session, session.get(address) as page:
            assert page.status == 200
            assert page.content_type == "text/html"
    finally:
        process.terminate()
        status = await process.wait()
    assert status == 0
    assert not world.wire.counts


async def test_doctor_passes_a_sound_installation_without_a_gateway_login(world):
    files.prepare(world.bot.database, files.migrations())
    ran = await beside(world.bot, "doctor")
    assert ran.returncode == 0
    assert ran.stderr == ""
    assert [line.split()[0] for line in ran.stdout.splitlines()] == ["ok"] * 5 + ["note"]  # no privacy policy
    assert f"The database {world.bot.database} is sound." in ran.stdout
    assert invite(world.wire) in ran.stdout
    assert TOKEN not in ran.stdout
    assert world.wire.counts["gateway"] == 0


async def test_doctor_lists_everything_that_is_wrong(world):
    damaged(world.bot.database)
    written = world.bot.folder / ".env"
    written.write_text("PARLOR_PACE=1\n")
    written.chmod(0o644)
    ran = await beside(world.bot, "doctor", DISCORD_TOKEN="a.wrong.token")
    assert ran.returncode == 2
    for finding in (
        "note  PARLOR_PACE is not a setting. Did you mean PARLOUR_PACE?",
        "note  Other users of this machine can read .env.",
        f"wrong {world.bot.database} is damaged",
        "wrong Discord rejected DISCORD_TOKEN.",
    ):
        assert finding in ran.stdout


async def test_doctor_tells_an_outage_from_a_bad_token(world):
    world.wire.fault = lambda method, path: 503
    ran = await beside(world.bot, "doctor")
    assert ran.returncode == 2
    assert "wrong Discord cannot be reached (HTTP 503). Check DISCORD_API_URL." in ran.stdout
    assert list(world.bot.folder.iterdir()) == []
