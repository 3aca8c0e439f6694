"""The daily deal: a crowd at once, and the choice of deals. Run as `python -m benchmarks.daily [crowd|deals]`.

crowd: on a fresh database, 1,000 people on 50 servers type /daily within a minute, and each then makes a random move
every 8 s or so until they can share. Limits are on and latency is 50 ms. Twenty tables play beside them at the normal
pace, half of four people and half of one against `hard`, and are measured first alone. The game is today's.

deals: for each game, days are chosen as the bot chooses them. Fresh random lines, which the choice did not see, then
show how far par is above careless play, beside the same for each day's first candidate.
"""

import asyncio
import time
from collections import defaultdict
from random import Random
from statistics import fmean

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
from bot.events.daily.judge import Judge
from bot.events.daily.lines import PlayLine
from bot.runtime.clock import Background
from bot.tables.thinker import Thinker
from rules.game import AnyGame
from rules.shuffle import FairShuffler
from tests.harness.messages import labelled, moves
from tests.harness.player import Player
from tests.harness.waiting import FallsShortError

PEOPLE_A_SERVER = 20
THINKING_SECONDS = 8.0
LIVE_GAME = "twenty-nine"
FRESH_LINES = 50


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


async def deals(game: AnyGame, size: int) -> None:
    judge, seed = Judge(thinker := Thinker(), Background()), "0" * 64
    chosen, waits = [], []
    await judge.par(PlayLine.dealt(game, FairShuffler(seed, "so that the workers have started")))
    for day in range(size):
        began = time.perf_counter()
        chosen.append(await choosing.choose(game, day, seed, judge.par))
        waits.append(time.perf_counter() - began)
    first = [await judge.par(PlayLine.dealt(game, FairShuffler(seed, f"{days.date_of(d)}/1"))) for d in range(size)]
    thinker.close()
    print(f"{game.title}: choosing takes {percentile(waits, 0.5):.1f} s, and at worst {max(waits):.1f} s")
    compare_with_careless_play("chosen", chosen)
    compare_with_careless_play("first candidates", first)


def compare_with_careless_play(title: str, pars: list[PlayLine]) -> None:
    random, game, edges, matched = Random(1), pars[0].game, [], []
    for par in pars:
        dealt = PlayLine.dealt(game, par.shuffler)
        merits = [dealt.played_out(lambda view: random.choice(game.moves(view))).merit for _ in range(FRESH_LINES)]
        edges.append(par.merit - fmean(merits))
        matched.append(len([merit for merit in merits if merit >= par.merit]) / FRESH_LINES)
    print(
        f"  {len(pars)} {title}: par leads random play by {fmean(edges):.1f} points, and at least {min(edges):.1f}; "
        f"random play reaches par {fmean(matched):.0%} of the time, and at worst {max(matched):.0%}",
        flush=True,
    )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=("crowd", "deals"), default="crowd")
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="within which they all start")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--deals", type=int, default=20, help="days of each game")
    arguments = parser.parse_args()
    if arguments.part == "crowd":
        run(crowd(arguments.command, arguments.people, arguments.seconds, arguments.tables))
    else:
        for each in choosing.games():
            asyncio.run(deals(each, arguments.deals))
