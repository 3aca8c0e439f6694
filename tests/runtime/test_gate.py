import asyncio

import pytest

from bot.chat.delivery.sender import BURST, BURST_SECONDS
from bot.runtime.gate import Gate, Pacer
from tests.tables.clock import ManualClock


async def breathe():
    for _ in range(3):
        await asyncio.sleep(0)


async def test_the_pacer_keeps_under_fifty_a_second_and_serves_the_urgent_first():
    clock, passed = ManualClock(), []
    pacer = Pacer(BURST, BURST_SECONDS, clock)

    async def ask(rank, number):
        await pacer.wait(rank)
        passed.append((clock.now(), (rank, number)))

    asking = [asyncio.create_task(ask(number % 5, number)) for number in range(200)]
    while not all(task.done() for task in asking):
        await breathe()
        clock.advance(0.002)
    times, order = zip(*passed, strict=True)
    assert 40 <= max(sum(start <= time <= start + 1 for time in times) for start in times) < 50
    assert list(order[BURST:]) == sorted(order[BURST:])


@pytest.mark.parametrize("is_granted", [False, True])
async def test_a_cancelled_wait_passes_its_place_on(is_granted):
    gate = Gate(1)
    await gate.enter(0)
    first, second = asyncio.create_task(gate.enter(0)), asyncio.create_task(gate.enter(1))
    await breathe()
    for step in (gate.leave, first.cancel) if is_granted else (first.cancel, gate.leave):
        step()
    await breathe()
    assert first.cancelled()
    assert second.done()
    assert gate.free == 0
    gate.leave()
    assert gate.free == 1


async def test_a_cancelled_wait_leaves_the_queue_although_its_turn_never_comes():
    gate = Gate(0)
    waits = [asyncio.create_task(gate.enter(rank)) for rank in (0, 4, 4)]
    await breathe()
    waits[1].cancel()
    await breathe()
    assert gate.waiting == 2


async def test_a_place_that_is_given_back_costs_no_time_and_is_not_freed_twice():
    clock = ManualClock()
    pacer = Pacer(1, 10, clock)
    give_back = await pacer.wait(0)
    second = asyncio.create_task(pacer.wait(0))
    await breathe()
    give_back()
    await breathe()
    assert second.done()
    clock.advance(10)
    assert pacer.free == 1
