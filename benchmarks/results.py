"""Whether a long past slows anything down. Run as `python -m benchmarks.results`.

Two bots run side by side. One's server has a year of 25,000 rated games among 1,000 players, with their purses, seasons
and weekly tournaments (`history.py`). The other's has ten times each. Four regulars have played a hundredth of those
games together, entered every tournament, and rank last. They play one-life Ranter, and after each game one of them
gives each command that reads what is stored, and a moderator voids the game. The bots take turns game by game, one
request at a time, with no latency or limits. Figures are medians, leaving out the first two games. Most of the time of
`/chips`, `/season` and `/tournament` goes on asking Discord whether those shown are still members.
"""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from typing import TypeAlias

from benchmarks import history
from benchmarks.common import Table, bench, new_parser, run, show
from tests.harness.messages import menus, text
from tests.harness.player import Player
from tests.harness.waiting import expect

WARM_UP_GAMES = 2
REST_SECONDS = 0.03  # for repaints to finish
MOST_RATIO = 1.5
SIGNS = {  # that a command's answer shows the stored past
    "leaderboard": "(you)",
    "stats": "Rating",
    "history": "Won by",
    "chips": "ichest",
    "season": "ichest",
    "tournament league": "1",
    "tournament champions": "Ranter",
    "tournament standings": "Ranter",
    "tables": "",
    "privacy": "",
}
Times: TypeAlias = defaultdict[str, list[float]]


async def play_once(table: Table, times: Times) -> None:
    room = table.room
    await table.open()
    await room.next_turn()
    await asyncio.sleep(10 * REST_SECONDS)
    while player := await room.next_turn():
        began = time.perf_counter()
        await player.move()
        is_last = not await room.next_turn()
        times["a game's last move" if is_last else "a move"].append(player.last_answer.seconds)
        if is_last:
            times["from that to the result"].append(time.perf_counter() - began)
        await asyncio.sleep(REST_SECONDS)
    await asyncio.sleep(10 * REST_SECONDS)


async def look_around(player: Player, rival: Player, times: Times) -> None:
    for command, sign in SIGNS.items():
        page = text(await player.slash(command))
        expect(sign in page, f"/{command} does not show the stored past: {page}")
        times[f"/{command}"].append(player.last_answer.seconds)
    expect("–" in text(await player.slash("stats", player=rival)), "/stats has no score between the two")
    times["/stats of a rival"].append(player.last_answer.seconds)


async def void_the_latest(moderator: Player, times: Times) -> None:
    listing = await moderator.slash("moderate void")
    times["/moderate void"].append(moderator.last_answer.seconds)
    (menu,) = menus(listing)
    await moderator.pick(listing, menu, [menu["options"][0]["value"]])
    expect("voided" in text(await moderator.press(listing, "void:")), "the game was not voided")
    times["voiding a game"].append(moderator.last_answer.seconds)


async def measure(command: str | None, scales: list[int], rounds: int) -> None:
    async with AsyncExitStack() as stack:
        tables = []
        for scale in scales:
            world = await stack.enter_async_context(bench(command))
            tables.append(await world.table("ranter", lives=1, timer=0))
            room, path = tables[-1].room, world.bot.database
            members = [*room.players, *(room.add_player() for _ in range(history.ENTRANTS - history.SEATS))]
            await asyncio.to_thread(history.write, path, room.guild.id, room.channel.id, [m.id for m in members], scale)
            began = time.perf_counter()
            await world.bot.start()
            took = time.perf_counter() - began
            print(f"At {scale}×: {path.stat().st_size / 2**20:.0f} MiB, and the bot started in {took:.1f} s")
        small, large = times = [Times(list) for _ in scales]
        for number in range(-WARM_UP_GAMES, rounds):
            for table, kept in zip(tables, times if number >= 0 else [Times(list)] * 2, strict=True):
                await play_once(table, kept)
                await look_around(*table.room.random.sample(table.room.players, 2), kept)
                await void_the_latest(table.room.add_moderator(), kept)
        for name in small:
            before, after = (1000 * statistics.median(kept[name]) for kept in (small, large))
            show(f"{name}: {before:.1f} ms, then {after:.1f} ms", after / before, "×", MOST_RATIO)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--scales", type=int, nargs=2, default=[1, 10])
    parser.add_argument("--games", type=int, default=8, help="at each scale")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.scales, arguments.games))
