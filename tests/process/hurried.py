"""`parlour`, with the waits that a test would otherwise sit through made short. `NAME=SECONDS` first sets another."""

import sys

import discord

from bot.chat import gateway
from bot.chat.delivery import api, reply
from bot.cli import main
from bot.runtime import workers
from bot.tables import opening, outages, timekeeper


async def without_a_pause(*arguments, **options):
    """discord.py waits five seconds before each login but the first."""


if __name__ == "__main__":
    discord.Client.before_identify_hook = without_a_pause
    opening.TIMERS = range(1, opening.TIMERS.stop)
    while "=" in sys.argv[1]:
        name, seconds = sys.argv.pop(1).split("=")
        modules = [module for module in (api, gateway, reply, workers, outages, timekeeper) if hasattr(module, name)]
        assert modules, name
        for module in modules:
            setattr(module, name, float(seconds))
    sys.exit(main())
