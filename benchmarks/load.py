"""Busy tables inside Discord's limits. Run as `python -m benchmarks.load`.

Tables of four people, with hands by DM, are opened through the lobby. Each makes a move every 1.2 s, with limits on and
50 ms of latency. After 10 to 13 moves to warm up, which put the tables out of step, one spell is measured. Then the
loopback Discord expires every token that came from a server's channel, and another spell is measured. A table's lag is
its longest time without a repaint, which is the most by which it can have been behind.
"""

from benchmarks.common import LATENCY, LONGEST, MOVE_SECONDS, SEATS, Sample, bench, new_parser, percentile, run, show


def report(title: str, sample: Sample, *, has_tokens: bool) -> None:
    print(f"{title}: {sample}")
    show("globally limited requests a move", sample.a_move("global"), most=0.3 if has_tokens else None)
    show("all requests a move", sample.a_move("global", "interaction"), most=3.5 if has_tokens else None)
    show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", 250, digits=0)
    show("handover p95", 1000 * percentile(sample.handovers, 0.95), " ms", 400, digits=0)
    show("429s, as a share of moves", 100 * sample.a_move("429"), "%", 2)
    show("presses unanswered", sample.unanswered, most=0, digits=0)
    show("lag of the worst table", max(sample.lags), " s", 5, digits=1)


async def measure(command: str | None, game: str, count: int, seconds: float) -> None:
    async with bench(command, latency=LATENCY) as world:
        tables = [await world.table(game, **LONGEST[game]) for _ in range(count)]
        await world.start()
        await world.open(tables)
        world.wire.limits = True
        for ahead in range(1, SEATS):  # or every table would reach its showdown in the same second
            await world.play([t for i, t in enumerate(tables) if i % SEATS >= ahead], MOVE_SECONDS, MOVE_SECONDS)
        await world.play(tables, MOVE_SECONDS, 10 * MOVE_SECONDS)
        report(f"{count} tables of {game}", await world.play(tables, MOVE_SECONDS, seconds), has_tokens=True)
        world.wire.expire_table_tokens()
        report("With their tokens expired", await world.play(tables, MOVE_SECONDS, seconds), has_tokens=False)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--game", choices=LONGEST, default="twenty-nine")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, help="of each spell: 40, or 18 in games that would end sooner")
    arguments = parser.parse_args()
    usual = 40 if arguments.game.startswith("twenty") else 18
    run(measure(arguments.command, arguments.game, arguments.tables, arguments.seconds or usual))
