"""Plays a game against an installed Parlour: `python -m tests.process.installed PATH/TO/parlour`."""

import asyncio
import signal
import sys

from tests.harness.loopback import loopback
from tests.harness.waiting import expect, until


async def play(command):
    async with loopback() as world:
        room = await world.room(1)
        world.bot.command = command
        await world.bot.start()  # in an empty folder, so the migrations run
        await room.start("ranter", lives=1, level="hard")  # `hard` needs the worker processes
        await room.play_out(30)
        await until(lambda: any(message.attachments for message in room.public), "no picture was drawn", 30)
        expect(await world.bot.stop(signal.SIGTERM) == 0, "SIGTERM should end the bot with status 0")
        world.bot.check_database()


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1:]))
    print("The installed bot made its database, played a game, drew its pictures and stopped cleanly.")
