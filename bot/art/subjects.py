"""What a picture is of. Importing this does not load Pillow."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.cards import Cards

# Ways to name someone, best first. A picture uses the first that its font can draw.
Names: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class OpenHand:
    names: Names
    cards: Cards
    caption: str
    mark: Literal["won", "lost", ""]


@dataclass(frozen=True)
class Showdown:
    title: str
    hands: tuple[OpenHand, ...]


@dataclass(frozen=True)
class Line:
    names: Names
    values: tuple[int, ...]
    is_leading: bool = False


@dataclass(frozen=True)
class Chart:
    """Lines of equal length, each starting at step 0."""

    title: str
    step_name: str
    lines: tuple[Line, ...]


Subject: TypeAlias = Showdown | Chart
