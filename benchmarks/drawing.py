"""The time and bytes of a picture of the table. Run as `python -m benchmarks.drawing`.

`normal` computers play every game at a lone player's table, and each mover's picture is described and drawn, in the
order of play. Times are the thread's own. One game of each is drawn first, to fill the caches as a running bot has.
"""

import time
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median, quantiles

from bot.art.pictures import draw
from bot.chat.screens.pictures import table_picture
from rules import options
from rules.game import AnyGame
from rules.registry import GAMES
from rules.scene import Scene
from rules.shuffle import FairShuffler
from tests.art.sitting import table_of

MOVES = 80


def scenes(game: AnyGame, seed: int) -> Iterator[Scene]:
    shuffler, random = FairShuffler(f"{seed:064x}", "1"), Random(seed)
    state = game.play.start(game.lone_seats, options.complete(game.options, {}), shuffler)
    while state.turn is not None:
        view = game.view(state, state.turn)
        yield game.scene(view)
        state = game.apply(state, game.choose(view, "normal", random), shuffler).state


def measure(game: AnyGame, seed: int) -> str:
    table, describing, drawing, sizes = table_of(game, game.lone_seats), [], [], []
    for scene in islice(scenes(game, seed), MOVES):
        start = time.thread_time()
        picture = table_picture(table, scene)
        described = time.thread_time()
        sizes.append(len(draw(picture.subject)) / 1000)
        drawing.append((time.thread_time() - described) * 1000)
        describing.append((described - start) * 1000)
    return (
        f"{game.key:12} {median(describing):.2f} ms on the loop, {median(drawing):.1f} ms to draw "
        f"(p95 {quantiles(drawing, n=20)[-1]:.1f}), {median(sizes):.0f} KB"
    )


if __name__ == "__main__":
    for each in GAMES.values():
        measure(each, 1)
    for each in GAMES.values():
        print(measure(each, 2), flush=True)
