"""What a picture is of. Importing this does not load Pillow.

A title or caption that cannot be drawn whole is left out, so the text beside a picture must say it too.
"""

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
class Series:
    names: Names
    values: tuple[int, ...]
    is_leading: bool = False


@dataclass(frozen=True)
class Chart:
    """Lines of equal length, each starting at step 0. The best score is at the top, even if it is the lowest."""

    title: str
    step_name: str
    lines: tuple[Series, ...]
    lowest_wins: bool = False


@dataclass(frozen=True)
class Lane:
    """`peg` is the score, and `back_peg` the score before it."""

    names: Names
    peg: int
    back_peg: int


@dataclass(frozen=True)
class PeggingBoard:
    title: str
    target: int
    lanes: tuple[Lane, ...]


@dataclass(frozen=True)
class PodiumPlace:
    """`place` counts from 1, and may be shared."""

    names: Names
    place: int
    caption: str


@dataclass(frozen=True)
class Podium:
    title: str
    places: tuple[PodiumPlace, ...]


Subject: TypeAlias = Showdown | Chart | PeggingBoard | Podium
