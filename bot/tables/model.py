"""A table and its seats. These are stored as JSON by field name: add fields with defaults, and rename none."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from rules import options, snapshot
from rules.cards import RANK
from rules.game import AnyGame
from rules.options import Options
from rules.registry import EDITIONS
from rules.shuffle import FairShuffler
from rules.state import State, put

SNAPSHOT_FORMAT = 1
DEFAULT_TIMER = 60
DEFAULT_LEVEL = "normal"
TIMERS = range(10, 86401)

Ending: TypeAlias = Literal["finished", "stopped", "deserted", "expired", "gone"]


class RefusedError(Exception):
    """Nothing changed. The text tells the person why."""


@dataclass(frozen=True)
class Person:
    id: int
    names: tuple[str, ...] = ()  # only for pictures and menus, which cannot show a mention


@dataclass(frozen=True)
class Place:
    server_id: int
    channel_id: int
    server_name: str = ""
    channel_name: str = ""
    parent_id: int | None = None  # of a thread
    is_private_thread: bool = False


@dataclass(frozen=True)
class HouseRules:
    """What was chosen, as opposed to left at its default."""

    options: Options = field(default_factory=dict)
    timer: int | None = None
    level: str | None = None

    def over(self, fallback: "HouseRules") -> "HouseRules":
        timer = fallback.timer if self.timer is None else self.timer
        return HouseRules({**fallback.options, **self.options}, timer, self.level or fallback.level)


@dataclass(frozen=True)
class Seat:
    person: Person | None = None  # None is a computer
    side: int | None = None  # asked for in the lobby
    presence: Literal["here", "away", "left"] = "here"
    timeouts: int = 0  # in a row
    forfeits: bool = False  # left while still in the game
    is_new: bool = False  # has never finished this game

    @property
    def is_attended(self) -> bool:
        return self.person is not None and self.presence == "here"


@dataclass(frozen=True)
class Turn:
    """The clock of one turn, which in Sweet Sixteen spans several moves."""

    first_move: int = 0
    began: float = 0.0
    nudged: bool = False
    timed_out: bool = False


@dataclass(frozen=True, kw_only=True, repr=False)
class Table:
    id: int
    place: Place
    game_key: str
    rules_version: int
    house: HouseRules
    server_rules: HouseRules
    host: int
    seats: tuple[Seat, ...]
    seed: str
    opened: float
    touched: float  # when it last moved on; idle tables expire from here
    revision: int = 0
    invited: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    queue: tuple[Person, ...] = ()
    stop_votes: tuple[int, ...] = ()
    public_input: str = ""
    state: Any = None  # the game's own; None in the lobby
    moves: int = 0
    turn: Turn = Turn()
    stand_in_moves: tuple[int, ...] = ()
    hinted: bool = False
    paused: str | None = None  # why the clock is stopped
    ending: Ending | None = None

    @property
    def game(self) -> AnyGame:
        return EDITIONS[self.game_key, self.rules_version]

    @property
    def options(self) -> Options:
        return options.complete(self.game.options, self.house.options)

    @property
    def timer(self) -> int:
        for chosen in (self.house.timer, self.server_rules.timer):
            if chosen is not None:
                return chosen
        return 0 if self.is_solo else DEFAULT_TIMER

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
    def is_solo(self) -> bool:
        return len(self.people) == 1

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person]

    @property
    def attending(self) -> list[int]:
        return [seat.person.id for seat in self.seats if seat.person and seat.presence == "here"]

    def seat_of(self, user_id: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user_id:
                return index
        return None

    def with_seat(self, index: int, **changes: Any) -> "Table":
        return replace(self, seats=put(self.seats, index, replace(self.seats[index], **changes)))


def dump(table: Table) -> str:
    return snapshot.dumps({"format": SNAPSHOT_FORMAT, "table": table})


def load(text: str | bytes) -> Table:
    stored = json.loads(text)
    if stored["format"] != SNAPSHOT_FORMAT:
        raise snapshot.SnapshotError("the snapshot is in an unknown format")
    table = snapshot.load(Table, stored["table"])
    options.complete(table.game.options, table.house.options)
    if table.state is None:
        return table
    state = snapshot.load(table.game.play.state_type, table.state)
    if not _is_playable(table, state):
        raise snapshot.SnapshotError("the game does not fit its seats or its pack")
    return replace(table, state=state)


def _is_playable(table: Table, state: State) -> bool:
    if not len(state.scores) == len(state.hands) == len(table.seats):
        return False
    are_cards_real = all(card in RANK for cards in (*state.hands, state.pack) for card in cards)
    return are_cards_real and bool(table.ending or table.game.moves(table.game.view(state, state.turn)))
