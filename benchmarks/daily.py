"""The daily deal: a crowd at once, and the choice of deals. Run as `python -m benchmarks.daily [crowd|deals]`.

crowd: on a fresh database, 1,000 people on 50 servers type /daily within a minute, and each then makes a random move
every 8 s or so until they can share. Limits are on and latency is 50 ms. Twenty tables play beside them at the normal
pace, half of four people and half of one against `hard`, and are measured first alone. The game is today's.

deals: for each game, candidates are sorted by the published test. On those that pass and those that fail, fresh random
lines and `hard`, neither of which the test saw, show how much the choices are worth.
"""

import asyncio
import time
from collections import defaultdict
from itertools import count
from random import Random
from statistics import fmean, pstdev, stdev

from benchmarks.common import (
    LATENCY,
    LONGEST,
    MOVE_SECONDS,
    NORMAL_PACE,
    STUCK_SECONDS,
    Bench,
    Sample,
    bench,
    new_parser,
    percentile,
    run,
    show,
)
from bot.events.daily import choosing, days
from bot.events.daily.lines import Line
from rules.game import AnyGame
from rules.shuffle import FairShuffler
from tests.harness.messages import labelled, moves
from tests.harness.player import Player
from tests.harness.waiting import FallsShortError

PEOPLE_A_SERVER = 20
THINKING_SECONDS = 8.0
LIVE_GAME = "twenty-nine"
FRESH_LINES = 30


async def take_part(world: Bench, player: Player, delay: float, seen: defaultdict[str, list[float]]) -> None:
    random = Random(delay)
    await asyncio.sleep(delay)
    try:
        began = time.perf_counter()
        hand = await player.slash("daily")
        seen["answers"].append(player.last_answer.seconds)
        seen["first hands"].append(time.perf_counter() - began)
        while moves(hand):
            await asyncio.sleep(THINKING_SECONDS * random.uniform(0.5, 1.5))
            began = time.perf_counter()
            await player.press(hand, random.choice(moves(hand)))
            seen["answers"].append(player.last_answer.seconds)
        await world.until(lambda: labelled(hand, "Share"), "no result", STUCK_SECONDS)
        seen["results"].append(time.perf_counter() - began)
        seen["reviewed"].append(not labelled(hand, "Review"))
    except FallsShortError:
        seen["failed"].append(delay)


def report(title: str, people: Sample, computers: Sample) -> None:
    print(f"{title}: {people}")
    show("answer p99", 1000 * percentile(people.answers + computers.answers, 0.99), " ms", 250, digits=0)
    show("handover between people, p95", 1000 * percentile(people.handovers, 0.95), " ms", 400, digits=0)
    show("wait for three hard computers, median", percentile(computers.handovers, 0.5), " s")


async def crowd(command: str | None, size: int, seconds: float, live: int) -> None:
    async with bench(command, NORMAL_PACE, latency=LATENCY) as world:
        rooms = [await world.room(min(PEOPLE_A_SERVER, size - first)) for first in range(0, size, PEOPLE_A_SERVER)]
        groups = [
            [await world.table(LIVE_GAME, humans, level="hard", **LONGEST[LIVE_GAME]) for _ in range(live // 2)]
            for humans in (4, 1)
        ]
        await world.start()
        await world.open([table for group in groups for table in group])
        world.wire.limits = True

        async def play_live(spell: float) -> list[Sample]:
            return await asyncio.gather(*(world.play(group, MOVE_SECONDS, spell) for group in groups))

        report("Live tables alone", *await play_live(seconds / 2))
        players, seen = [player for room in rooms for player in room.players], defaultdict[str, list[float]](list)
        tries = (take_part(world, player, seconds * index / size, seen) for index, player in enumerate(players))
        beside, *_ = await asyncio.gather(play_live(seconds + 10 * THINKING_SECONDS), *tries)
        report("Beside the crowd", *beside)
        print(
            f"{size:,} people at {choosing.game_for(days.day_at(time.time())).title}: {len(seen['answers']):,} answers"
        )
        show("answer p99", 1000 * percentile(seen["answers"], 0.99), " ms", 250, digits=0)
        show("from /daily to the cards, at worst", max(seen["first hands"]), " s")
        show("from the last move to the result, p99", percentile(seen["results"], 0.99), " s")
        show("results that came with their review", 100 * fmean(seen["reviewed"]), "%", digits=0)
        show("people left without an answer", len(seen["failed"]), most=0, digits=0)


def deals(game: AnyGame, size: int) -> None:
    random, sorted_out = Random(1), {True: list[Line](), False: list[Line]()}
    for number in count():
        if min(map(len, sorted_out.values())) >= size:
            break
        dealt = Line.dealt(game, FairShuffler("0" * 64, str(number)))
        sorted_out[choosing.do_choices_matter(dealt)].append(dealt)
    print(f"{game.title}: {len(sorted_out[True]) / number:.0%} of {number} candidates pass")
    for passes, lines in sorted_out.items():
        spreads, edges = [], []
        for dealt in lines[:size]:
            merits = [dealt.played_out(lambda view: random.choice(game.moves(view))).merit for _ in range(FRESH_LINES)]
            spreads.append(pstdev(merits))
            edges.append(dealt.played_out(lambda view: game.choose(view, "hard", Random(0))).merit - fmean(merits))
        print(
            f"  {size} that {'pass' if passes else 'fail'}: random lines spread by {fmean(spreads):.1f} points, "
            f"and par beats them by {fmean(edges):.1f} ± {1.96 * stdev(edges) / size**0.5:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=("crowd", "deals"), default="crowd")
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="within which they all start")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--deals", type=int, default=40, help="of each game that pass, and that fail")
    arguments = parser.parse_args()
    if arguments.part == "crowd":
        run(crowd(arguments.command, arguments.people, arguments.seconds, arguments.tables))
    else:
        for each in choosing.games():
            deals(each, arguments.deals)
