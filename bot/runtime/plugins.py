"""Games from other packages, each named in the entry-point group `parlour.games`."""

import logging
import multiprocessing
import re
from collections.abc import Iterator
from functools import cache
from importlib import metadata

from rules import registry
from rules.game import AnyGame, Computers, Game, Play
from rules.options import Option
from rules.wording import SceneWording

log = logging.getLogger(__name__)
GROUP = "parlour.games"
RESERVED_KEYS = ("mixed",)
TABLE_OPTIONS = ("timer", "level")

# Discord's limits. One game past any of them would have every command refused.
MOST_CHOICES = 25
MOST_DESCRIPTION = 100
MOST_NUMBER = 2**53
MOST_COMMAND_CHARACTERS = 8000
_TABLE_OPTIONS_CHARACTERS = 150
_NAME_RULE = "1 to 32 lower-case letters, digits, - or _"


@cache
def load() -> None:
    """Registers every sound game, once in each process. Any other is logged and left out."""
    for entry in sorted(metadata.entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            game = entry.load()
            if fault := next(_faults(game), None):
                raise ValueError(fault)
            registry.register(game)
        except (Exception, SystemExit) as error:
            if not multiprocessing.parent_process():  # a worker would only repeat it
                log.warning("The game %s (%s) is left out: %r", entry.name, entry.value, error)


def _faults(game: object) -> Iterator[str]:
    if not isinstance(game, Game):
        yield "it is not a rules.game.Game"
        return
    parts = {"play": Play, "computers": Computers, "wording": SceneWording}
    for part, kind in parts.items():
        if not isinstance(getattr(game, part), kind):
            yield f"its {part} is not an instance of {kind.__name__}"
    if not _is_name(game.key) or game.key in RESERVED_KEYS:
        yield f"its key must be {_NAME_RULE}, and not {' or '.join(RESERVED_KEYS)}"
    if type(game.version) is not int:
        yield "its version must be a whole number"
    if not game.seats or game.seats[0] < 1:
        yield "its seats must be a range from 1 or more"
    for what, text in (("title", game.title), ("pitch", game.wording.lesson.pitch)):
        if not _is_description(text):
            yield f"its {what} must have 1 to {MOST_DESCRIPTION} characters"
    yield from _faults_of_options(game.options)
    together = (registry.GAMES | {game.key: game}).values()
    if len(together) > MOST_CHOICES:
        yield f"/play has room for only {MOST_CHOICES} games"
    if sum(map(_characters, together)) > MOST_COMMAND_CHARACTERS:
        yield f"/play has room for only {MOST_COMMAND_CHARACTERS} characters"


def _faults_of_options(options: tuple[Option, ...]) -> Iterator[str]:
    names = [*TABLE_OPTIONS, *(option.name for option in options)]
    if len(names) > MOST_CHOICES:
        yield f"it has more than {MOST_CHOICES - len(TABLE_OPTIONS)} options"
    for option in options:
        if not _is_name(option.name):
            yield f"the name of its option {option.name} must be {_NAME_RULE}"
        if names.count(option.name) > 1:
            yield f"there is already an option called {option.name}"
        if not _is_description(_described(option)):
            yield f"the meaning of its option {option.name}, with the default, is over {MOST_DESCRIPTION} characters"
        if len(option.words) > MOST_CHOICES or not all(map(_is_description, option.words)):
            yield f"its option {option.name} may have {MOST_CHOICES} words, of 1 to {MOST_DESCRIPTION} characters"
        if max(abs(option.span.start), abs(option.span.stop)) > MOST_NUMBER:
            yield f"the span of its option {option.name} is too wide"
        option.check(option.default)


def _is_name(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{1,32}", text)) and text == text.lower()


def _is_description(text: object) -> bool:
    return isinstance(text, str) and bool(text.strip()) and len(text) <= MOST_DESCRIPTION


def _described(option: Option) -> str:
    shown = ("on" if option.default else "off") if isinstance(option.default, bool) else option.default
    return f"{option.meaning} (standard: {shown})"


def _characters(game: AnyGame) -> int:
    texts = [game.key, game.wording.lesson.pitch]
    for option in game.options:
        texts += [option.name, _described(option), *option.words, *option.words]  # a choice has a name and a value
    return sum(map(len, texts)) + _TABLE_OPTIONS_CHARACTERS
