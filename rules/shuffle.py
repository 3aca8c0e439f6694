"""Fair shuffles from a secret seed. docs/fairness.md specifies this file, and records depend on every detail."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Protocol, TypeVar

T = TypeVar("T")
_WORD_RANGE = 2**32
_BLOCK = struct.Struct(">8I")


class Shuffler(Protocol):
    def shuffled(self, items: Sequence[T], label: str) -> tuple[T, ...]:
        """The items in a new order. Each shuffle of a game has a label of its own."""


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True, repr=False)
class FairShuffler:
    seed: str
    public_input: str

    def shuffled(self, items: Sequence[T], label: str) -> tuple[T, ...]:
        order, words = list(items), self._words(label)
        for last in range(len(order) - 1, 0, -1):
            chosen = below(last + 1, words)
            order[last], order[chosen] = order[chosen], order[last]
        return tuple(order)

    def _words(self, label: str) -> Iterator[int]:
        key, prefix = self.seed.encode(), f"{self.public_input}:{label}:".encode()
        blocks = (hmac.digest(key, b"%s%d" % (prefix, block), "sha256") for block in count())
        return chain.from_iterable(map(_BLOCK.unpack, blocks))


def below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour small results.
    limit = _WORD_RANGE - _WORD_RANGE % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound
