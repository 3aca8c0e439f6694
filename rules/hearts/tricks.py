"""What the tricks of Hearts count."""

from collections.abc import Iterable, Sequence

from rules.cards import PACK, Card, Cards
from rules.kit.tricks import Trick, won_by
from rules.kit.trumps import NO_TRUMPS
from rules.options import Options

SEATS = 4
TRICKS = 13
OPENER, QUEEN, JACK = "2C", "QS", "JD"
MOON = 26
JACK_BONUS = 10
MOST_DEALS = 40  # where a moon subtracts, since scores may then fall for ever

ORDER = NO_TRUMPS.in_order(PACK)
PLACE = {card: place for place, card in enumerate(ORDER)}
PENALTY = {card: 1 if card[-1] == "H" else 0 for card in PACK} | {QUEEN: 13}


def in_order(cards: Iterable[Card]) -> Cards:
    return NO_TRUMPS.in_order(cards)


def points(cards: Cards, jack: bool = False) -> int:
    total = sum(PENALTY[card] for card in cards)
    return total - JACK_BONUS if jack and JACK in cards else total


def shooter(tricks: Sequence[Trick]) -> int | None:
    """Who shot the moon, if anyone did."""
    return next((seat for seat in range(SEATS) if points(won_by(tricks, seat)) == MOON), None)


def gains(tricks: Sequence[Trick], options: Options) -> tuple[int, ...]:
    """What a finished deal adds to each score."""
    taken = tuple(points(won_by(tricks, seat), bool(options["jack"])) for seat in range(SEATS))
    if (moon := shooter(tricks)) is None:
        return taken
    others = 0 if options["moon"] == "subtract" else MOON
    return tuple(own + others - 2 * MOON if seat == moon else own + others for seat, own in enumerate(taken))
