"""Every game that can be played or verified."""

from rules.adding import TWENTY_NINE, TWENTY_ONE
from rules.blackjack import BLACKJACK
from rules.cribbage import CRIBBAGE
from rules.eights import EIGHTS
from rules.euchre import EUCHRE
from rules.game import AnyGame
from rules.gin import GIN
from rules.hearts import HEARTS
from rules.holdem import HOLDEM
from rules.oh_hell import OH_HELL
from rules.ranter import RANTER
from rules.sixteen import SIXTEEN
from rules.spades import SPADES
from rules.text import tr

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
    GIN,
    HOLDEM,
    BLACKJACK,
)

# For choosing among them. A game from another package is in none.
FAMILIES = {
    tr("House favourites"): (RANTER.key, TWENTY_ONE.key, TWENTY_NINE.key, SIXTEEN.key),
    # Translators: a heading for Crazy Eights, Cribbage and Gin Rummy.
    tr("Matching cards"): (EIGHTS.key, CRIBBAGE.key, GIN.key),
    tr("Taking tricks"): (HEARTS.key, SPADES.key, EUCHRE.key, OH_HELL.key),
    tr("Betting chips"): (HOLDEM.key, BLACKJACK.key),
}

EDITIONS = {(game.key, game.version): game for game in _ALL}
GAMES = {game.key: game for game in _ALL}


def register(game: AnyGame) -> None:
    """Adds a game from outside this package. Of its editions, the highest is the one that new tables play."""
    if any(game.key == own.key for own in _ALL) or (game.key, game.version) in EDITIONS:
        raise ValueError(f"there is already a game called {game.key}")
    EDITIONS[game.key, game.version] = game
    GAMES[game.key] = max(GAMES.get(game.key, game), game, key=lambda edition: edition.version)
