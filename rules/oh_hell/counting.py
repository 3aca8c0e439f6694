"""What a card is worth in Oh Hell."""

import math
from functools import cache
from statistics import mean

_ACE, _UNSEEN = 12, 50
_CAUTION = 0.9  # a spare trick is easier to lose than a missing one is to find


@cache
def chance_of_trick(height: int, is_trump: bool, size: int, each: int) -> float:
    """Roughly, that a card takes a trick when `size` players hold `each` cards. An average one takes its share."""
    average = mean(_strength(other, suit == 0, size, each) for suit in range(4) for other in range(_ACE + 1))
    return min(_CAUTION * _strength(height, is_trump, size, each) / (size * average), 1.0)


def _strength(height: int, is_trump: bool, size: int, each: int) -> float:
    rivals, above = size - 1, _ACE - height
    in_play = rivals * each / _UNSEEN  # the chance that a rival holds any one card
    if is_trump:
        # A low trump may still take a trick in another suit.
        return max(math.pow(1 - in_play, above * (0.9 - 0.07 * each)), 0.06 * each * math.pow(4 / size, 1.5))
    trumped = 0.76**each * (1 - 0.76**each) + 0.02  # by any one rival, who lacks the suit and holds a trump
    led = 1 - rivals / size * 0.62 ** (each - 1)  # that its suit is led while it is held
    return math.pow(1 - in_play, 1.6 * above) * (1 - trumped) ** rivals * led
