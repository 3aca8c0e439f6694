"""How long a game is likely to take."""

from rules.game import AnyGame
from rules.options import Options

PERSON_SECONDS, COMPUTER_SECONDS = 5.0, 1.5  # a move


def minutes(game: AnyGame, size: int, people: int, options: Options) -> int | None:
    """From the moves that the game has been measured to take. None if it has not been."""
    if (moves := game.play.usual_moves(size, options)) is None:
        return None
    seconds = moves * (people * PERSON_SECONDS + (size - people) * COMPUTER_SECONDS) / size
    return max(round(seconds / 60), 1)
