"""Sentences that name nobody, and the voices that read them.

A scene's sentences write a player as `who(seat)`, a card as `name(card)` and a suit as its symbol. `voiced` fills all
three for one reader: with a display name and a card's face in Discord, or "queen of spades" for a screen reader.
"""

import re
from collections.abc import Callable, Mapping
from typing import Protocol

from rules.cards import SUITS, Card, Cards, name
from rules.text import Catalogue, Text, translate

_SUIT_OF = {symbol: suit for suit, symbol in SUITS.items()}
_NAMED = re.compile(r"⟦(?P<seat>\d+)⟧|(?P<rank>10|[2-9AJQK])?(?P<suit>[♠♥♦♣])")


class Voice(Protocol):
    """Names people and cards for whoever is reading. What it returns may be made with `tr`."""

    def seat(self, seat: int) -> str: ...

    def card(self, card: Card) -> str: ...


class Nameless:
    """The voice of a scene, which leaves everything for `voiced` to fill."""

    def seat(self, seat: int) -> str:
        return who(seat)

    def card(self, card: Card) -> str:
        return name(card)


NAMELESS = Nameless()


def who(seat: int) -> str:
    """Stands for the seat's name."""
    return f"⟦{seat}⟧"


def voiced(text: str, voice: Voice, suits: Mapping[str, str] = SUITS) -> str:
    """The text with its names in, and still to be translated. Voice it once: a person's name may look like a card.

    `suits` names a suit that stands alone.
    """
    return Text(_filled(text, voice, suits, str), _translated, text, voice, suits)


def cards_named(text: str) -> Cards:
    return tuple(found["rank"] + _SUIT_OF[found["suit"]] for found in _NAMED.finditer(text) if found["rank"])


def _translated(catalogue: Catalogue, text: str, voice: Voice, suits: Mapping[str, str]) -> str:
    return _filled(translate(text, catalogue), voice, suits, lambda word: translate(word, catalogue))


def _filled(text: str, voice: Voice, suits: Mapping[str, str], in_language: Callable[[str], str]) -> str:
    def fill(found: re.Match[str]) -> str:
        if found["seat"]:
            return in_language(voice.seat(int(found["seat"])))
        suit = _SUIT_OF[found["suit"]]
        return in_language(voice.card(found["rank"] + suit) if found["rank"] else suits[suit])

    return _NAMED.sub(fill, text)
