"""The CPU that a move costs, against a bare discord.py client. Run as `python -m benchmarks.cpu`.

Forty tables of four make about 83 moves a second in all, with 50 ms of latency and no limits, while every press and
request is recorded. Parlour is then stopped, and `benchmarks.bare` connects to the same loopback Discord with the same
intents, receives the same presses at the same intervals, and sends the same requests. CPU is user and system time of
all threads. The target is against the ordinary client; the raw one shows how much of that is discord.py's models.
"""

import argparse
import asyncio
import json
import pickle
import sys
import time
from collections import defaultdict
from typing import Any

from benchmarks import bare
from benchmarks.common import LATENCY, LONGEST, MOVE_SECONDS, Bench, Table, bench, run, show
from tests.loopback.players import expect, until


class Recording:
    def __init__(self, world: Bench, tables: list[Table]) -> None:
        self._world = world.wire.world
        self._latest: dict[int, str] = {}  # the button last pressed, by the table's channel
        self._rooms = {table.room.channel_id: table.room for table in tables}
        self._rooms |= {self._world.dm_channels[p.id]: table.room for table in tables for p in table.room.players}
        self.pictures = [(message, message.attachments) for table in tables for message in table.room.public()]
        self.presses: list[tuple[float, Any]] = []
        self.script: defaultdict[str, list[bare.Request]] = defaultdict(list)

    def event(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            self.presses.append((time.perf_counter(), payload))
            self._latest[self._rooms[int(payload["channel_id"])].channel_id] = payload["data"]["custom_id"]

    def request(self, method: str, path: str, body: Any, files: list[Any]) -> None:
        _, kind, major, *rest = path.split("/")
        if kind == "channels":
            route, channel, message = (
                ("post", int(major), 0) if method == "POST" else ("edit", int(major), int(rest[1]))
            )
        else:
            press = self._world.interactions[self._world.interaction_tokens[rest[0]]]
            route, body = ("answer", body["data"]) if kind == "interactions" else ("token", body)
            channel, message = press.channel_id, press.source_message_id or press.message_id
        uploads = [(file.filename, file.fp.getvalue(), file.description) for file in files]
        if custom_id := self._latest.get(self._rooms[channel].channel_id):
            copy = {key: value for key, value in json.loads(json.dumps(body)).items() if "nonce" not in key}
            self.script[custom_id].append(bare.Request(route, channel, message, copy, uploads))

    async def press(self, channel_id: int, message_id: int, custom_id: str, shown: Any = None) -> None:
        players = self._rooms[channel_id].players
        player = next((p for p in players if self._world.dm_channels[p.id] == channel_id), players[0])
        await player.press(self._world.get_message(channel_id, message_id), {"custom_id": custom_id}, shown)


async def replay(world: Bench, recording: Recording, style: str) -> tuple[float, list[int]]:
    """The bare client's seconds of CPU, and the size of each request that it sent."""
    wire, bot, sizes = world.wire, world.bot, []
    wire.on_request = lambda *_: None
    bot.command = [sys.executable, bare.__file__, style, str(bot.folder / "script")]
    await bot.launch()
    for message, attachments in recording.pictures:
        message.attachments = attachments  # as when the recording began
    await until(lambda: wire.shards, "the bare client did not connect", 30)
    await asyncio.sleep(2.5)
    requests = [request for requests in recording.script.values() for request in requests]
    for channel_id, message_id in {(each.channel, each.message) for each in requests if each.route == "token"}:
        await recording.press(channel_id, message_id, "warm up")  # which gives it the message's token
    wire.on_request = lambda method, path, body, files: sizes.append(size(body.get("data", body), files))
    cpu, shift = bot.cpu_seconds(), time.perf_counter() - recording.presses[0][0]
    async with asyncio.TaskGroup() as pressing:
        for at, payload in recording.presses:
            await asyncio.sleep(at + shift - time.perf_counter())
            shown, custom_id = payload["message"], payload["data"]["custom_id"]
            pressing.create_task(recording.press(int(payload["channel_id"]), int(shown["id"]), custom_id, shown))
    await asyncio.sleep(1)
    cpu = bot.cpu_seconds() - cpu
    await bot.stop()
    expect(len(sizes) == len(requests), f"the bare client sent {len(sizes)} requests, and Parlour {len(requests)}")
    return cpu, sizes


def size(body: Any, files: list[Any]) -> int:
    return len(json.dumps(body)) + sum(len(file.fp.getvalue()) for file in files)


async def measure(game: str, count: int, seconds: float) -> None:
    async with bench(latency=LATENCY) as world:
        wire, period = world.wire, MOVE_SECONDS * 0.4
        tables = [world.table(game, **LONGEST[game]) for _ in range(count)]
        await world.start()
        await world.open(tables)
        await world.play(tables, period, 8 * period, again=False)
        await asyncio.sleep(1)
        recording, cpu, intents = Recording(world, tables), world.bot.cpu_seconds(), wire.shards[0].intents.value
        wire.world.subscribers.append(recording.event)
        wire.on_request = recording.request
        sample = await world.play(tables, period, seconds, again=False)
        await asyncio.sleep(1)
        cpu = world.bot.cpu_seconds() - cpu
        wire.world.subscribers.remove(recording.event)
        await world.bot.stop()
        print(f"{count} tables of {game}: {sample}")

        def report(name: str, cpu: float, sizes: list[int]) -> None:
            traffic = f"{len(sizes) / sample.moves:.2f} requests, {sum(sizes) / sample.moves:,.0f} bytes"
            show(f"{name} ({traffic})", 1000 * cpu / sample.moves, " ms")

        report("Parlour", cpu, [size(r.body, r.uploads()) for requests in recording.script.values() for r in requests])
        script = {custom_id: [*map(tuple, requests)] for custom_id, requests in recording.script.items()}
        (world.bot.folder / "script").write_bytes(pickle.dumps((intents, script)))
        for style, most in (("ordinary", 2), ("raw", None)):
            baseline, sizes = await replay(world, recording, style)
            report(f"{style} client", baseline, sizes)
            show(f"Parlour against the {style} client", cpu / baseline, "×", most)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=LONGEST, default="twenty-nine")
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=30, help="for each of the three clients")
    arguments = parser.parse_args()
    run(measure(arguments.game, arguments.tables, arguments.seconds))
