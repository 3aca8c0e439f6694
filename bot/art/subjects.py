"""What a picture is of. Importing this does not load Pillow.

A title or caption that cannot be drawn whole is left out, so the text beside a picture must say it too.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.cards import Card
from rules.scene import CounterKind, Race, ZoneKind

# Ways to name someone, best first. A picture uses the first that its fonts can draw.
Names: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class OpenCard:
    card: Card
    mark: Literal["new", "trump", "best", "picked", ""] = ""
    is_dimmed: bool = False


@dataclass(frozen=True)
class Fan:
    """Cards that lie together."""

    kind: ZoneKind
    cards: tuple[OpenCard, ...] = ()
    hidden: int = 0
    label: str = ""
    caption: str = ""
    is_active: bool = False
    verdict: Literal["won", "lost", ""] = ""


@dataclass(frozen=True)
class Figure:
    """It is drawn as its kind's sign and `value`, or else in words."""

    kind: CounterKind
    value: str
    label: str = ""
    limit: str = ""


@dataclass(frozen=True)
class Sitter:
    names: Names
    colour: int = 0  # the same for partners, and for their lane of a track
    figures: tuple[Figure, ...] = ()
    badges: tuple[str, ...] = ()
    held: int = 0  # cards face down
    fans: tuple[Fan, ...] = ()  # cards face up
    played: OpenCard | None = None  # to the trick
    button: str = ""  # the word for the dealer, if they are
    is_computer: bool = False
    is_acting: bool = False
    is_faded: bool = False  # out, or away


@dataclass(frozen=True)
class Tableau:
    """A table as one reader sees it. `sitters` go clockwise from the bottom."""

    sitters: tuple[Sitter, ...]
    title: str = ""
    fans: tuple[Fan, ...] = ()
    figures: tuple[Figure, ...] = ()
    has_trick: bool = False
    is_reversed: bool = False
    track: Race | None = None
    hand: tuple[Fan, ...] = ()
    before: "Tableau | None" = None  # the last deal's showdown, for a strip above the table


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
class PodiumPlace:
    """`place` counts from 1, and may be shared."""

    names: Names
    place: int
    caption: str


@dataclass(frozen=True)
class Podium:
    title: str
    places: tuple[PodiumPlace, ...]


Subject: TypeAlias = Tableau | Chart | Podium
