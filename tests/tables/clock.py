import asyncio
from dataclasses import dataclass

from bot.runtime.clock import Clock


@dataclass(eq=False)
class Timer:
    at: float
    callback: object
    pending: list

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class ManualClock(Clock):
    def __init__(self):
        self.time, self.pending = 1_000_000.0, []
        self.sleepers = set()

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        self.pending.append(Timer(self.time + max(seconds, 1e-6), callback, self.pending))
        return self.pending[-1]

    async def sleep(self, seconds):
        woken, task = asyncio.Event(), asyncio.current_task()
        self.sleepers.add(task)
        self.call_later(seconds, lambda: (self.sleepers.discard(task), woken.set()))
        await woken.wait()

    def advance(self, seconds):
        end = self.time + seconds
        while due := [timer for timer in self.pending if timer.at <= end]:
            timer = min(due, key=lambda timer: timer.at)
            timer.cancel()
            self.time = timer.at
            timer.callback()
        self.time = end
