from bisect import bisect_left

from bot.chat.delivery.pacer import REQUESTS_A_SECOND, Pacer, Urgency
from tests.tables.clock import ManualClock


def test_no_second_holds_fifty_requests_and_the_allowance_is_used():
    clock, times = ManualClock(), []
    pacer = Pacer(clock, REQUESTS_A_SECOND)
    for burst in range(3):
        for key in range(200):
            pacer.ask((burst, key), Urgency.TABLE, lambda: times.append(clock.now()))
        clock.advance(10)
    busiest = max(bisect_left(times, time + 1) - index for index, time in enumerate(times))
    assert (len(times), 42 <= busiest <= 47) == (600, True)


def test_the_awaited_hand_goes_first_and_an_overtaken_request_goes_once():
    clock, sent = ManualClock(), []
    pacer = Pacer(clock, REQUESTS_A_SECOND)
    asked = [*((key, Urgency.TABLE) for key in "abcdefg"), ("e", Urgency.TABLE), ("g", Urgency.AWAITED_HAND)]
    for key, urgency in asked:
        pacer.ask(key, urgency, lambda key=key: sent.append(key))
    pacer.withdraw("f")
    clock.advance(1)
    assert "".join(sent) == "abcdge"
