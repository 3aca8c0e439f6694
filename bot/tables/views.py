"""What may be shown of a table. Screens get these and never the table, so a field is secret until it is listed here."""

from dataclasses import dataclass

from bot.tables import deadlines, lobby, presence, stakes, stalling, turns
from bot.tables.model import Ending, Forfeit, HouseRules, Outcome, Person, Seat, Table
from bot.tables.terms import Terms
from bot.tables.venue import Place, Venue
from rules.game import AnyGame
from rules.options import Options
from rules.state import View


@dataclass(frozen=True, kw_only=True)
class LobbyView:
    id: int
    game: AnyGame
    ending: Ending | None
    host: int
    seating: list[Seat | None]  # None where Start would add a computer
    queue: tuple[Person, ...]
    invited: list[Person]
    options: Options
    timer: int
    level: str
    has_house_rules: bool
    carried: tuple[str, ...]
    is_capped: bool  # the server allows less time than was asked for
    is_solo: bool
    purses: stakes.Verdict | None
    is_slow: bool
    is_outside: bool
    votes: tuple[int, int]
    closes: float


@dataclass(frozen=True, kw_only=True)
class TableView:
    """What the channel may see of a game that has started."""

    id: int
    game: AnyGame
    venue: Venue
    ending: Ending | None
    outcome: Outcome | None
    terms: Terms
    seats: tuple[Seat, ...]
    forfeits: tuple[Forfeit, ...]
    queue: tuple[Person, ...]
    votes: tuple[int, int]
    cards: View
    awaited: dict[int, float | None]  # each awaited seat's deadline
    alarms: int
    can_be_covered: bool
    is_paused: bool
    is_slow: bool  # it may well take days
    tells_turns: bool  # a ping says what has happened, since nobody is expected to be watching
    closes: float
    hinted: bool

    @property
    def place(self) -> Place:
        return self.venue.place


@dataclass(frozen=True, kw_only=True)
class HandView:
    """What one seat may see besides."""

    table: TableView
    seat: int
    cards: View
    decision: int
    is_in: bool
    has_moved: bool  # in this deal
    preset: str | None
    picks: tuple[str, ...]  # moves
    early_stamp: int
    shortened_to: int | None  # the seat's clock, if stalling has cut it
    is_casual: bool
    is_quick: bool


@dataclass(frozen=True, kw_only=True)
class SeatView:
    """A table as it stands in one person's list of them."""

    table_id: int
    title: str
    venue: Venue
    others: list[Person]
    is_awaited: bool
    deadline: float | None  # of their turn, or else of the one being taken


def of_seat(table: Table, user_id: int) -> SeatView:
    awaited, own = turns.awaited(table), table.seat_of(user_id)
    ends = (deadlines.deadline(table, index) for index in awaited if index == own or own not in awaited)
    return SeatView(
        table_id=table.id,
        title=table.game.title,
        venue=table.venue,
        others=[person for person in table.people if person.id != user_id],
        is_awaited=own in awaited,
        deadline=min(filter(None, ends), default=None),
    )


def of_lobby(table: Table) -> LobbyView:
    room = table.game.seats[-1] - len(table.people)
    return LobbyView(
        id=table.id,
        game=table.game,
        ending=table.ending,
        host=table.host,
        seating=lobby.seating(table),
        queue=table.guests.queue,
        invited=[person for person in table.guests.invited if table.seat_of(person.id) is None][:room],
        options=table.options,
        timer=table.timer,
        level=table.level,
        has_house_rules=table.house != HouseRules(),
        carried=table.carried,
        is_capped=table.house.timer not in (None, table.timer),
        is_solo=table.is_solo,
        purses=stakes.verdict(table, lobby.seating(table)),
        is_slow=table.is_slow,
        is_outside=table.place.is_outside,
        votes=presence.stop_votes(table),
        closes=deadlines.expiry(table),
    )


def of_table(table: Table) -> TableView:
    return TableView(
        id=table.id,
        game=table.game,
        venue=table.venue,
        ending=table.ending,
        outcome=table.outcome,
        terms=table.terms,
        seats=table.seats,
        forfeits=table.outcome.forfeits if table.outcome else table.forfeits,
        queue=table.guests.queue,
        votes=presence.stop_votes(table) if table.votes else (0, 0),
        cards=table.game.view(table.cards),
        awaited={index: deadlines.deadline(table, index) for index in turns.awaited(table)},
        alarms=table.turn.alarms,
        is_paused=table.is_paused,
        can_be_covered=deadlines.can_be_covered(table),
        is_slow=(table.is_slow or not table.timer) and not table.is_solo,
        tells_turns=table.is_slow,
        closes=deadlines.expiry(table),
        hinted=table.hinted,
    )


def of_hand(table: Table, index: int) -> HandView:
    return HandView(
        table=of_table(table),
        seat=index,
        cards=table.game.view(table.cards, index),
        decision=turns.decision(table, index),
        is_in=table.is_in(index),
        has_moved=any(played.seat == index for played in table.cards.played),
        preset=turns.preset_of(table, index),
        picks=turns.picks_of(table, index),
        early_stamp=turns.early_stamp(table, index),
        shortened_to=stalling.seconds_for(table, index) if table.seats[index].stalls >= stalling.HALVED_AT else None,
        is_casual=turns.is_casual(table),
        is_quick=table.is_quick,
    )
