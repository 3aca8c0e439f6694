"""What a hand is worth in Spades, suit by suit. A holding is the heights of one suit's cards, from the highest down."""

from collections.abc import Sequence

_ACE, _KING, _QUEEN, _JACK = 12, 11, 10, 9
_SHORTNESS = (0.9, 0.5, 0.15)  # for a side suit of no cards, one or two
NIL_RISK = 0.75  # the most at which nil is worth bidding
CAUTION = 0.1  # tricks


def tricks_in(holding: Sequence[int], is_trumps: bool) -> float:
    length = len(holding)
    if is_trumps:
        # An honour needs a smaller spade beside it for each higher one that is missing.
        honours = sum(
            (1.0 if height >= _KING else 0.75) if length > _ACE - height else 0.25
            for height in holding
            if height >= _JACK
        )
        return min(honours + 0.85 * max(length - 3, 0), length) - 0.3 * max(2 - length, 0)
    tricks = _SHORTNESS[length] if length < len(_SHORTNESS) else 0.0
    if _ACE in holding:
        tricks += 0.95 if length < 6 else 0.75
    if _KING in holding:
        tricks += 0.7 if 1 < length < 5 else 0.35
    if _QUEEN in holding and 1 < length < 5:
        tricks += 0.35 if holding[0] > _QUEEN else 0.2
    return tricks


def nil_risk(holding: Sequence[int], is_trumps: bool) -> float:
    """Roughly how many tricks it would take against its holder's will. Only its three lowest cards are in danger."""
    if is_trumps and (len(holding) > 3 or _ACE in holding):
        return 2.0
    risk = sum((height / _ACE) ** 3 * share for height, share in zip(holding[::-1], (0.8, 0.45, 0.2), strict=False))
    if is_trumps:
        return risk + sum(0.5 * (height / _ACE) ** 3 for height in holding)
    return risk if holding else -0.1
