"""The remedy for every fault of every kind of request."""

from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from bot.chat.delivery import recovery
from bot.chat.delivery.api import PASSING, UNANSWERED, Fault
from bot.chat.delivery.messages import NO_EMOJI, Message

FAULTS = get_args(Fault)
NEW, POSTED = {"channel": 1}, {"channel": 1, "id": 2, "shown": "old", "picture": "a.png", "attachment": 3}
TOKEN = {"token": "t", "expires": 1, "target": "@original"}
LETTERS = {
    "r": "retry",
    "w": "wait",
    "t": "drop_token",
    "s": "simplify",
    "p": "post_again",
    "m": "move",
    "y": "stay",
    "o": "reopen_dm",
    "g": "give_up",
}
# A letter for each fault, in the order of `Fault`: passing, timeout, throttled | late, token | message_gone, post_anew,
# channel_gone | forbidden, thread_locked | dms_closed, dms_throttled | no_uploads, malformed
TABLE = [
    ("table result nudge advice", NEW, "rrr ww wwg ww ww ss"),
    ("table result", POSTED, "rrr ww pmg ww ww ss"),
    ("table result", POSTED | {"is_moving": True}, "rrr yy yyg yy yy ss"),
    ("table", POSTED | TOKEN, "rrt tt tmt tt tt ss"),
    ("nudge advice", POSTED, "rrr ww ggg ww ww ss"),
    ("dm", NEW, "rrr gg ggo gg gg ss"),
    ("dm", POSTED, "rrr gg pmo gg gg ss"),
    ("dm", POSTED | {"is_moving": True}, "rrr gg ggo gg gg ss"),
    ("dm", POSTED | TOKEN, "rrt tt tmt tt tt ss"),
    ("private", TOKEN | {"is_ephemeral": True, "target": None}, "ttr tt ttt tt tt ss"),
    ("private", TOKEN | {"is_ephemeral": True, "id": 2}, "rrr tt ttt tt tt ss"),
    ("old", POSTED, "rrr gg gwg ww gg gg"),
    ("old", POSTED | TOKEN, "rrr tt twt tt tt tt"),
]
ROWS = [(Message(role, **fields), letters) for roles, fields, letters in TABLE for role in roles.split()]
CASES = list(product((message for message, _ in ROWS), FAULTS))


def refusals(message, fault):
    """Each remedy, its pause and the message that it leaves, for as long as every request meets the fault."""
    while route := message.route(0):
        remedy = recovery.remedy(message, route, fault)
        message = recovery.mended(message, remedy, fault, has_picture=True)
        yield remedy, recovery.pause(remedy, message.failures), message


@pytest.mark.parametrize(("message", "letters"), ROWS, ids=lambda value: getattr(value, "role", value))
def test_the_first_remedy(message, letters):
    expected = {fault: LETTERS[letter] for fault, letter in zip(FAULTS, letters.replace(" ", ""), strict=True)}
    assert {fault: recovery.remedy(message, message.route(0), fault) for fault in FAULTS} == expected


def test_the_table_has_every_remedy():
    assert {*LETTERS.values()} == {*get_args(recovery.Remedy)}


def test_a_lasting_fault_is_not_hammered_and_is_given_up_in_the_end():
    for message, fault in CASES:
        pauses = [pause for (_, pause, _), _ in zip(refusals(message, fault), range(1000), strict=False)]
        assert len(pauses) <= recovery.MOST_FAILURES + 10, (message.role, fault)
        assert all(any(pauses[start : start + 6]) for start in range(len(pauses) - 5)), (message.role, fault)
        if fault not in PASSING and len(pauses) > 20:  # a refusal counts towards a ban
            assert sum(pauses[:20]) > 600, (message.role, fault)


def test_a_fault_that_passes_never_forgets_a_posted_message_nor_makes_it_plainer():
    for message, fault in product((message for message, _ in ROWS if message.id), PASSING):
        for _, _, left in refusals(message, fault):
            assert left.id == message.id
            assert left.plainness == 0
            assert left.shown is None


def test_a_post_that_may_have_taken_effect_keeps_its_nonce():
    for message, fault in product((message for message, _ in ROWS if message.is_new), UNANSWERED):
        _, _, left = next(refusals(message, fault))
        assert left.route(0) is None or (left.id, left.serial) == (message.id, message.serial)


def test_a_private_hand_never_takes_the_channels_route():
    for message, fault in CASES:
        if message.is_ephemeral:
            assert {left.route(0) for _, _, left in refusals(message, fault)} <= {"token", None}


@pytest.mark.parametrize(("role", "last"), [("table", "wait"), ("dm", "give_up")])
def test_what_cannot_be_made_plainer(role, last):
    plainest = replace(Message(role, **POSTED), plainness=NO_EMOJI)
    assert recovery.remedy(plainest, "channel", "malformed") == last
