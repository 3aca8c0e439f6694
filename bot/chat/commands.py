"""The slash commands as Discord knows them. Those of `/play` come from the games themselves."""

import logging
from typing import Any

from bot.chat.delivery.api import Api
from bot.chat.screens.lobby import shown_value
from bot.chat.screens.parts import Json
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER, TIMERS
from rules.game import LEVELS, AnyGame
from rules.options import Option
from rules.registry import GAMES

log = logging.getLogger(__name__)
SUBCOMMAND, _TEXT, _NUMBER, _SWITCH, _USER = 1, 3, 4, 5, 6
_MANAGE_SERVER = 1 << 5
_IN_SERVERS, _IN_DMS_TOO = [0], [0, 1]

_TABLE_OPTIONS = (
    Option("timer", DEFAULT_TIMER, f"Seconds a turn: 0 for none, or {TIMERS[0]} and up", span=range(TIMERS.stop)),
    Option("level", DEFAULT_LEVEL, "How well the computers play", words=LEVELS),
)


def definitions() -> list[Json]:
    choices = [{"name": game.title, "value": game.key} for game in GAMES.values()]
    game = {"type": _TEXT, "name": "game", "description": "Which game", "choices": choices}
    player = {"type": _USER, "name": "player", "description": "Whose; yours if left out"}
    return [
        _command("play", "Open a card table in this channel", *map(_play, GAMES.values())),
        _command("hand", "See your cards and make your move", contexts=_IN_DMS_TOO),
        _command("table", "Bring the table down to the foot of the channel"),
        _command("leave", "Give up your seat; you can come back"),
        _command("stop", "Vote to end the game unscored; a moderator ends it at once"),
        _command("rules", "Learn a game in a minute", game, contexts=_IN_DMS_TOO),
        _command("help", "What Parlour does, and how to start", contexts=_IN_DMS_TOO),
        _command("stats", "A player's record on this server", player),
        _command("leaderboard", "This server's rankings", game),
        _command("history", "Step through recent games, and download their records"),
        _command("preferences", "Choose whether your hands come by DM", contexts=_IN_DMS_TOO),
        _command("privacy", "See, export or erase what is stored about you", contexts=_IN_DMS_TOO),
        _command("settings", "Parlour's settings for this server")
        | {"default_member_permissions": str(_MANAGE_SERVER)},
    ]


async def register(api: Api) -> None:
    """Only if they have changed: registering is tightly limited, and resets what clients have cached."""
    ours = sorted(definitions(), key=lambda command: command["name"])
    if not _matches(ours, sorted(await api.commands(), key=lambda command: command["name"])):
        await api.set_commands(ours)
        log.info("registered %d commands", len(ours))


def _command(name: str, description: str, *options: Json, contexts: list[int] = _IN_SERVERS) -> Json:
    command = {"type": 1, "name": name, "description": description, "options": list(options)}
    return command | {"contexts": contexts, "integration_types": [0]}


def _play(game: AnyGame) -> Json:
    options = [_option(option) for option in (*game.options, *_TABLE_OPTIONS)]
    return {"type": SUBCOMMAND, "name": game.key, "description": game.wording.lesson.pitch, "options": options}


def _option(option: Option) -> Json:
    described = {"name": option.name, "description": f"{option.meaning} (standard: {shown_value(option.default)})"}
    if option.span:
        return described | {"type": _NUMBER, "min_value": option.span[0], "max_value": option.span[-1]}
    if option.words:
        return described | {"type": _TEXT, "choices": [{"name": word, "value": word} for word in option.words]}
    return described | {"type": _SWITCH}


def _matches(ours: Any, theirs: Any) -> bool:
    """Discord adds keys of its own, and leaves out empty lists."""
    if isinstance(ours, dict):
        return isinstance(theirs, dict) and all(_matches(value, theirs.get(key)) for key, value in ours.items())
    if isinstance(ours, list):
        return len(ours) == len(theirs or ()) and all(map(_matches, ours, theirs or ()))
    return bool(ours == theirs)
