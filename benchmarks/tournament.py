"""A large tournament inside Discord's limits. Run as `python -m benchmarks.tournament`.

Newcomers sign up, five a second, with limits on and 50 ms of latency. The organiser begins once the threads are there.
`PARLOUR_FIRST_DMS` and the pace are the defaults, so most are called to a hand in their thread, and press for it at
once. Everyone moves 1.2 s after their buttons go live, for 20 s. Meanwhile tables on other servers each make a move
every 1.2 s.

The round is timed from the press on Begin until the last of its players has a hand. Seating is timed in CPU time.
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
    SEATS,
    STUCK_SECONDS,
    Bench,
    Table,
    bench,
    new_parser,
    percentile,
    run,
    show,
)
from bot.events.tournaments import seating
from bot.events.tournaments.model import ROUNDS
from bot.runtime.settings import Settings
from rules.registry import GAMES
from tests.events.tournaments.evening import Evening
from tests.harness.messages import with_id
from tests.harness.player import Player
from tests.harness.waiting import FallsShortError, expect, until

ENTRY_SECONDS = 0.2
PLAY_SECONDS = 20
THREADS_SECONDS = 600


def measure_seating(game: str, people: int) -> None:
    sizes, played, slowest = seating.table_sizes(people, GAMES[game].seats), [], 0.0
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


async def sign_up(evening: Evening, game: str) -> None:
    await evening.host.slash("tournament open", game=game)
    began, tables = time.perf_counter(), len(seating.table_sizes(len(evening.players), GAMES[game].seats))
    for index, player in enumerate(evening.players):
        await asyncio.sleep(began + index * ENTRY_SECONDS - time.perf_counter())
        await player.press_on_table("enter:")
    await until(lambda: len(evening.room.guild.thread_ids) >= tables, "the threads were not made", THREADS_SECONDS)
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


async def hand_out(evening: Evening) -> None:
    """Until everyone has a hand."""
    hands, began = evening.world.hands, time.perf_counter()
    uncalled = {player.id: player for player in evening.players}
    await evening.host.press_on_table("begin:")
    async with asyncio.TaskGroup() as presses:
        while not all(hands[player.id] for player in evening.players):
            expect(time.perf_counter() < began + STUCK_SECONDS, "someone has no hand")
            for call in [ping for thread in evening.threads for ping in thread.pings if with_id(ping, "hand:")]:
                for player in [uncalled.pop(user) for user in call.ping_user_ids if user in uncalled]:
                    if not hands[player.id]:
                        presses.create_task(player.press(call, "hand:"))
            await asyncio.sleep(0.1)
    show("from Begin until everyone has a hand", time.perf_counter() - began, " s", 10, digits=1)


async def play_round(world: Bench, evening: Evening, tables: list[Table], first_dms: int) -> None:
    refusals, unanswered = count_429s(world), list[Player]()
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(keep_playing(evening, player, unanswered)) for player in evening.players]
        elsewhere = group.create_task(world.play(tables, MOVE_SECONDS, PLAY_SECONDS))
        await hand_out(evening)
        sample = await elsewhere
        for player in players:
            player.cancel()
    written_to = sum(bool(player.dms) for player in evening.players)
    show("entrants who were sent a DM", written_to, most=first_dms or None, digits=0)
    show("429s from the global limit", refusals[True], most=0, digits=0)
    show("other 429s", refusals[False], most=0, digits=0)
    show("entrants' presses unanswered", len(unanswered), most=0, digits=0)
    print(f"The other servers: {sample}")
    show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", 250, digits=0)


async def measure(command: str | None, game: str, entrants: int, others: int, first_dms: int) -> None:
    measure_seating(game, entrants)
    async with bench(command, NORMAL_PACE, latency=LATENCY, limits=True) as world:
        evening = Evening(await world.room(entrants))
        tables = [await world.table("twenty-nine", **LONGEST["twenty-nine"]) for _ in range(others)]
        await world.start()
        await world.open(tables)
        await world.play(tables, MOVE_SECONDS, SEATS * MOVE_SECONDS)
        # Only now, so that the other tables are played by DM. The sign-up outlasts the minute in which they count.
        world.bot.settings["PARLOUR_FIRST_DMS"] = str(first_dms)
        await world.restart()
        print(f"{entrants} entrants, beside {others} tables on other servers")
        await sign_up(evening, game)
        await play_round(world, evening, tables, first_dms)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--game", choices=GAMES, default="hearts")
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--others", type=int, default=20, help="tables on other servers")
    parser.add_argument("--first-dms", type=int, default=Settings().first_dms, help="with 0, everyone plays by DM")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.game, arguments.entrants, arguments.others, arguments.first_dms))
