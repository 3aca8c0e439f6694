"""How a game describes itself, so that screens need know nothing about any one game. Text is Markdown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol

from rules.cards import Card, Cards, name
from rules.state import V


class Voice(Protocol):
    """Names people and cards for whoever is reading."""

    def seat(self, seat: int) -> str: ...

    def card(self, card: Card) -> str: ...


class Key(NamedTuple):
    """A move's button. It is live only while the move is legal."""

    move: str
    label: str
    card: Card | None = None


@dataclass(frozen=True)
class TableText:
    standing: tuple[str, ...]  # beside each seat's name
    centre: tuple[str, ...] = ()  # what lies on the table
    news: tuple[str, ...] = ()  # oldest first


@dataclass(frozen=True)
class HandText:
    lines: tuple[str, ...]
    keys: tuple[Key, ...]


@dataclass(frozen=True)
class Shown:
    """One hand turned face up, for a picture."""

    seat: int
    cards: Cards
    caption: str
    mark: Literal["won", "lost", ""] = ""


@dataclass(frozen=True)
class Recap:
    """How the last finished deal ended."""

    title: str
    lines: tuple[str, ...]
    shown: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class Lesson:
    pitch: str  # at most 100 characters: it describes the slash command too
    steps: tuple[str, ...]
    example: str
    choices: str  # where the traditional rules are silent, and what Parlour does
    first_time: str


class Wording(ABC, Generic[V]):
    lesson: Lesson
    units: tuple[str, str]  # of the score: one, and many
    deal_word = "Deal"
    dealer_word = "dealer"

    @abstractmethod
    def table(self, view: V, voice: Voice) -> TableText: ...

    @abstractmethod
    def hand(self, view: V, voice: Voice) -> HandText:
        """Off turn, this must hold nothing that changes with other players' moves but the seat's own cards."""

    @abstractmethod
    def recap(self, view: V, voice: Voice) -> Recap | None: ...

    def heading(self, view: V) -> str:
        return f"{self.deal_word} {view.number}"

    def situation(self, view: V) -> str:
        """Enough to call a past decision to mind."""
        return f"{self.deal_word} {view.number}"

    def score(self, score: int) -> str:
        return counted(score, *self.units)


def move_name(move: str) -> str:
    """`play:7D` reads as "Play 7♦"."""
    verb, _, card = move.partition(":")
    return f"{verb.capitalize()} {name(card)}" if card else verb.capitalize()


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}".replace("-", "−", 1 if number < 0 else 0)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def spread(cards: Iterable[Card], voice: Voice) -> str:
    return " ".join(map(voice.card, cards))
