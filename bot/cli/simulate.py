"""`parlour simulate`: computers against each other, on every core."""

import json
import math
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from bot import workers
from bot.cli.usage import UsageError
from rules import options
from rules.game import LEVELS, AnyGame
from rules.registry import GAMES
from rules.simulate import play_game

PLAYERS = (*LEVELS, "random")
MOST_GAMES = 10_000_000
Z_95 = 1.96


def simulate(game: str, seats: str, games: int, seed: int | None, chosen: list[str], records: Path | None) -> int:
    rules = GAMES[game]
    levels, house = _levels(rules, seats), _options(rules, chosen)
    if not 1 <= games <= MOST_GAMES:
        raise UsageError(f"--games takes a number from 1 to {MOST_GAMES:,}, not {games}.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    sums, squares = [0.0] * len(levels), [0.0] * len(levels)
    try:
        with ExitStack() as stack:
            output = stack.enter_context(records.open("w", encoding="utf-8", newline="\n")) if records else None
            played = _play_all(stack, partial(_play, game, levels, house, seed, bool(output)), games)
            bar = track(
                played, "Playing", games, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
            )
            for winners, line in bar:
                share = 1 / len({rules.side_of(seat) for seat in winners})
                for seat in winners:
                    sums[seat], squares[seat] = sums[seat] + share, squares[seat] + share**2
                if output:
                    output.write(f"{line}\n")
    except OSError as error:
        raise UsageError(f"{records} cannot be written ({error.strerror}). Name another file.") from None
    settings = " ".join(f"{name}={str(value).lower()}" for name, value in house.items())
    print(f"{rules.title}, {games:,} games, seed {seed}, {settings}\nseat  player  share of wins (95% margin)")
    for seat, level in enumerate(levels):
        print(f"{seat:>4}  {level:<6}  {sums[seat] / games:6.1%} ± {_margin(sums[seat], squares[seat], games):.1%}")
    print("A shared win is split between its sides" + (", and partners share theirs." if rules.sides else "."))
    return 0


def _margin(total: float, squares: float, games: int) -> float:
    # Two wins and two losses are added, as Agresti and Coull do, so that a clean sweep does not claim certainty.
    count = games + 4
    mean = (total + 2) / count
    return Z_95 * math.sqrt(((squares + 2) / count - mean**2) / count)


def _play_all(stack: ExitStack, play: partial[tuple[list[int], str]], games: int) -> Iterator[tuple[list[int], str]]:
    if (cores := min(workers.cores(), games)) == 1:
        return map(play, range(games))
    pool = workers.pool(cores, is_background=False)
    stack.callback(pool.shutdown, wait=False, cancel_futures=True)
    return pool.map(play, range(games), chunksize=max(1, min(games // (cores * 50), 200)))


def _play(
    game: str, levels: Sequence[str], house: options.Options, seed: int, write: bool, index: int
) -> tuple[list[int], str]:
    record = play_game(GAMES[game], levels, house, seed, index)
    return record["winners"], json.dumps(record) if write else ""


def _levels(game: AnyGame, seats: str) -> list[str]:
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
