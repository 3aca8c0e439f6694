"""Cards and suits in plain words, for a screen reader."""

from rules.cards import Card
from rules.text import tr, trc
from rules.voice import voiced, who

_RANKS = {
    "A": trc("a card's rank", "ace"),
    "J": trc("a card's rank", "jack"),
    "Q": trc("a card's rank", "queen"),
    "K": trc("a card's rank", "king"),
}
_SUITS = {
    "S": trc("a suit", "spades"),
    "H": trc("a suit", "hearts"),
    "D": trc("a suit", "diamonds"),
    "C": trc("a suit", "clubs"),
}


def in_words(text: str) -> str:
    """With "queen of spades" for Q♠, and still to be translated."""
    return voiced(text, _WordsVoice(), _SUITS)


class _WordsVoice:
    def seat(self, seat: int) -> str:
        return who(seat)  # seats are named already, so this is part of someone's name

    def card(self, card: Card) -> str:
        rank = _RANKS.get(card[:-1], card[:-1])
        names = {
            # Translators: a card's name, read aloud. {rank} is a number from 2 to 10, or ace, jack, queen or king.
            "S": tr("{rank} of spades", rank=rank),
            "H": tr("{rank} of hearts", rank=rank),
            "D": tr("{rank} of diamonds", rank=rank),
            "C": tr("{rank} of clubs", rank=rank),
        }
        return names[card[-1]]
