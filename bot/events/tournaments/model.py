"""A tournament. It is stored as JSON by field name: add fields with defaults, and rename none."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from bot.tables.model import Person
from bot.tables.venue import Place
from rules.game import AnyGame
from rules.options import Options
from rules.registry import GAMES
from rules.state import put

KIND = "tournament"  # of its tables' event
MIXED = "mixed"
FEWEST, MOST = 4, 200  # entrants
FEWEST_LEFT = 2  # for it to go on
ROUNDS = range(1, 11)
SEATS = range(2, 10)  # that can be aimed for

Ending: TypeAlias = Literal[
    "finished",
    "stopped",
    "deserted",
    "gone",
    "missed",  # the bot was away when it should have begun
    "called_off",  # by the server's settings
    "restored",  # from a backup, and it may have gone further since
]
Status: TypeAlias = Literal[
    "in",
    "withdrawn",
    "dropped",  # for missing a game
    "asked",  # whether they are still there, after a long outage
    "shut_out",  # of the channel or the server; not ranked, until they are back and enter again
    "removed",  # by a moderator; not ranked, and cannot enter
]
Obstacle: TypeAlias = Literal["game_off", "channel_off"]


@dataclass(frozen=True)
class Entrant:
    """Known everywhere else by their number, which is their index among the entrants."""

    person: Person | None  # None after erasure
    status: Status = "in"
    entered_in: int = 0  # the round during which they last pressed Enter

    @property
    def is_ranked(self) -> bool:
        return self.person is not None and self.status not in ("shut_out", "removed")


@dataclass(frozen=True)
class Match:
    """One table of one round."""

    table_id: int
    channel_id: int
    seats: tuple[int | None, ...]  # entrants' numbers; None is a computer
    sides: int  # partnerships, seated alternately; 0 when each plays alone
    points: tuple[int, ...] = ()  # by seat, once it is settled
    is_void: bool = False

    @property
    def players(self) -> list[int]:
        return [number for number in self.seats if number is not None]

    def points_of(self, number: int) -> int:
        return self.points[self.seats.index(number)]

    def opponents(self, number: int) -> list[int]:
        own, sides = self.seats.index(number), self.sides or len(self.seats)
        return [other for seat, other in enumerate(self.seats) if other is not None and (seat - own) % sides]


@dataclass(frozen=True)
class Round:
    matches: tuple[Match, ...]
    limit: float  # when computers finish whatever is still being played
    ended: float | None = None
    resumed: float = 0.0  # when its clock last started: as it was seated, or after an outage


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament:
    id: int
    place: Place
    organiser: int | None  # None once removed or erased
    games: tuple[str, ...]  # played in rotation
    options: Mapping[str, Options]  # by game
    timer: int
    level: str
    length: int | None  # in rounds; with None, the number of entrants decides
    starts: float | None
    is_weekly: bool
    secret: str
    opened: float
    revision: int = 0
    seats: int | None = None  # the size of table aimed for
    is_league: bool = True  # opened by one of the server's organisers; otherwise it is a friendly
    has_purses: bool = True  # as the server's settings stand, for the sign-up to say
    zone: str | None = None  # whose hour a weekly series keeps; with None, UTC's
    first_held: float | None = None  # when its series was first due, if that is not `starts`
    week: int = 0  # counted from then
    reminded: tuple[int, ...] | None = None  # the entrants who were; None until that is done with

    public_input: str = ""  # the id of the last Enter or Begin before it began
    began: float | None = None
    starters: int = 0  # how many had entered by then
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None

    obstacle: Obstacle | None = None  # in the server's settings, to this sign-up or else to next week's
    given_back: float = 0.0  # seconds by which outages have lengthened the sign-up
    postponed: float = 0.0  # the next round is not seated before this
    paused_until: float | None = None  # while the entrants are asked; then it ends on the points so far

    @property
    def game_key(self) -> str:
        return MIXED if len(self.games) > 1 else self.games[0]

    @property
    def active(self) -> list[int]:
        """The numbers of those whom the next round would seat."""
        return self.with_status("in")

    @property
    def last_round(self) -> int:
        """Enough, unless the organiser chose, for few to come through unbeaten."""
        if self.length:
            return self.length
        field = self.starters or len(self.active)
        if field > 64:
            return 5
        return 4 if field > 16 else 3

    @property
    def has_rounds_to_seat(self) -> bool:
        return not self.ending and len(self.rounds) < self.last_round

    @property
    def is_held_again(self) -> bool:
        """Of one that has ended. A weekly series goes on until it is stopped or forbidden, or nobody enters."""
        if not self.is_weekly or self.obstacle:
            return False
        return self.ending in ("finished", "missed", "restored") or (self.ending == "deserted" and bool(self.entrants))

    @property
    def matches(self) -> tuple[Match, ...]:
        """Of the latest round."""
        return self.rounds[-1].matches if self.rounds else ()

    def all_matches(self) -> Iterator[Match]:
        return (match for played in self.rounds for match in played.matches)

    def game(self, round_number: int) -> AnyGame:
        return GAMES[self.games[(round_number - 1) % len(self.games)]]

    def with_status(self, status: Status) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.status == status]

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.person and each.person.id == user_id), None)

    def status_of(self, user_id: int) -> Status | None:
        number = self.number_of(user_id)
        return None if number is None else self.entrants[number].status

    def is_in_channel(self, channel_id: int) -> bool:
        """Its own, or one of its tables'."""
        return channel_id == self.place.channel_id or any(each.channel_id == channel_id for each in self.all_matches())

    def people(self, numbers: list[int]) -> list[Person]:
        return [person for number in numbers if (person := self.entrants[number].person)]

    def with_entrant(self, number: int, **changes: Any) -> "Tournament":
        return replace(self, entrants=put(self.entrants, number, replace(self.entrants[number], **changes)))

    def with_round(self, **changes: Any) -> "Tournament":
        return replace(self, rounds=(*self.rounds[:-1], replace(self.rounds[-1], **changes)))


def derived_id(*parts: object) -> int:
    """The same after a restart, so that nothing is made twice, and too small to be one of Discord's."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:7])
