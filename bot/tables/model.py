"""A table and its seats. These are stored as JSON by field name: add fields with defaults, and rename none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.tables.terms import Terms
from bot.tables.venue import Place, Venue
from rules import options
from rules.game import AnyGame
from rules.options import Options
from rules.registry import EDITIONS
from rules.shuffle import FairShuffler
from rules.state import State, put

DEFAULT_TIMER = 60
SLOW_TIMER = 10 * 60  # from here on, people are expected to use their time
DEFAULT_LEVEL = "normal"
TIMERS = range(10, 7 * 86400 + 1)

Ending: TypeAlias = Literal["finished", "stopped", "deserted", "expired", "gone", "interrupted", "restored"]
Reason: TypeAlias = Literal["left", "removed", "stalled", "absent"]


class RefusedError(Exception):
    """Nothing changed. The text tells the person why."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


@dataclass(frozen=True)
class Person:
    id: int
    names: tuple[str, ...] = ()  # the display name, then the username if that differs
    locale: str = ""


@dataclass(frozen=True)
class HouseRules:
    """What was chosen, as opposed to left at its default."""

    options: Options = field(default_factory=dict)
    timer: int | None = None
    level: str | None = None

    def over(self, fallback: "HouseRules") -> "HouseRules":
        timer = fallback.timer if self.timer is None else self.timer
        return HouseRules({**fallback.options, **self.options}, timer, self.level or fallback.level)

    @property
    def names(self) -> list[str]:
        besides = {"timer": self.timer, "level": self.level}
        return [*self.options, *(name for name, value in besides.items() if value is not None)]


@dataclass(frozen=True)
class ServerRules:
    """The server's defaults, for what the house rules leave open, and the longest timer that it allows."""

    timer: int | None = None
    level: str | None = None
    timer_cap: int | None = None
    has_purses: bool = False


@dataclass(frozen=True)
class Guests:
    """The people whom a table knows of, besides those in its seats."""

    invited: tuple[Person, ...] = ()  # back, by a rematch
    queue: tuple[Person, ...] = ()  # for a seat in this lobby, or in the channel's next
    removed: tuple[int, ...] = ()  # who may not sit down again

    def without(self, user_id: int) -> "Guests":
        """Neither invited nor queued."""
        invited = tuple(person for person in self.invited if person.id != user_id)
        return replace(self, invited=invited, queue=tuple(person for person in self.queue if person.id != user_id))


@dataclass(frozen=True)
class Seat:
    """All of this is public."""

    person: Person | None = None  # None is a computer, unless `is_erased`
    side: int | None = None  # asked for in the lobby
    presence: Literal["here", "away", "left", "removed"] = "here"
    timeouts: int = 0  # in a row
    is_new: bool = False  # has never finished this game
    is_promised: bool = False  # seated from the queue, and yet to show that they want this game
    is_erased: bool = False
    stalls: int = 0  # turns that ran down the clock, less prompt ones since
    own_turns: int = 0
    covered_turns: int = 0  # taken by a computer

    @property
    def is_attended(self) -> bool:
        return self.person is not None and self.presence == "here"

    @property
    def is_human(self) -> bool:
        return self.person is not None or self.is_erased


@dataclass(frozen=True)
class Turn:
    """One clock, which may span several moves and several seats."""

    first_move: int = 0
    began: float = 0.0
    alarms: int = 0  # how many of `turns.alarm_times` have passed
    lapsed: tuple[int, ...] = ()  # seats whose time ran out
    decisions: tuple[int, ...] = ()  # where several act at once, the move at which each one's decision opened


class Vote(NamedTuple):
    user_id: int
    lapses: float


class Preset(NamedTuple):
    """A move chosen in advance. It is secret."""

    seat: int
    move: str


class Forfeit(NamedTuple):
    seat: int
    reason: Reason


class Origin(NamedTuple):
    """The event that arranged a table, and is to be told how it came out. The key is the event's own business."""

    kind: str
    key: str


@dataclass(frozen=True)
class Outcome:
    """How a game came out. Everything that names a winner or a place reads this."""

    places: tuple[int | None, ...]  # by seat, from 1; None where the game does not count
    winners: tuple[int, ...]
    by_cards: tuple[int, ...]  # who would have won with no forfeits
    forfeits: tuple[Forfeit, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Table:
    id: int
    venue: Venue
    terms: Terms = field(default_factory=Terms)
    origin: Origin | None = None
    opened: float
    touched: float  # when it last moved on; idle tables expire from here
    revision: int = 0

    # What is played
    game_key: str
    rules_version: int
    house: HouseRules
    carried: tuple[str, ...] = ()  # the names of the house rules that came from an earlier game
    server_rules: ServerRules = ServerRules()

    # Who plays it
    host: int
    seats: tuple[Seat, ...]
    guests: Guests = Guests()
    votes: tuple[Vote, ...] = ()  # to stop
    forfeits: tuple[Forfeit, ...] = ()  # earliest first

    # The cards
    seed: str
    public_input: str = ""
    state: State | None = None  # of the game's own type; None in the lobby
    moves: int = 0
    presets: tuple[Preset, ...] = ()
    picks: tuple[Preset, ...] = ()  # towards a choice of several cards, and not yet confirmed
    stand_in_moves: tuple[int, ...] = ()
    hinted: bool = False

    # The clock
    turn: Turn = Turn()
    slowest: float = 0.0  # the longest that a person has taken over a turn
    is_quick: bool = False  # its one person has asked for faster computers
    is_hurried: bool = False  # computers are finishing it for everyone, through nobody's fault
    yet_to_return: tuple[int, ...] = ()  # after a long outage, the seats that the clock is waiting for

    ending: Ending | None = None
    outcome: Outcome | None = None  # once a game has ended

    @property
    def place(self) -> Place:
        return self.venue.place

    @property
    def game(self) -> AnyGame:
        return EDITIONS[self.game_key, self.rules_version]

    @property
    def cards(self) -> State:
        """The state of a game that has started."""
        assert self.state is not None
        return self.state

    @property
    def options(self) -> Options:
        return options.complete(self.game.options, self.house.options)

    @property
    def timer(self) -> int:
        chosen = self.server_rules.timer if self.house.timer is None else self.house.timer
        cap = self.server_rules.timer_cap
        if (chosen == 0 and not cap) or (not chosen and self.is_solo):
            return 0
        if chosen is None and self.place.is_outside:
            return 0  # the bot cannot count on calling anyone to their turn
        seconds = DEFAULT_TIMER if chosen is None else chosen
        return min(seconds or cap, cap) if cap else seconds

    @property
    def is_slow(self) -> bool:
        """Its people are not expected to be there at the same time."""
        return self.timer >= SLOW_TIMER

    @property
    def level(self) -> str:
        return self.house.level or self.server_rules.level or DEFAULT_LEVEL

    @property
    def shuffler(self) -> FairShuffler:
        return FairShuffler(self.seed, self.public_input)

    @property
    def is_lobby(self) -> bool:
        return self.state is None and not self.ending

    @property
    def is_playing(self) -> bool:
        return self.state is not None and not self.ending

    @property
    def is_paused(self) -> bool:
        return bool(self.yet_to_return)

    @property
    def is_solo(self) -> bool:
        return len([seat for seat in self.seats if seat.is_human]) == 1

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person]

    @property
    def attending(self) -> list[int]:
        return [seat.person.id for seat in self.seats if seat.person and seat.presence == "here"]

    def is_in(self, index: int) -> bool:
        """Whether the seat has yet to be knocked out."""
        return self.state is None or self.game.play.is_in(self.state, index)

    def side_of(self, index: int) -> int:
        return self.game.side_of(index, len(self.seats))

    def seat_of(self, user_id: int) -> int | None:
        return seat_of(self.seats, user_id)

    def with_seat(self, index: int, **changes: Any) -> "Table":
        return replace(self, seats=put(self.seats, index, replace(self.seats[index], **changes)))

    def with_guests(self, **changes: Any) -> "Table":
        return replace(self, guests=replace(self.guests, **changes))


def seat_of(seats: Sequence[Seat], user_id: int) -> int | None:
    for index, seat in enumerate(seats):
        if seat.person and seat.person.id == user_id:
            return index
    return None
