"""The `parlour` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from bot.cli.usage import UsageError
from bot.runtime import plugins
from bot.runtime.invocation import COMMAND
from bot.runtime.settings import SettingsError
from bot.store.files import DatabaseRefusedError
from rules.registry import GAMES


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}\nSee `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has ± or a bot's name
    try:
        plugins.load()
        options = vars(_parser().parse_args(arguments))
        module, function = options.pop("action").split(":")
        return int(getattr(import_module(f"bot.cli.{module}"), function)(**options))
    except (UsageError, SettingsError, DatabaseRefusedError) as error:
        print(f"parlour: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
        return 141


def _parser() -> argparse.ArgumentParser:
    about = "A Discord bot for traditional card games. With no command it runs the bot, or helps you to set it up."
    parser = _Parser(prog=COMMAND, description=about)
    parser.add_argument(
        "--version", action="store_const", dest="action", const="hosting:version", help="show the version"
    )
    parser.set_defaults(action="hosting:welcome")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, action: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        added.set_defaults(action=action)
        return added

    command("run", "hosting:run", "run the bot; needs DISCORD_TOKEN")

    demo = command("demo", "hosting:demo", "play in a simulated Discord in the browser, with no token")
    demo.add_argument("--port", type=int, default=0, metavar="N", help="serve on this port rather than a free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    simulate = command("simulate", "simulate:simulate", "play computers against each other")
    simulate.add_argument("game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
    simulate.add_argument("--seats", help="easy, normal, hard or random, with commas (default: hard against easy)")
    simulate.add_argument("--games", type=int, default=100, metavar="N", help="how many (default: 100)")
    simulate.add_argument("--seed", type=int, metavar="S", help="one seed gives one result (default: a new one)")
    simulate.add_argument(
        "--option", action="append", default=[], dest="chosen", metavar="NAME=VALUE", help="a house rule"
    )
    simulate.add_argument("--records", type=Path, metavar="FILE", help="write one game record a line")

    verify = command("verify", "verify:verify", "check a game record, or a file of them a line each")
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.add_argument("--commitment", metavar="HASH", help="the hash that the lobby showed before play")

    backup = command("backup", "copies:backup", "copy the database safely, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", metavar="FILE", help="default: a copy beside it, which expires")

    restore = command("restore", "copies:restore", "put a backup in the database's place, while the bot is stopped")
    restore.add_argument("file", type=Path, metavar="FILE")

    doctor = command("doctor", "doctor:doctor", "check the token, settings, database and disk")
    doctor.add_argument("--channel", type=int, metavar="ID", help="also try each kind of message there, and clear up")
    return parser
