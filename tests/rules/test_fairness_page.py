"""Each game's `check_shuffles` follows docs/fairness.md alone, to show that the page is enough."""

import json
import re
from pathlib import Path

import pytest

from rules.registry import GAMES
from rules.verify import verify
from tests.games import FACTS
from tests.rules.fairness import PACK, shuffle
from tests.rules.helpers import simulated

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("key", GAMES)
def test_the_page_is_enough_to_derive_every_deal(key):
    for size in GAMES[key].seats:
        FACTS[key].check_shuffles(simulated(key, size))


@pytest.mark.parametrize("key", GAMES)
def test_the_checker_notices_another_public_input(key):
    record = simulated(key, GAMES[key].seats[0])
    record["shuffle"]["public_input"] = "another"
    with pytest.raises(AssertionError):
        FACTS[key].check_shuffles(record)


def test_the_pages_examples_are_true():
    record = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
    FACTS[record["game"]].check_shuffles(record)
    assert verify(record) == record["shuffle"]["commitment"]
    assert " ".join(shuffle(record, PACK, "deal/1")) in " ".join(PAGE.split())
