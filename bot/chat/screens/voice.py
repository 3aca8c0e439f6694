"""How people, seats and cards are named in Discord."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from typing import TypeAlias

from bot.art.subjects import Names
from bot.chat.screens.parts import escaped, mention, printable
from bot.tables.model import Person, Seat
from rules.cards import Card, name
from rules.text import Text, layout, tr, trc

EmojiIds: TypeAlias = Mapping[Card, int]

# Trees, not numbers, which would run into the ranks and scores beside them. As names, they are not translated.
COMPUTERS = (
    *("Oak", "Elm", "Ash", "Yew", "Fir", "Pine", "Lime", "Pear", "Plum", "Teak"),
    *("Beech", "Birch", "Cedar", "Larch", "Maple", "Alder", "Aspen", "Spruce", "Willow"),
)
_OURS = re.compile("[🤖🏆]")  # a name must not pass for a computer's, or for a win
_RIGHT_TO_LEFT = ("R", "AL")


def emoji_name(card: Card) -> str:
    return f"card_{card}"


def people_names(people: Iterable[Person]) -> dict[int, str]:
    """By id, as inert text. Namesakes get their usernames too, and someone whose name is not known is mentioned."""
    known = {person.id: _tidied(person.names) for person in people}
    sharing = Counter(likeness for _, _, likeness in known.values())
    return {
        user_id: (full if sharing[likeness] > 1 else short) or mention(user_id)
        for user_id, (short, full, likeness) in known.items()
    }


@lru_cache(maxsize=1024)
def _tidied(names: tuple[str, ...]) -> tuple[str, str, str]:
    """The short name, the full one, and what the short one looks like."""
    shown = list(filter(None, (" ".join(printable(_OURS.sub("", each)).split()) for each in names))) or [""]
    short = escaped(shown[0])
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in short):
        short = f"\N{FIRST STRONG ISOLATE}{short}\N{POP DIRECTIONAL ISOLATE}"
    full = f"{short} ({escaped(shown[1])})" if shown[1:] else short
    return short, full, unicodedata.normalize("NFKC", shown[0]).casefold()


def seat_names(seats: Sequence[Seat]) -> list[str]:
    names, computers = people_names(seat.person for seat in seats if seat.person), cycle(COMPUTERS)
    return [
        names[seat.person.id]
        if seat.person
        else _former(index)
        if seat.is_erased
        else f"🤖\N{NO-BREAK SPACE}{next(computers)}"
        for index, seat in enumerate(seats)
    ]


def plain_names(seats: Sequence[Seat], longest: int) -> list[str]:
    """For where Markdown is not read, such as an alt text."""
    return [plain_name(names, longest) for names in picture_names(seats)]


def plain_name(names: Names, longest: int = 32) -> str:
    first = next((each for each in names if printable(_OURS.sub("", each)).strip()), "")
    if isinstance(first, Text):
        return first
    shown = " ".join(printable(_OURS.sub("", first)).split())
    return shown if len(shown) <= longest else f"{shown[: longest - 1]}…"


def picture_names(seats: Sequence[Seat]) -> list[Names]:
    computers = cycle(COMPUTERS)
    return [
        (*(seat.person.names if seat.person else ()), seat_label(index), str(index + 1))
        if seat.is_human
        else (next(computers),)
        for index, seat in enumerate(seats)
    ]


def seat_label(index: int) -> str:
    # Translators: where someone sits. It must not read as a ranking, as German "Platz 1" would.
    return trc("a chair at the table", "Seat {number}", number=index + 1)


def side_label(side: int) -> str:
    return tr("Side {number}", number=side + 1)


def _former(index: int) -> str:
    return layout("*{}*", trc("a chair at the table", "Former player (seat {number})", number=index + 1))


class ChatVoice:
    def __init__(self, seats: Sequence[str], emoji: EmojiIds | None = None) -> None:
        self.seats, self._emoji = seats, emoji or {}

    @classmethod
    def of(cls, seats: Sequence[Seat], emoji: EmojiIds | None = None) -> "ChatVoice":
        return cls(seat_names(seats), emoji)

    def plain(self) -> "ChatVoice":
        """Without faces, for where a picture shows them or room is short."""
        return ChatVoice(self.seats)

    def seat(self, seat: int) -> str:
        return self.seats[seat]

    def card(self, card: Card) -> str:
        if emoji_id := self._emoji.get(card):
            return f"<:{emoji_name(card)}:{emoji_id}>\N{NO-BREAK SPACE}{name(card)}"
        return name(card)
