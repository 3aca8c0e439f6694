"""What the pass and the play have revealed of the other hands in Hearts, and deals that fit it."""

from collections.abc import Iterator
from random import Random

from rules.hearts.play import HeartsView
from rules.hearts.position import ALL, LEADING, LOW_SPADES, PENALTIES, QUEEN, SPADES, Position, bits, each, suit_of
from rules.hearts.tricks import SEATS, TRICKS

_UNLIKELY = 0.15  # how much less likely a card is to be held by someone who would surely have played it
_DOUBTFUL = 0.4  # and by someone who would probably have
_DETOUR = 0.004  # the weight of an impossible holding, which the walk may pass through but never stops on
_OPENING_SWAPS = 300
_SWAPS_PER_DEAL = 30


class Clues:
    """By seat: the cards that it cannot hold, and a weight below 1 for each that it seems not to."""

    def __init__(self, view: HeartsView) -> None:
        assert view.seat is not None
        self.unseen = ALL ^ bits(view.hand) ^ bits(() if view.trick else view.passed)
        self.held = [TRICKS] * SEATS
        self.barred = [0] * SEATS
        self.doubts: list[dict[int, float]] = [{} for _ in range(SEATS)]
        if not view.trick:
            return
        for seat in range(SEATS):
            if seat != (view.seat + view.direction) % SEATS:
                self.barred[seat] = bits(view.passed)
        so_far = (*view.tricks, view.trick)
        position = Position(so_far[0].leader, view.jack)
        for card in (bits([card]) for trick in so_far for card in trick.cards):
            self._note(position, card)
            position.play(card)

    def _note(self, position: Position, card: int) -> None:
        seat = position.turn
        self.unseen &= ~card
        self.held[seat] -= 1
        # A card is ruled out if holding it would have made this one illegal.
        for other in each(self.unseen):
            if not position.playable(card | other) & card:
                self.barred[seat] |= other
        for cards, weight in _passed_over(position, card):
            for other in each(cards & self.unseen):
                self.doubts[seat][other] = min(weight, self.doubts[seat].get(other, 1.0))

    def weight(self, seat: int, card: int) -> float:
        return _DETOUR if card & self.barred[seat] else self.doubts[seat].get(card, 1.0)


def _passed_over(position: Position, card: int) -> Iterator[tuple[int, float]]:
    """Cards that a sensible player would have played rather than this one."""
    suit = suit_of(card)
    if position.behind == LEADING:
        if card & LOW_SPADES:
            yield QUEEN, _DOUBTFUL
    elif suit != position.suit:
        yield suit & -card, _DOUBTFUL
        if not position.is_first_trick:
            yield QUEEN, _UNLIKELY
    elif card < position.top:
        yield suit & -card & (position.top - 1), _DOUBTFUL
        if suit == SPADES and position.top > QUEEN:
            yield QUEEN, _UNLIKELY
    elif (position.pile | card) & PENALTIES:
        yield suit & (position.top - 1), _UNLIKELY
    elif suit == SPADES and card > QUEEN and position.behind and position.live & QUEEN:
        yield LOW_SPADES, _UNLIKELY


def likely_deals(view: HeartsView, random: Random) -> Iterator[list[int]]:
    """Every seat's hand, without end, in proportion to the clues. During the pass, the others' are as dealt.

    A Metropolis walk swaps cards between hands, so that few deals are wasted however much has been ruled out.
    """
    clues = Clues(view)
    cards = each(clues.unseen)
    others = [seat for seat in range(SEATS) if seat != view.seat]
    holders = [seat for seat in others for _ in range(clues.held[seat])]
    weights = [{card: clues.weight(seat, card) for card in cards} for seat in range(SEATS)]
    own = [bits(view.hand) * (seat == view.seat) for seat in range(SEATS)]
    chance, size, swaps = random.random, len(cards), _OPENING_SWAPS
    random.shuffle(cards)
    while True:
        for _ in range(swaps if cards else 0):
            here, there = int(chance() * size), int(chance() * size)
            given, taken, giver, taker = cards[here], cards[there], weights[holders[here]], weights[holders[there]]
            if chance() * giver[given] * taker[taken] < giver[taken] * taker[given]:
                cards[here], cards[there] = taken, given
        hands, swaps = own.copy(), _SWAPS_PER_DEAL
        for seat, card in zip(holders, cards, strict=True):
            hands[seat] |= card
        if not any(hands[seat] & clues.barred[seat] for seat in others):
            yield hands
