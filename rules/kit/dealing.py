"""Who deals first, and dealing a card at a time."""

from rules.cards import Cards, Hands
from rules.shuffle import Shuffler
from rules.state import playing_order


def first_dealer(size: int, shuffler: Shuffler) -> int:
    return shuffler.shuffled(range(size), "dealer")[0]


def deal_round(pack: Cards, dealer: int, size: int, each: int) -> tuple[Hands, Cards]:
    """Every seat's hand, dealt a card at a time from the dealer's left, and what is left of the pack."""
    order, dealt = playing_order(dealer, size), size * each
    return tuple(pack[order.index(seat) : dealt : size] for seat in range(size)), pack[dealt:]
