"""Which game a day gets, and which of its seed's deals. docs/daily.md publishes this, with its measurement."""

from random import Random
from statistics import fmean

from bot.events.daily import days
from bot.events.daily.lines import Line
from rules.game import AnyGame
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.state import View

LINES = 16  # of each kind
SOUND_SLIPS = 0.2  # the share of a sound line's moves that are random
LEAST_EDGE = 7.0  # in points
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
    """Whether sound play does well out of it, on average. One line alone would show little but its own luck."""
    game, random = dealt.game, Random(0)

    def usual_merit(slips: float) -> float:
        def choose(view: View) -> str:
            return game.choose(view, "random" if random.random() < slips else "normal", random)

        return fmean(dealt.played_out(choose).merit for _ in range(LINES))

    return usual_merit(SOUND_SLIPS) - usual_merit(1) >= LEAST_EDGE
