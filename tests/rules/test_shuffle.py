from collections import Counter
from itertools import permutations

import pytest

from rules.cards import PACK
from rules.shuffle import FairShuffler, below, commitment
from tests.rules.helpers import seeded

SEED, PUBLIC_INPUT = "0123456789abcdef" * 4, "1234567890123456789"
SHUFFLER = FairShuffler(SEED, PUBLIC_INPUT)


def chi_squared(counts, outcomes):
    expected = counts.total() / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


def test_known_answers_on_which_every_record_depends():
    assert commitment(SEED) == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert SHUFFLER.shuffled(range(4), "dealer") == (0, 3, 2, 1)
    assert " ".join(SHUFFLER.shuffled(PACK, "deal/1")) == (
        "JD 2D AC JH 10C 7D 8S 10H 3H QD 4D 2H 7H 3S QH 7C 5C 9S 5H 7S 4H AD 9H AS AH KD "
        "JS 9C 6S 6D 5S 3D 3C QS 4S 8D KC 8H QC 8C 2C 6H KH 4C 2S 6C 5D 10S KS JC 9D 10D"
    )


def test_the_seed_the_public_input_and_the_label_each_change_the_order():
    cases = [(SEED, "1", "deal/1"), ("f" * 64, "1", "deal/1"), (SEED, "2", "deal/1"), (SEED, "1", "deal/2")]
    assert len({FairShuffler(seed, public).shuffled(PACK, label) for seed, public, label in cases}) == 4


@pytest.mark.parametrize("items", [(), ("AS",)])
def test_nothing_to_shuffle(items):
    assert SHUFFLER.shuffled(items, "deal/1") == items


def test_words_that_would_favour_small_numbers_are_passed_over():
    limit = 2**32 - 48  # the last multiple of 52
    words = iter([2**32 - 1, limit, limit - 1, 7])
    assert below(52, words) == 51
    assert list(words) == [7]


def test_no_word_is_passed_over_for_a_power_of_two():
    assert below(4, iter([2**32 - 1])) == 3


# The bounds are about the 0.1% and 99.9% points of each distribution.


def test_every_order_of_four_is_equally_likely():
    counts = Counter(seeded(number).shuffled(range(4), "dealer") for number in range(12_000))
    assert 7.5 < chi_squared(counts, list(permutations(range(4)))) < 49.7


def test_every_card_is_equally_likely_in_every_place():
    counts = Counter(pair for number in range(2600) for pair in enumerate(SHUFFLER.shuffled(PACK, f"deal/{number}")))
    statistic = chi_squared(counts, [(place, card) for place in range(52) for card in PACK]) * 51 / 52
    assert 2384 < statistic < 2830
