import asyncio
import time


class FallsShortError(AssertionError):
    """The product did not do what its docs say."""


def expect(condition, complaint):
    if not condition:
        raise FallsShortError(complaint)


async def until(probe, complaint, seconds=10.0):
    """Polls in real time, and returns what the probe found."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        expect(time.monotonic() < deadline, complaint)
        await asyncio.sleep(0.01)
    return found
