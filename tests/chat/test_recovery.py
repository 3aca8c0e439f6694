"""The remedy for every fault of every kind of request."""

from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from bot.chat.delivery import recovery
from bot.chat.delivery.api import PASSING, UNANSWERED, Fault
from bot.chat.delivery.messages import NO_EMOJI, Message, Token, Upload

FAULTS = get_args(Fault)
POSTED = {"channel": 1, "id": 2, "shown": "old", "picture": Upload("a.png", 3)}
TOKEN = Token("t", expires=1, target="@original")


def remedies(otherwise, **particular):
    """By fault. Unless it says otherwise, one that passes is retried, and a refused screen is made plainer."""
    usual = dict.fromkeys(PASSING, "retry") | {"no_uploads": "simplify", "malformed": "simplify"}
    return dict.fromkeys(FAULTS, otherwise) | usual | particular


POSTING = remedies("wait", channel_gone="give_up")
EDITING = remedies("wait", message_gone="post_again", post_anew="move", channel_gone="give_up")
EDITING_BY_TOKEN = remedies("drop_token", throttled="drop_token", post_anew="move")
POSTING_A_DM = remedies("give_up", channel_gone="reopen_dm")
REQUESTS = {
    "posting a table": (Message("table", channel=1), POSTING),
    "posting a result": (Message("result", channel=1, kind="lasting"), POSTING),
    "posting a ping": (Message("nudge", channel=1, kind="ping"), POSTING),
    "editing a table": (Message("table", **POSTED), EDITING),
    "editing a result": (Message("result", kind="lasting", **POSTED), EDITING),
    "editing a table by token": (Message("table", token=TOKEN, **POSTED), EDITING_BY_TOKEN),
    "moving a table": (Message("table", is_moving=True, **POSTED), remedies("stay", channel_gone="give_up")),
    "moving a result": (
        Message("result", kind="lasting", is_moving=True, **POSTED),
        remedies("stay", channel_gone="give_up"),
    ),
    "editing a ping": (
        Message("advice", kind="ping", **POSTED),
        remedies("wait", message_gone="give_up", post_anew="give_up", channel_gone="give_up"),
    ),
    "posting a DM": (Message("dm", channel=1, kind="dm"), POSTING_A_DM),
    "moving a DM": (Message("dm", kind="dm", is_moving=True, **POSTED), POSTING_A_DM),
    "editing a DM": (
        Message("dm", kind="dm", **POSTED),
        remedies("give_up", message_gone="post_again", post_anew="move", channel_gone="reopen_dm"),
    ),
    "editing a DM by token": (Message("dm", kind="dm", token=TOKEN, **POSTED), EDITING_BY_TOKEN),
    "posting a private hand": (
        Message("private", kind="private", token=replace(TOKEN, target=None)),
        remedies("drop_token", passing="drop_token", timeout="drop_token"),
    ),
    "editing a private hand": (Message("private", id=2, kind="private", token=TOKEN), remedies("drop_token")),
    "deleting": (
        Message("table", **POSTED).retired(),
        remedies(
            "give_up",
            post_anew="wait",
            forbidden="wait",
            thread_locked="wait",
            no_uploads="give_up",
            malformed="give_up",
        ),
    ),
    "deleting by token": (
        Message("table", token=TOKEN, **POSTED).retired(),
        remedies("drop_token", post_anew="wait", no_uploads="drop_token", malformed="drop_token"),
    ),
}
MESSAGES = {name: message for name, (message, _) in REQUESTS.items()}
CASES = [(f"{name}, on {fault}", message, fault) for (name, message), fault in product(MESSAGES.items(), FAULTS)]


def refusals(message, fault):
    """Each pause and the message that is left, for as long as every request meets the fault."""
    while route := message.route(0):
        remedy = recovery.remedy(message, route, fault)
        message = recovery.mended(message, remedy, fault, has_picture=True)
        yield recovery.pause(remedy, message.trouble.failures), message


@pytest.mark.parametrize("name", REQUESTS)
def test_the_first_remedy(name):
    message, expected = REQUESTS[name]
    assert {fault: recovery.remedy(message, message.route(0), fault) for fault in FAULTS} == expected


def test_the_table_has_every_remedy():
    assert {remedy for _, expected in REQUESTS.values() for remedy in expected.values()} == {*get_args(recovery.Remedy)}


def test_a_lasting_fault_is_not_hammered_and_is_given_up_in_the_end():
    for case, message, fault in CASES:
        pauses = [pause for (pause, _), _ in zip(refusals(message, fault), range(1000), strict=False)]
        assert len(pauses) <= recovery.MOST_FAILURES + 10, f"{case}: never given up"
        assert all(any(pauses[start : start + 6]) for start in range(len(pauses) - 5)), f"{case}: no pause in six tries"
        if fault not in PASSING and len(pauses) > 20:  # a refusal counts towards a ban
            assert sum(pauses[:20]) > 600, f"{case}: twenty refusals in ten minutes"


def test_a_fault_that_passes_never_forgets_a_posted_message_nor_makes_it_plainer():
    for case, message, fault in CASES:
        if message.id and fault in PASSING:
            for _, left in refusals(message, fault):
                assert left.id == message.id, case
                assert left.plainness == 0, case
                assert left.shown is None, case


def test_a_post_that_may_have_taken_effect_keeps_its_nonce():
    for case, message, fault in CASES:
        if message.is_new_to(message.route(0)) and fault in UNANSWERED:
            _, left = next(refusals(message, fault))
            assert left.route(0) is None or (left.id, left.serial) == (message.id, message.serial), case


def test_a_private_hand_never_takes_the_channels_route():
    for case, message, fault in CASES:
        if message.kind == "private":
            assert {left.route(0) for _, left in refusals(message, fault)} <= {"token", None}, case


@pytest.mark.parametrize(("name", "last"), [("editing a table", "wait"), ("editing a DM", "give_up")])
def test_what_cannot_be_made_plainer(name, last):
    assert recovery.remedy(replace(MESSAGES[name], plainness=NO_EMOJI), "channel", "malformed") == last
