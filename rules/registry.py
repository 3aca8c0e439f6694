"""Every game that can be played or verified."""

from rules.adding import TWENTY_NINE, TWENTY_ONE
from rules.blackjack import BLACKJACK
from rules.cribbage import CRIBBAGE
from rules.eights import EIGHTS
from rules.euchre import EUCHRE
from rules.game import AnyGame
from rules.hearts import HEARTS
from rules.holdem import HOLDEM
from rules.oh_hell import OH_HELL
from rules.ranter import RANTER
from rules.sixteen import SIXTEEN
from rules.spades import SPADES

# When a rule is corrected, the old edition stays here, ahead of the new, for its records and unfinished games.
_ALL: tuple[AnyGame, ...] = (
    RANTER,
    TWENTY_ONE,
    TWENTY_NINE,
    SIXTEEN,
    EIGHTS,
    HEARTS,
    CRIBBAGE,
    SPADES,
    EUCHRE,
    OH_HELL,
    HOLDEM,
    BLACKJACK,
)

EDITIONS = {(game.key, game.version): game for game in _ALL}
GAMES = {game.key: game for game in _ALL}


def register(game: AnyGame) -> None:
    """Adds a game from outside this package. Of its editions, the highest is the one that new tables play."""
    if any(game.key == own.key for own in _ALL) or (game.key, game.version) in EDITIONS:
        raise ValueError(f"there is already a game called {game.key}")
    EDITIONS[game.key, game.version] = game
    GAMES[game.key] = max(GAMES.get(game.key, game), game, key=lambda edition: edition.version)
