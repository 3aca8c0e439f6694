"""Which game a day gets, and which of its seed's deals. docs/daily.md publishes this, with its measurement."""

from random import Random
from statistics import pstdev

from bot.daily import days
from bot.daily.lines import Line
from rules.game import AnyGame
from rules.registry import GAMES
from rules.shuffle import FairShuffler

RANDOM_LINES = 16
LEAST_CHOICES = 8
LEAST_SPREAD = 3.0  # in points
LEAST_BEATEN = 0.75
MOST_CANDIDATES = 40


def games() -> list[AnyGame]:
    return [game for game in GAMES.values() if game.one_deal is not None]


def game_for(day: int) -> AnyGame:
    return games()[day % len(games())]


def public_input_for(game: AnyGame, day: int, seed: str) -> str:
    """That of the first candidate on which choices matter, or failing that the last. It blocks for a moment."""
    candidates = [f"{days.date_of(day)}/{number}" for number in range(1, MOST_CANDIDATES + 1)]
    telling = (each for each in candidates if do_choices_matter(Line.dealt(game, FairShuffler(seed, each))))
    return next(telling, candidates[-1])


def do_choices_matter(dealt: Line) -> bool:
    """Whether the seat has much to decide, its score depends on that, and sound play beats thoughtless play."""
    game, random, merits = dealt.game, Random(0), list[int]()
    sound = dealt.played_out(lambda view: game.choose(view, "normal", random))
    if len(sound.choices) < LEAST_CHOICES:
        return False
    while len(merits) < RANDOM_LINES:
        merits.append(dealt.played_out(lambda view: game.choose(view, "random", random)).merit)
        if sum(merit >= sound.merit for merit in merits) > RANDOM_LINES * (1 - LEAST_BEATEN):
            return False
    return pstdev(merits) >= LEAST_SPREAD
