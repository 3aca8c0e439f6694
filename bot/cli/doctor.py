"""`parlour doctor`: checks everything that the bot needs. Only with a channel does it write anything, to Discord."""

import asyncio
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from bot.chat import connect, rehearsal
from bot.chat.delivery.dms import warning
from bot.runtime import settings
from bot.store import backups, dms, files

Finding = tuple[str, str]  # ok, note or wrong, and what was found
_FOR_GROUP_DMS = (
    "For group DMs too, tick User Install on the Installation page at https://discord.com/developers/applications, "
    "and restart Parlour."
)


def doctor(channel: int | None) -> int:
    loaded = settings.load()
    wrong = 0
    for verdict, text in chain(_settings(loaded), _database(loaded), _token(loaded)):
        _report(verdict, text)
        if verdict == "wrong":
            wrong += 1
    if channel is not None and loaded.token:
        with suppress(settings.SettingsError):  # a rejected token has been reported
            wrong += asyncio.run(_rehearse(loaded, channel))
    return 2 if wrong else 0


def _report(verdict: str, text: str) -> None:
    print(f"{verdict:6}{text}", flush=True)


async def _rehearse(loaded: settings.Settings, channel: int) -> int:
    wrong = 0
    try:
        async with connect.logged_in(loaded) as client:
            async for assumption, failure in rehearsal.rehearse(client, channel):
                if failure:
                    _report("wrong", f"{assumption}: no. {failure}")
                    wrong += 1
                else:
                    _report("ok", f"{assumption}.")
    except connect.UnreachableError as error:
        _report("wrong", f"The channel could not be tried. {error}")
        wrong += 1
    return wrong


def _settings(loaded: settings.Settings) -> Iterator[Finding]:
    yield "ok", "The settings can be read."
    yield from (("note", line) for line in settings.misspellings())
    file = settings.ENV_FILE
    if os.name == "posix" and file.is_file() and file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH):
        yield "note", f"Other users of this machine can read {file}. Run `chmod 600 {file}`."
    if not file.exists() and file.with_name(".env.txt").exists():
        yield "note", "There is a .env.txt, which Parlour does not read. Rename it to .env."


def _database(loaded: settings.Settings) -> Iterator[Finding]:
    path, newest = loaded.database, len(files.migrations())
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        yield "wrong", f"{path} cannot be written. Make its folder, fix its permissions, or set PARLOUR_DB."
        return
    try:
        version = files.examine(path, newest)
    except files.DatabaseRefusedError as error:
        yield "wrong", str(error)
    else:
        states = {0: "will be made at the first run", newest: "is sound"}
        yield "ok", f"The database {path} {states.get(version, 'will be backed up and upgraded at the next run')}."
        if version == newest and (quarantine := dms.quarantine_in(path)):
            yield "wrong", warning(quarantine)
    for rescued in files.automatic_backups(path, "rescued-.*"):
        yield "note", f"The database was once deleted or replaced while in use. What it held is in {rescued}."
    if (own := path.with_name("backup.db")) != path and own.exists():
        yield "note", f"Parlour never deletes {own}. To keep the privacy page's promise, delete it within 30 days."
    free = shutil.disk_usage(path.parent).free
    room = f"The disk has {free >> 20:,} MiB free."
    if free < backups.LEAST_FREE_BYTES:
        yield "wrong", f"{room} Make room, or moves will be refused."
    else:
        yield "ok", room


def _token(loaded: settings.Settings) -> Iterator[Finding]:
    if not loaded.token:
        yield "wrong", settings.NO_TOKEN
        return
    try:
        identity = asyncio.run(connect.identify(loaded))
    except (settings.SettingsError, connect.UnreachableError) as error:
        yield "wrong", str(error)
        return
    yield "ok", f"DISCORD_TOKEN belongs to {identity.name}. Invite it with {identity.invite}"
    if identity.install:
        yield "ok", f"For group DMs, people can add it to their own accounts with {identity.install}"
    else:
        yield "ok", f"It plays on servers and in its own DMs. {_FOR_GROUP_DMS}"
    yield from (("wrong", problem) for problem in identity.problems)
    yield from (("note", line) for line in identity.advice)
