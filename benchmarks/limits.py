"""Input past a limit. Run as `python -m benchmarks.limits`.

`parlour verify` is given files that are no records, of 200 MiB, and is timed as a whole process beside a true record.
The bot is given the longest name, time, zone and amount that Discord lets through. Then one person sends 2,000
presses, 500 a second, while ten other tables move. There is no latency and there are no limits.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import LONGEST, MOVE_SECONDS, Bench, Table, bench, new_parser, percentile, run, show
from tests.harness.messages import text
from tests.harness.player import Player
from tests.harness.waiting import expect

MEBIBYTES, FLOOD, FLOOD_RATE = 200, 2000, 500
FILES = {"one endless string": (b'"', b"a"), "endless nesting": (b"", b"["), "one endless number": (b"", b"9")}
RECORDS = Path(__file__).parent.parent / "tests/saved/records.jsonl"


def verify(name: str, file: Path, status: int) -> None:
    began, quiet = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    command = [sys.executable, "-m", "bot", "verify", str(file)]
    _, ended, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet), 0)
    expect(os.waitstatus_to_exitcode(ended) == status, f"{name} did not end with status {status}")
    show(f"{name}, peaking at {usage.ru_maxrss / 1024:.0f} MiB", time.perf_counter() - began, " s")


def files() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "record.json"
        file.write_text(RECORDS.read_text().splitlines()[0])
        verify("a true record", file, 0)
        for name, (start, filler) in FILES.items():
            with file.open("wb") as written:
                written.writelines([start, *[filler * 2**20] * MEBIBYTES])
            verify(name, file, 1)


async def typed(world: Bench) -> None:
    def answered(name: str, player: Player, answer: object) -> None:
        show(name, 1000 * player.last_answer.seconds, " ms", 250, digits=0)
        print(f"    {text(answer)[:110]!r}")

    room = await world.room(1)
    room.players.append(named := room.admit(world.user("\N{ARABIC LIGATURE BISMILLAH AR-RAHMAN AR-RAHEEM}" * 32)))
    for name, starts in (("digits", "9" * 100), ("spans", "999999d " * 12), ("times", "1:11 " * 20)):
        answer = await room.host.slash("tournament open", game="ranter", starts=starts, zone="UTC")
        answered(f"a start of 100 characters: {name}", room.host, answer)
    answer = await room.host.slash("tournament open", game="ranter", starts="20:00", zone="../" * 13)
    answered("a zone that is none", room.host, answer)
    await room.start("holdem", timer=0)
    player = await room.next_turn()
    answered("an amount of 20 digits", player, await player.type_amount("9" * 20))
    answered("a hand, with a name of 32 of the widest letter", named, await named.slash("hand"))


async def flood(world: Bench, others: list[Table]) -> None:
    room = await world.room(1)
    await room.start("hearts", timer=0)
    await room.next_turn()
    before, playing = world.bot.mebibytes()[0], asyncio.create_task(world.play(others, MOVE_SECONDS, 5))
    began, answers = time.perf_counter(), []
    for number in range(FLOOD):
        await asyncio.sleep(began + number / FLOOD_RATE - time.perf_counter())
        answers.append(asyncio.create_task(world.answered(room.host.send_slash("hand"))))
    print(f"{FLOOD:,} presses of one person")
    show("their slowest answer", 1000 * max(await asyncio.gather(*answers)), " ms", 3000, digits=0)
    show("the other tables' answer p99", 1000 * percentile((await playing).answers, 0.99), " ms", 250, digits=0)
    show("growth in memory", world.bot.mebibytes()[0] - before, " MiB", digits=1)


async def measure(command: str | None) -> None:
    files()
    async with bench(command) as world:
        others = [await world.table("twenty-nine", **LONGEST["twenty-nine"]) for _ in range(10)]
        await world.start()
        await world.open(others)
        await typed(world)
        await flood(world, others)


if __name__ == "__main__":
    run(measure(new_parser(__doc__).parse_args().command))
