import json
import traceback

import pytest

from rules import snapshot
from rules.ranter import RANTER
from tests.rules.helpers import CARD, Table, seeded

STATE = Table(RANTER, 3, seeded(1)).play("swap").state
SAVED = json.loads(snapshot.dumps(STATE))

DAMAGED = {
    "not an object": ["KS"],
    "null": None,
    "a missing field": {key: value for key, value in SAVED.items() if key != "pack"},
    "an unknown field": SAVED | {"KS": 1},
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
    with pytest.raises(snapshot.SnapshotError, match=r"^the data is not a valid RanterState$") as refusal:
        snapshot.load(type(STATE), data)
    assert not CARD.search("".join(traceback.format_exception(refusal.value)))


def test_fields_with_defaults_may_be_missing():
    older = {key: value for key, value in SAVED.items() if key not in ("discard", "last")}
    assert snapshot.load(type(STATE), older | {"played": [move[:2] for move in SAVED["played"]]}) == STATE
