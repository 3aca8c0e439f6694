"""Every game that can be played or verified."""

from rules.adding import TWENTY_NINE, TWENTY_ONE
from rules.game import AnyGame
from rules.ranter import RANTER
from rules.sixteen import SIXTEEN

# When a rule is corrected, the old edition stays here, ahead of the new, for its records and unfinished games.
_ALL: tuple[AnyGame, ...] = (RANTER, TWENTY_ONE, TWENTY_NINE, SIXTEEN)

EDITIONS = {(game.key, game.version): game for game in _ALL}
GAMES = {game.key: game for game in _ALL}
