"""Imagining the cards that a player cannot see, in keeping with how the others have played."""

from collections.abc import Iterator
from random import Random

from rules.cards import PACK
from rules.eights.habits import AFTER_NAMING, BIT, EIGHT_CARDS, FITS, OF_SUIT, TWOS, mask
from rules.eights.play import RESHUFFLES, EightsTurn, EightsView, cards_each

DOUBT = 0.1  # how often a rival's play is taken to say nothing, since anyone may draw with a card that fits
TRIES = 12  # to find a card that a place allows
_ANY = mask(PACK)


def likely_cards(view: EightsView) -> list[list[int]]:
    """By seat, for each card held, the cards that it can be if its holder plays when able and saves eights."""
    hands = [[_ANY] * cards_each(view.size) for _ in range(view.size)]
    top = pile = BIT[view.starter]
    fits = FITS[top]
    for turn in (*view.turns, view.current):
        hand = hands[turn.seat]
        if turn.reshuffled:
            for each in hands:
                _rule_out(each, pile)
            pile = top
        if turn.card:
            top = BIT[turn.card]
            _learn_from_play(hand, turn, top, fits)
            pile, fits = pile | top, AFTER_NAMING[turn.named] if turn.named else FITS[top]
        elif turn.owed:
            _rule_out(hand, TWOS)
            hand += [_ANY] * turn.drawn
        else:
            hand += [_ANY] * turn.drawn
            _rule_out(hand, fits)
    return hands


def _learn_from_play(hand: list[int], turn: EightsTurn, card: int, fits: int) -> None:
    if turn.drawn:  # and played the card drawn
        _rule_out(hand, fits)
    else:
        hand.remove(min(hand, key=lambda allowed: (not allowed & card, allowed.bit_count())))
    if turn.named:
        _rule_out(hand, fits & ~EIGHT_CARDS)
        suit = OF_SUIT[turn.named]
        hand.sort(key=lambda allowed: not allowed & suit & ~EIGHT_CARDS)
        hand[0] = hand[0] & suit or hand[0]


def _rule_out(hand: list[int], cards: int) -> None:
    hand[:] = [allowed & ~cards or _ANY for allowed in hand]


def imagined_deals(view: EightsView, random: Random) -> Iterator[tuple[list[int], list[int]]]:
    """Without end: every hand, and the cards to be drawn, the top one last."""
    unseen = [BIT[card] for card in PACK if card not in view.hand and card not in view.discards]
    next_pack = [BIT[card] for card in view.discards[:-1]] if view.reshuffles < RESHUFFLES else []
    rivals = [
        (seat, sorted(hand, key=int.bit_count)) for seat, hand in enumerate(likely_cards(view)) if seat != view.seat
    ]
    own = mask(view.hand)
    while True:
        pack, hands = unseen.copy(), [own] * view.size
        for seat, places in rivals:
            hands[seat], is_doubted = 0, random.random() < DOUBT
            for allowed in places:
                hands[seat] |= _take(pack, _ANY if is_doubted else allowed, random)
        random.shuffle(pack)
        random.shuffle(next_pack)
        yield hands, next_pack + pack


def _take(pack: list[int], allowed: int, random: Random) -> int:
    for _ in range(TRIES):
        place = int(random.random() * len(pack))
        if pack[place] & allowed:
            break
    return pack.pop(place)
