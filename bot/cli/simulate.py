"""`parlour simulate`: computers against each other, on every core."""

import json
import math
import secrets
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from rich.console import Console
from rich.progress import track

from bot.cli.leaving import abandon_workers
from bot.cli.usage import UsageError
from bot.runtime import workers
from rules import options
from rules.game import LEVELS, AnyGame
from rules.registry import GAMES
from rules.simulate import play_game

PLAYERS = (*LEVELS, "random")
MOST_GAMES = 10_000_000
MOST_WORKERS = 60  # Windows can wait on no more
MOST_IN_BATCH, BATCHES_AHEAD = 50, 4
Z_95 = 1.96
_Played = tuple[list[int], str]  # the winners, and the record as a line if it is wanted


def simulate(
    game: str, seats: str | None, games: int, seed: int | None, chosen: list[str], records: Path | None
) -> int:
    rules = GAMES[game]
    levels, house = _levels(rules, seats), _options(rules, chosen)
    if not 1 <= games <= MOST_GAMES:
        raise UsageError(f"--games takes a number from 1 to {MOST_GAMES:,}, not {games}.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    sums, squares = [0.0] * len(levels), [0.0] * len(levels)
    try:
        with ExitStack() as stack:
            output = stack.enter_context(records.open("w", encoding="utf-8", newline="\n")) if records else None
            play = partial(_play, game, levels, house, seed, bool(output))
            played = stack.enter_context(closing(_play_all(play, games)))
            bar = track(
                played, "Playing", games, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
            )
            for winners, line in bar:
                for seat in winners:  # none, if the bank won
                    share = 1 / len({rules.side_of(each, len(levels)) for each in winners})
                    sums[seat], squares[seat] = sums[seat] + share, squares[seat] + share**2
                if output:
                    output.write(f"{line}\n")
    except BrokenExecutor:
        print("parlour: A worker process died, perhaps for want of memory. Run it again.", file=sys.stderr)
        return 1
    except OSError as error:
        if not records:
            raise UsageError(f"Worker processes cannot be started ({error.strerror}).") from None
        raise UsageError(f"{records} cannot be written ({error.strerror}). Name another file.") from None
    settings = " ".join(f"{name}={str(value).lower()}" for name, value in house.items())
    print(f"{rules.title}, {games:,} games, seed {seed}, {settings}\nseat  player  share of wins (95% margin)")
    for seat, level in enumerate(levels):
        print(f"{seat:>4}  {level:<6}  {sums[seat] / games:6.1%} ± {_margin(sums[seat], squares[seat], games):.1%}")
    has_partners = rules.sides_at(len(levels))
    print("A shared win is split between its sides" + (", and partners share theirs." if has_partners else "."))
    return 0


def _margin(total: float, squares: float, games: int) -> float:
    # Two wins and two losses are added, as Agresti and Coull do, so that a clean sweep does not claim certainty.
    count = games + 4
    mean = (total + 2) / count
    return Z_95 * math.sqrt(((squares + 2) / count - mean**2) / count)


def _play_all(play: Callable[[range], list[_Played]], games: int) -> Generator[_Played, None, None]:
    """In order, with only a few batches asked for at a time."""
    cores = min(workers.cores(), games, MOST_WORKERS)
    size = max(1, min(games // (cores * 50), MOST_IN_BATCH))
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    if cores == 1:
        yield from chain.from_iterable(map(play, batches))
        return
    pool = workers.pool(cores, is_background=False)
    try:
        asked = deque(pool.submit(play, batch) for batch in islice(batches, cores * BATCHES_AHEAD))
        while asked:
            yield from asked.popleft().result()
            asked.extend(pool.submit(play, batch) for batch in islice(batches, 1))
    except BaseException:
        abandon_workers()
        raise
    finally:
        pool.shutdown()


def _play(
    game: str, levels: Sequence[str], house: options.Options, seed: int, write: bool, batch: range
) -> list[_Played]:
    records = (play_game(GAMES[game], levels, house, seed, index) for index in batch)
    return [(record["winners"], json.dumps(record) if write else "") for record in records]


def _levels(game: AnyGame, seats: str | None) -> list[str]:
    if seats is None:
        size = min(game.seats, key=lambda size: abs(size - game.lone_seats))
        return ["hard"] + ["easy"] * (size - 1)
    levels = [seat.strip().lower() for seat in seats.split(",")]
    if unknown := [level for level in levels if level not in PLAYERS]:
        raise UsageError(f"--seats has {unknown[0][:40]!r}, but a seat is one of {', '.join(PLAYERS)}.")
    if len(levels) not in game.seats:
        fewest, most = game.seats[0], game.seats[-1]
        needs = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
        raise UsageError(f"{game.title} takes {needs} seats, and --seats names {len(levels)}.")
    return levels


def _options(game: AnyGame, chosen: list[str]) -> options.Options:
    values = {}
    try:
        for text in chosen:
            name, equals, value = text.partition("=")
            if not equals:
                raise UsageError(f"--option takes NAME=VALUE, not {text[:40]!r}.")
            option = options.find(game.options, name.strip().lower())
            values[option.name] = option.parse(value)
        return options.complete(game.options, values)
    except options.OptionError as error:
        raise UsageError(f"--option: {error}.") from None
