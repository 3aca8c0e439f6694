"""One module for each game in the registry, named for its key, with all that the generic tests need of it.

SHORT   options for the fewest moves that the game can be played in
LONG    options under which no player runs out of turns
"""

from importlib import import_module

from rules.registry import GAMES

FACTS = {key: import_module(f"tests.games.{key.replace('-', '_')}") for key in GAMES}
