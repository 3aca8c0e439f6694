"""How seats and cards are named in Discord."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TypeAlias

from bot.art.subjects import Names
from bot.chat.screens.parts import mention
from bot.tables.model import Table
from rules.cards import Card, name

EmojiIds: TypeAlias = Mapping[Card, int]

# Trees, not numbers, which would run into the ranks and scores beside them.
_COMPUTERS = (
    *("Oak", "Elm", "Ash", "Yew", "Fir", "Pine", "Lime", "Pear", "Plum", "Teak"),
    *("Beech", "Birch", "Cedar", "Larch", "Maple", "Alder", "Aspen", "Spruce", "Willow"),
)


def emoji_name(card: Card) -> str:
    return f"card_{card}"


def seat_names(user_ids: Sequence[int | None]) -> list[str]:
    """People are named by mention, which is safe whatever they call themselves. None is a computer."""
    computers = cycle(_COMPUTERS)
    return [mention(user_id) if user_id else f"🤖\N{NO-BREAK SPACE}{next(computers)}" for user_id in user_ids]


def picture_names(table: Table) -> list[Names]:
    computers = cycle(_COMPUTERS)
    return [
        (*seat.person.names, f"Seat {index + 1}") if seat.person else (next(computers),)
        for index, seat in enumerate(table.seats)
    ]


class ChatVoice:
    def __init__(self, seats: Sequence[str], emoji: EmojiIds | None = None) -> None:
        self._seats, self.emoji = seats, emoji or {}

    @classmethod
    def of(cls, table: Table, emoji: EmojiIds | None = None) -> "ChatVoice":
        return cls(seat_names([seat.person.id if seat.person else None for seat in table.seats]), emoji)

    def seat(self, seat: int) -> str:
        return self._seats[seat]

    def card(self, card: Card) -> str:
        if emoji_id := self.emoji.get(card):
            return f"<:{emoji_name(card)}:{emoji_id}>\N{NO-BREAK SPACE}{name(card)}"
        return name(card)
