"""What a game asks of a seat. The bot makes the controls, and the rules see only moves.

A seat that waits has an ask too, so that its buttons stay in place. A key is live only while its move is legal.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rules.cards import Card

MOST_KEYS = 100  # four of Discord's menus; a wider choice is an `Amount`


class Key(NamedTuple):
    """A move's button. Its label names no player."""

    move: str
    label: str
    card: Card | None = None


@dataclass(frozen=True)
class OneOf:
    """One press makes one move."""

    keys: tuple[Key, ...] = ()
    apart: tuple[Key, ...] = ()  # more keys, kept from the others so that no slip presses one, such as nil
    early: tuple[Key, ...] = ()  # one for each of `Play.early`, labelled with its condition
    needless: tuple[str, ...] = ()  # legal moves that get no key, since a key does the same thing better

    def __post_init__(self) -> None:
        _check_size(len(self.keys) + len(self.apart) + len(self.early))


@dataclass(frozen=True)
class SomeCards:
    """`count` more cards, such as a pass. Each is a move of its own, and they are legal in any order."""

    count: int
    among: tuple[Key, ...]


@dataclass(frozen=True)
class Amount:
    """A number, whose move is `verb:number`. Every one of `amounts` is legal."""

    verb: str
    label: str  # of the field that it is typed in, such as "Raise to"
    least: int
    most: int
    presets: tuple[Key, ...]  # a few of the amounts, each once
    step: int = 1
    others: tuple[Key, ...] = ()  # the moves that are no amount, such as fold and call

    def __post_init__(self) -> None:
        _check_size(len(self.others) + len(self.presets) + 1)

    @property
    def amounts(self) -> range:
        return range(self.least, self.most + 1, self.step)

    def move(self, amount: int) -> str:
        return f"{self.verb}:{amount}"


Ask: TypeAlias = OneOf | SomeCards | Amount


def keys_of(ask: Ask) -> tuple[Key, ...]:
    """Every key that makes a move at once, in the order shown."""
    match ask:
        case OneOf():
            return (*ask.keys, *ask.apart)
        case SomeCards():
            return ask.among
        case Amount():
            return (*ask.others, *ask.presets)


def _check_size(keys: int) -> None:
    if keys > MOST_KEYS:
        raise ValueError(f"an ask has {MOST_KEYS} keys at most")
