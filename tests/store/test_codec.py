import json
import math
import traceback
from collections.abc import Mapping
from dataclasses import dataclass

import pytest

from bot.store import codec
from rules.ranter import RANTER
from rules.text import tr
from tests.rules.helpers import CARD, Table, seeded

STATE = Table(RANTER, 3, seeded(1)).play("swap").state
SAVED = json.loads(codec.encode(STATE))

DAMAGED = {
    "not an object": ["KS"],
    "null": None,
    "a missing field": {key: value for key, value in SAVED.items() if key != "pack"},
    "text for a number": SAVED | {"dealer": "KS"},
    "a switch for a number": SAVED | {"dealer": True},
    "null for a number": SAVED | {"number": None},
    "text for a list": SAVED | {"pack": "KS"},
    "a number for a card": SAVED | {"hands": [[13], ["KS"], ["QS"]]},
    "a list for an option": SAVED | {"options": {"lives": ["KS"]}},
    "an unknown word": SAVED | {"events": [[0, "KS"]]},
    "a short tuple": SAVED | {"played": [[0]]},
    "a long tuple": SAVED | {"played": [[0, "draw", "KS", "QS"]]},
}


@pytest.mark.parametrize("data", DAMAGED.values(), ids=DAMAGED)
def test_damaged_data_is_refused_without_being_quoted(data):
    with pytest.raises(codec.UnreadableError, match=r"^the data is not a valid RanterState$") as refusal:
        codec.convert(type(STATE), data)
    assert not CARD.search("".join(traceback.format_exception(refusal.value)))


def test_fields_with_defaults_may_be_missing():
    older = {key: value for key, value in SAVED.items() if key not in ("discard", "last")}
    assert codec.convert(type(STATE), older | {"played": [move[:2] for move in SAVED["played"]]}) == STATE


def test_a_field_that_the_type_no_longer_has_is_passed_over():
    assert codec.convert(type(STATE), SAVED | {"retired": 1}) == STATE


@dataclass(frozen=True)
class Oddments:
    text: str
    name: str
    best: float
    by_seat: Mapping[int, tuple[str, ...]]


def test_what_an_outside_game_or_a_name_may_hold_comes_back():
    value = Oddments(tr("Deal"), "Zo\u00eb \ud83d", -math.inf, {2: ("KS",)})
    assert codec.decode(Oddments, codec.encode(value)) == value
