"""Whether stored results slow anything down. Run as `python -m benchmarks.results`.

Two bots run side by side, with 100,000 and 1,000,000 results. All are on the measured server: a year of rated games of
four among 1,000 players in 20 channels, with their games, totals and ratings rows (all time and monthly), but without
records, ledgers or rating steps, which are read only by a game's id. Four of those players play one-life Ranter in one
of those channels, and each asks for /leaderboard and /stats after every game. The bots take turns game by game, one
request at a time, with no latency or limits. Figures are medians, leaving out the first two games.
"""

import asyncio
import json
import os
import sqlite3
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

from benchmarks.common import SEATS, Table, bench, new_parser, run, show
from bot.store import files, games, standings
from bot.tables import ratings
from rules.registry import GAMES
from tests.harness.messages import text
from tests.harness.room import Room
from tests.harness.waiting import expect

PLAYERS, CHANNELS, YEAR = 1000, 20, 365 * 86400
RESULT_COLUMNS = "game_id, seat, user_id, server_id, game, ended_at, score, place, won, rating, rating_change"
WARM_UP_GAMES = 2
REST_SECONDS = 0.03  # for repaints to finish
TARGETS = {"a move": 1.3, "a game's last move": 1.3, "from that to the result": 1.3, "/leaderboard": 1.5, "/stats": 1.5}


def fill(path: Path, room: Room, count: int) -> None:
    random, now, server, keys = Random(1), time.time(), room.guild.id, list(GAMES)
    users = [*(player.id for player in room.players), *(server + 1000 + n for n in range(PLAYERS - SEATS))]
    channels = [room.channel.id, *(server - 1 - n for n in range(CHANNELS - 1))]
    boards: defaultdict[tuple[str, str, int], list[int]] = defaultdict(lambda: [ratings.STARTING_RATING, 0, 0])
    files.prepare(path, files.migrations())
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        db.execute("INSERT INTO servers (id) VALUES (?)", (server,))
        for number in range(count // SEATS):
            at, game, channel = now - YEAR * (1 - number * SEATS / count), random.choice(keys), random.choice(channels)
            game_id, month, rows = server - (int(1000 * (now - at)) << 22), ratings.month_of(at), []
            for seat, user in enumerate(random.sample(users, SEATS)):
                change, won = 12 - 8 * seat + random.randint(-3, 3), seat == 0
                for period in (month, standings.ALL_TIME):
                    entry = boards[game, period, user]
                    entry[:] = entry[0] + change, entry[1] + 1, entry[2] + 1 if won else entry[2]
                rows.append((game_id, seat, user, server, game, at, SEATS - seat, seat + 1, won, entry[0], change))
            games.begin(db, games.GameRow(game_id, server, channel, channel, game, "{}", 0, "finished", at))
            db.executemany(f"INSERT INTO results ({RESULT_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        for (game, period, user), (rating, played, won) in boards.items():
            mu = 12 + (rating - ratings.STARTING_RATING) / ratings.POINTS_A_UNIT
            rated = standings.Rating(user, mu, 4.0, rating, played, won, is_provisional=False)
            standings.save_rating(db, standings.RatingList(server, game, period), rated)
            if period == standings.ALL_TIME:
                totals = (user, server, game, played, won, json.dumps({"deals": 4 * played}))
                db.execute("INSERT INTO totals VALUES (?, ?, ?, '', 0, ?, ?, 0, 3, ?)", totals)
    with path.open("rb+") as written:
        os.fsync(written.fileno())  # now, rather than during the bot's first commits


async def play_once(table: Table, times: defaultdict[str, list[float]]) -> None:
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
    for player in room.players:
        for command, sign in (("leaderboard", f"of {PLAYERS // 10}"), ("stats", "Rating")):
            page = await player.slash(command)
            expect(page and sign in text(page), f"/{command} does not show the stored results")
            times[f"/{command}"].append(player.last_answer.seconds)


async def measure(command: str | None, sizes: list[int], rounds: int) -> None:
    async with AsyncExitStack() as stack:
        tables = []
        for count in sizes:
            world = await stack.enter_async_context(bench(command))
            tables.append(await world.table("ranter", lives=1, timer=0))
            await asyncio.to_thread(fill, world.bot.database, tables[-1].room, count)
            began = time.perf_counter()
            await world.bot.start()
            size = world.bot.database.stat().st_size / 2**20
            print(f"{count:,} results: {size:.0f} MiB, and the bot started in {time.perf_counter() - began:.1f} s")
        small, large = times = [defaultdict[str, list[float]](list) for _ in sizes]
        for number in range(-WARM_UP_GAMES, rounds):
            for table, kept in zip(tables, times, strict=True):
                await play_once(table, kept if number >= 0 else defaultdict(list))
        for name, most in TARGETS.items():
            before, after = (1000 * statistics.median(kept[name]) for kept in (small, large))
            show(f"{name}: {before:.1f} ms, then {after:.1f} ms", after / before, "×", most)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--results", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--games", type=int, default=40, help="at each size")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.results, arguments.games))
