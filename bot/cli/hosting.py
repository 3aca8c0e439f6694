"""Running the bot or its demo, and the first run."""

import asyncio
import getpass
import logging
import os
import signal
import sys
from dataclasses import replace
from importlib import metadata
from importlib.util import find_spec

from bot.cli.leaving import abandon_workers
from bot.cli.usage import UsageError
from bot.runtime import logs, settings
from bot.runtime.invocation import COMMAND

GETTING_A_TOKEN = """To run Parlour on Discord, it needs a bot of its own:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. Leave the privileged intents off."""


def version() -> int:
    print(f"Parlour {metadata.version('parlour-bot')}")
    return 0


def welcome() -> int:
    loaded = settings.load()
    if loaded.token:
        return run()
    print(GETTING_A_TOKEN)
    if sys.stdin and sys.stdin.isatty():
        if _take_token(loaded):
            return run()
    else:
        print(f"  3. Put it in .env as DISCORD_TOKEN=..., or run `{COMMAND}` in a terminal to be asked for it.")
    if not find_spec("simcord"):
        raise settings.SettingsError(settings.NO_TOKEN)
    print("\nWith no token, here is the demo instead.", flush=True)
    return demo(port=0, no_browser=False)


def run() -> int:
    # Until the bot takes this signal over, there is nothing to finish: the database changes only in transactions.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    loaded = settings.load()
    if not loaded.token:
        raise settings.SettingsError(" ".join((settings.NO_TOKEN, *settings.misspellings())))
    logs.configure(loaded)
    for line in settings.misspellings():
        logging.getLogger(__name__).warning(line)
    from bot import app

    try:
        asyncio.run(app.run(loaded))
    finally:
        abandon_workers()
    return 0


def demo(port: int, no_browser: bool) -> int:
    if not 0 <= port <= 65535:
        raise UsageError(f"--port takes a number from 1 to 65535, not {port}.")
    if not find_spec("simcord"):
        launcher = r".\run.bat" if os.name == "nt" else "./run"
        raise UsageError(f"This installation has no demo. In Parlour's folder, use `{launcher} demo`.")
    from bot.demo import serve

    pace = settings.load().pace
    logs.configure(settings.Settings(log_level="warning"))
    logging.getLogger("discord").setLevel(logging.ERROR)
    try:
        asyncio.run(serve.serve(port, pace, open_browser=not no_browser))
    except serve.PortTakenError:
        raise UsageError(f"Port {port} cannot be used. Choose another with --port, or leave it out.") from None
    return 0


def _take_token(loaded: settings.Settings) -> bool:
    from bot.chat import connect

    while True:
        try:
            typed = getpass.getpass("  3. Paste the token here, unseen, or press Enter for the demo: ")
        except EOFError:
            return False
        if not typed.strip():
            return False
        try:
            token = settings.clean_token(typed)
            identity = asyncio.run(connect.identify(replace(loaded, token=token)))
        except (ValueError, settings.SettingsError):
            print("Discord rejects that. Copy the token from the Bot page, not the client secret or public key.")
        except connect.UnreachableError as error:
            print(error)
        else:
            settings.save_token(token)
            print(
                f"\nThat is {identity.name}. The token is saved in .env; show that file to nobody.",
                *identity.problems,
                sep="\n",
            )
            print(f"Invite it to your server, then type /play there:\n  {identity.invite}\n", flush=True)
            return True
