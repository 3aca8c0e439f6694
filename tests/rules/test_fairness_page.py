"""A checker written from docs/fairness.md alone, to show that the page is enough."""

import hashlib
import hmac
import itertools
import json
import re
from pathlib import Path
from random import Random

import pytest

from rules.registry import GAMES
from rules.simulate import play_game
from rules.verify import verify
from tests.rules.helpers import varied_options

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for suit in "SHDC" for rank in RANKS]


def shuffle(record, items, label):
    key, public_input = record["shuffle"]["seed"].encode(), record["shuffle"]["public_input"]
    blocks = (hmac.new(key, f"{public_input}:{label}:{n}".encode(), hashlib.sha256).digest() for n in itertools.count())
    words = (int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4))
    items = list(items)
    for i in reversed(range(1, len(items))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def first_banker(record, seats):
    cuts = []
    while len(seats) > 1:
        cut = dict(zip(seats, shuffle(record, PACK, f"cut/{len(cuts) + 1}"), strict=False))
        cuts.append([{"seat": seat, "card": card} for seat, card in cut.items()])
        lowest = min((card[:-1] for card in cut.values()), key=RANKS.index)
        seats = [seat for seat in seats if cut[seat][:-1] == lowest]
    assert record["cut"] == cuts
    return seats[0]


def check_ranter(record, deal, number, order):
    pack = shuffle(record, PACK, f"deal/{number}")
    hands = {seat: [pack.pop(0)] for seat in order}
    assert deal["hands"] == [hands.get(seat, []) for seat in range(len(record["seats"]))]
    assert all(move["card"] == pack[0] for move in deal["moves"] if move["move"] == "draw")


def check_adding(record, deal, number, order):
    pack, hands = shuffle(record, PACK, f"deal/{number}"), [[] for _ in order]
    for seat in order * (52 // len(order)):
        hands[seat].append(pack.pop(0))
    assert deal["hands"] == hands


def check_sixteen(record, deal, number, order):
    available = [card for card in PACK if card[0] not in "68" or card == "8D"]
    for turn, seat in enumerate(order, 1):
        pack = shuffle(record, available, f"deal/{number}/turn/{turn}")
        hand = [pack.pop(0), pack.pop(0)]
        assert deal["hands"][seat] == hand
        for move in deal["moves"]:
            if move["seat"] == seat and move["move"] != "stand":
                hand = [card for card in hand if move["move"] != f"exchange:{card}"] + [pack.pop(0)]
                assert move["card"] == hand[-1]
        available = [card for card in available if card not in hand]


def check(record):
    assert hashlib.sha256(record["shuffle"]["seed"].encode()).hexdigest() == record["shuffle"]["commitment"]
    game, size = record["game"], len(record["seats"])
    playing = list(range(size))
    dealer = first_banker(record, playing) if game == "sixteen" else shuffle(record, playing, "dealer")[0]
    for number, deal in enumerate(record["deals"], 1):
        assert deal["dealer"] == dealer
        order = sorted(playing, key=lambda seat: (seat - deal["dealer"] - 1) % size)
        {"ranter": check_ranter, "sixteen": check_sixteen}.get(game, check_adding)(record, deal, number, order)
        playing = [seat for seat in order if game != "ranter" or deal["scores"][seat]]
        dealer = playing[0]


def simulated(key, size, index):
    return play_game(GAMES[key], ["random"] * size, varied_options(GAMES[key], Random(index)), size, index)


@pytest.mark.parametrize(("key", "size"), [(key, size) for key, game in GAMES.items() for size in game.seats])
def test_the_page_is_enough_to_derive_every_deal(key, size):
    for index in range(3):
        check(simulated(key, size, index))


@pytest.mark.parametrize("key", GAMES)
def test_the_checker_notices_another_public_input(key):
    record = simulated(key, 4, 0)
    record["shuffle"]["public_input"] = "1"
    with pytest.raises(AssertionError):
        check(record)


def test_the_pages_examples_are_true():
    record = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
    check(record)
    assert verify(record) == record["shuffle"]["commitment"]
    assert " ".join(shuffle(record, PACK, "deal/1")) in " ".join(PAGE.split())
