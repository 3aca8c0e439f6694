"""A large tournament inside Discord's limits. Run as `python -m benchmarks.tournament`.

Entrants sign up for Ranter at tables of four, five a second, with limits on and 50 ms of latency. The organiser begins
once the threads are there. Everyone moves 1.2 s after their buttons go live, and the pace is the default. Meanwhile
tables on other servers each make a move every 1.2 s.

The first round starts when Begin is pressed, and each later one at the time that the tournament's message announced.
It is timed from then until the last of its players has a hand by DM. Seating is timed apart, in CPU time.
"""

import asyncio
import time
from collections import Counter
from typing import Any

from benchmarks.common import (
    LATENCY,
    LONGEST,
    MOVE_SECONDS,
    NORMAL_PACE,
    STUCK_SECONDS,
    Bench,
    Sample,
    Table,
    bench,
    new_parser,
    percentile,
    run,
    show,
)
from bot.events.tournaments import seating
from bot.events.tournaments.model import ROUNDS
from rules.registry import GAMES
from tests.events.tournaments.evening import Evening
from tests.harness.messages import deadline_in, text
from tests.harness.player import Player
from tests.harness.waiting import FallsShortError, expect, until

ENTRY_SECONDS = 0.2
SPELL_SECONDS = 10
ROUND_SECONDS = 600


def measure_seating(people: int) -> None:
    sizes, played, slowest = seating.table_sizes(people, GAMES["ranter"].seats), [], 0.0
    for _ in ROUNDS:
        began = time.process_time()
        played += seating.mixed(range(people), sizes, seating.meetings(played), "seed")
        slowest = max(slowest, time.process_time() - began)
    print(f"Seating {people} for {len(ROUNDS)} rounds")
    show("the slowest round", 1000 * slowest, " ms", 1000, digits=0)
    show("pairs who meet again", sum(times > 1 for times in seating.meetings(played).values()) / 2, digits=0)


def count_429s(world: Bench) -> Counter[bool]:
    """By whether they came from the global limit."""
    refusals, rate_limit = Counter[bool](), world.wire._rate_limit

    def counting(*request: Any) -> Any:
        headers, refusal = rate_limit(*request)
        refusals.update([refusal["global"]] if refusal else [])
        return headers, refusal

    world.wire._rate_limit = counting
    return refusals


async def sign_up(evening: Evening, rounds: int) -> None:
    await evening.host.slash("tournament open", game="ranter", rounds=rounds)
    began, tables = time.perf_counter(), len(seating.table_sizes(len(evening.players), GAMES["ranter"].seats))
    for index, player in enumerate(evening.players):
        await asyncio.sleep(began + index * ENTRY_SECONDS - time.perf_counter())
        await player.press_on_table("enter:")
    await until(lambda: len(evening.room.guild.thread_ids) >= tables, "the threads were not made", ROUND_SECONDS)
    show(f"from the first entry until there are {tables} threads", time.perf_counter() - began, " s", digits=1)
    await evening.world.fall_quiet()


async def keep_playing(evening: Evening, player: Player, unanswered: list[Player]) -> None:
    while True:
        await asyncio.sleep(MOVE_SECONDS / 4)
        if evening.turn_of(player):
            await asyncio.sleep(MOVE_SECONDS)
            try:
                if evening.turn_of(player):
                    await evening.move(player)
            except FallsShortError:
                unanswered.append(player)


async def play_rounds(evening: Evening, rounds: int) -> None:
    hands, starts = evening.world.hands, time.time()
    await evening.host.press_on_table("begin:")
    for number in range(1, rounds + 1):
        if number > 1:
            await until(lambda: "next round begins" in text(evening.live), "a round never ended", ROUND_SECONDS)
            starts = deadline_in(evening.live)
        while any(len(hands[player.id]) < number for player in evening.players):
            expect(time.time() < starts + STUCK_SECONDS, "someone has no hand")
            await asyncio.sleep(0.05)
        show(f"round {number}: from its start until everyone has a hand", time.time() - starts, " s", 20, digits=1)
    await until(lambda: evening.crowns, "no champion", ROUND_SECONDS)


async def play_elsewhere(world: Bench, tables: list[Table], evening: Evening) -> list[Sample]:
    samples = []
    while not evening.crowns:
        samples.append(await world.play(tables, MOVE_SECONDS, SPELL_SECONDS))
    return samples


async def measure(command: str | None, entrants: int, rounds: int, others: int) -> None:
    measure_seating(entrants)
    async with bench(command, NORMAL_PACE, latency=LATENCY, limits=True) as world:
        evening = Evening(await world.room(entrants))
        tables = [await world.table("twenty-nine", **LONGEST["twenty-nine"]) for _ in range(others)]
        await world.start()
        await world.open(tables)
        refusals, unanswered = count_429s(world), list[Player]()
        print(f"{entrants} entrants, beside {others} tables on other servers")
        await sign_up(evening, rounds)
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(keep_playing(evening, player, unanswered)) for player in evening.players]
            elsewhere = group.create_task(play_elsewhere(world, tables, evening))
            await play_rounds(evening, rounds)
            for player in players:
                player.cancel()
        samples = elsewhere.result()
        answers = [answer for sample in samples for answer in sample.answers]
        show("429s from the global limit", refusals[True], most=0, digits=0)
        show("other 429s", refusals[False], digits=0)
        show("entrants' presses unanswered", len(unanswered), most=0, digits=0)
        show("threads", len(evening.threads), digits=0)
        show(f"other servers' answer p99, of {len(answers):,}", 1000 * percentile(answers, 0.99), " ms", 250, digits=0)
        show("their presses unanswered", sum(sample.unanswered for sample in samples), most=0, digits=0)
        show(
            "of a core in the busiest spell, the bot", max(100 * s.bot_cpu / s.seconds for s in samples), "%", digits=0
        )
        show("and the loopback", max(100 * s.discord_cpu / s.seconds for s in samples), "%", digits=0)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--others", type=int, default=20, help="tables on other servers")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.entrants, arguments.rounds, arguments.others))
