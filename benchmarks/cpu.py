"""CPU for a move, and resident memory, beside other programs. Run as `python -m benchmarks.cpu`.

Forty tables of four, in every game and language, make about 83 moves a second in all, with 50 ms of latency and no
limits. CPU is user and system time of all threads, and memory is the resident set of the bot and its workers when play
ends. Each side runs in a new process, several times, and the sides take turns to go first. Figures are medians, with
the least and the most; a ratio is taken within each repeat.

With `--beside COMMAND` the other side is another Parlour, such as an installed release. Otherwise every press and
request is recorded, and `benchmarks.bare` connects to the same loopback Discord with the same intents, receives the
same presses at the same intervals, and sends the same requests. The gap between its ordinary and its raw style is
the cost of discord.py's models. Parlour must go before those two, since they replay it.
"""

import asyncio
import json
import pickle
import sys
import time
from collections import defaultdict
from typing import Any, NamedTuple

from benchmarks import bare
from benchmarks.common import (
    LATENCY,
    LOCALES,
    LONGEST,
    MOVE_SECONDS,
    Bench,
    Table,
    bench,
    mixture,
    new_parser,
    run,
    show_spread,
)
from tests.harness.waiting import expect, until
from tests.loopback.api import Request

OURS, THEIRS = "Parlour", "the other Parlour"
TARGETS = {"the ordinary client": 2, "the raw client": 1.4, THEIRS: 1}


class Cost(NamedTuple):
    milliseconds: float  # of CPU, for a move
    mebibytes: float


class Recording:
    def __init__(self, world: Bench, tables: list[Table]) -> None:
        self._backend = world.wire.backend
        self._latest: dict[int, str] = {}  # the button last pressed, by the table's channel
        self._rooms = {table.room.channel.id: table.room for table in tables}
        self._rooms |= {self._backend.dm_channels[p.id]: table.room for table in tables for p in table.room.players}
        self.pictures = [(message, message.attachments) for table in tables for message in table.room.public]
        self.presses: list[tuple[float, Any]] = []
        self.script: defaultdict[str, list[bare.Request]] = defaultdict(list)

    def event(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            self.presses.append((time.perf_counter(), payload))
            self._latest[self._rooms[int(payload["channel_id"])].channel.id] = payload["data"]["custom_id"]

    def request(self, request: Request) -> None:
        method, path, body, _, files, _ = request
        _, kind, major, *rest = path.split("/")
        if kind == "guilds":
            return  # a check of someone's membership, which only Parlour is charged for
        if kind == "channels":
            route, channel, message = (
                ("post", int(major), 0) if method == "POST" else ("edit", int(major), int(rest[1]))
            )
        else:
            press = self._backend.interactions[self._backend.interaction_tokens[rest[0]]]
            route, body = ("answer", body["data"]) if kind == "interactions" else ("token", body)
            channel, message = press.channel_id, press.source_message_id or press.message_id
        uploads = [(file.filename, file.fp.getvalue(), file.description) for file in files]
        if custom_id := self._latest.get(self._rooms[channel].channel.id):
            copy = {key: value for key, value in json.loads(json.dumps(body)).items() if "nonce" not in key}
            if copy.get("attachments") and not uploads:
                del copy["attachments"]  # a kept picture has another id in the replay, and stays if none is listed
            self.script[custom_id].append(bare.Request(route, channel, message, copy, uploads))

    async def press(self, channel_id: int, message_id: int, custom_id: str, shown: Any = None) -> None:
        players = self._rooms[channel_id].players
        player = next((p for p in players if self._backend.dm_channels[p.id] == channel_id), players[0])
        await player.press_anyway(self._backend.get_message(channel_id, message_id), custom_id, shown)


async def replay(world: Bench, recording: Recording, style: str, moves: int) -> Cost:
    wire, bot, sent = world.wire, world.bot, []
    wire.inspect, wire.api.checks_form = lambda _: None, False  # discord.py sends no User-Agent on token routes
    bot.command = [sys.executable, bare.__file__, style, str(bot.folder / "script")]
    await bot.launch()
    for message, attachments in recording.pictures:
        message.attachments = attachments  # as when the recording began
    await until(lambda: wire.shards, "the bare client did not connect", 30)
    await asyncio.sleep(2.5)
    requests = [request for requests in recording.script.values() for request in requests]
    for channel_id, message_id in {(each.channel, each.message) for each in requests if each.route == "token"}:
        await recording.press(channel_id, message_id, "warm up")  # which gives it the message's token
    wire.inspect = sent.append
    cpu, shift = bot.cpu_seconds(), time.perf_counter() - recording.presses[0][0]
    async with asyncio.TaskGroup() as pressing:
        for at, payload in recording.presses:
            await asyncio.sleep(at + shift - time.perf_counter())
            shown, custom_id = payload["message"], payload["data"]["custom_id"]
            pressing.create_task(recording.press(int(payload["channel_id"]), int(shown["id"]), custom_id, shown))
    await asyncio.sleep(1)
    cost = Cost(1000 * (bot.cpu_seconds() - cpu) / moves, sum(bot.mebibytes()))
    await bot.stop()
    expect(len(sent) == len(requests), f"the bare client sent {len(sent)} requests, and Parlour {len(requests)}")
    return cost


async def play(
    command: str | None, styles: list[str], seated: list[tuple[str, str]], seconds: float
) -> tuple[Cost, dict[str, Cost]]:
    """What one run costs a Parlour, and then each of these styles of bare client."""
    async with bench(command, latency=LATENCY) as world:
        wire, period = world.wire, MOVE_SECONDS * 0.4
        tables = [await world.table(game, locale=locale, **LONGEST[game]) for game, locale in seated]
        await world.start()
        await world.open(tables)
        await world.play(tables, period, 8 * period, again=False)
        await asyncio.sleep(1)
        recording, cpu, intents = Recording(world, tables), world.bot.cpu_seconds(), wire.shards[0].intents.value
        wire.backend.subscribers.append(recording.event)
        wire.inspect = recording.request
        sample = await world.play(tables, period, seconds, again=False)
        await asyncio.sleep(1)
        cost = Cost(1000 * (world.bot.cpu_seconds() - cpu) / sample.moves, sum(world.bot.mebibytes()))
        wire.backend.subscribers.remove(recording.event)
        await world.bot.stop()
        print(f"{command or 'This checkout'}, {len(tables)} tables: {sample}", flush=True)
        script = {custom_id: [*map(tuple, requests)] for custom_id, requests in recording.script.items()}
        (world.bot.folder / "script").write_bytes(pickle.dumps((intents, script)))
        return cost, {f"the {style} client": await replay(world, recording, style, sample.moves) for style in styles}


def report(repeats: list[dict[str, Cost]]) -> None:
    for title, unit, field in (("CPU for a move", " ms", 0), ("Resident memory", " MiB", 1)):
        print(f"{title}, median of {len(repeats)}")
        for side in sorted(repeats[0]):
            show_spread(side, [costs[side][field] for costs in repeats], unit)
            if side == THEIRS or (side != OURS and field == 0):  # a bare client's memory is mostly its script
                ratios = [costs[OURS][field] / costs[side][field] for costs in repeats]
                show_spread(f"{OURS} against it", ratios, "×", TARGETS.get(side))


async def measure(command: str | None, beside: str | None, repeats: int, *load: Any) -> None:
    measured = []
    for number in range(repeats):
        order = -1 if number % 2 else 1
        if beside:
            sides = [(OURS, command), (THEIRS, beside)][::order]
            measured.append({side: (await play(each, [], *load))[0] for side, each in sides})
        else:
            cost, bare_costs = await play(command, ["ordinary", "raw"][::order], *load)
            measured.append({OURS: cost} | bare_costs)
    report(measured)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--beside", metavar="COMMAND", help="another `parlour` to compare with, as for --command")
    parser.add_argument("--game", choices=LONGEST, nargs="+", default=LONGEST, help="all by default")
    parser.add_argument("--locale", choices=LOCALES, nargs="+", default=LOCALES, help="all by default")
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=15, help="of each side's turn")
    parser.add_argument("--repeats", type=int, default=4)
    arguments = parser.parse_args()
    load = mixture(arguments.tables, arguments.game, arguments.locale), arguments.seconds
    run(measure(arguments.command, arguments.beside, arguments.repeats, *load), 1800)
