"""A checker's tools, written from docs/fairness.md alone to show that the page is enough."""

import hashlib
import hmac
import itertools

from tests.rules.referee import RANKS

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


def deals_in_order(record, dealer=None, is_in=lambda score: True):
    """Each deal with its number and playing order, once the commitment and its dealer are checked."""
    assert hashlib.sha256(record["shuffle"]["seed"].encode()).hexdigest() == record["shuffle"]["commitment"]
    size = len(record["seats"])
    playing = list(range(size))
    dealer = shuffle(record, playing, "dealer")[0] if dealer is None else dealer
    for number, deal in enumerate(record["deals"], 1):
        assert deal["dealer"] == dealer
        order = sorted(playing, key=lambda seat: (seat - deal["dealer"] - 1) % size)
        yield number, deal, order
        playing = [seat for seat in order if is_in(deal["scores"][seat])]
        dealer = next(iter(playing), None)


def dealt_round(pack, order, each):
    """The hands by seat, taken from the top of `pack` a card at a time."""
    hands = [[] for _ in order]
    for seat in order * each:
        hands[seat].append(pack.pop(0))
    return hands
