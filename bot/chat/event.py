"""The one way in which something arranged around tables joins the bot. Each kind is a folder in `bot/events`."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from sqlite3 import Connection
from typing import Any, ClassVar, NamedTuple

from bot.chat.delivery.board import Board
from bot.chat.delivery.plan import Finale
from bot.chat.delivery.reply import Reply
from bot.chat.screens.parts import Json
from bot.store.games import PastGame
from bot.store.seasons import Season
from bot.tables.model import Person, Table
from bot.tables.venue import Place
from rules.state import Deal


class Task(NamedTuple):
    """Something that an event has to do. It must take itself off the agenda, or it is done again at once."""

    at: float
    name: str  # tasks of one name never overlap
    work: Callable[[], Awaitable[object]]


class SignUp(NamedTuple):
    """An invitation, open to all, to play later."""

    id: int
    place: Place
    present: tuple[int, ...]  # people who need no telling
    game_key: str | None  # None if there are several
    link: str


class Gathering(NamedTuple):
    """Something that is going on in a channel around one public message, as `/table` and `/tables` know it."""

    place: Place
    title: str
    people: int
    is_open: bool  # to more of them
    board: Board


class Preference(NamedTuple):
    """A person's own choice: how it stands, and the button that changes it."""

    line: str
    switch: Json


class Leader(NamedTuple):
    """Someone who is first in one of a season's contests."""

    contest: str
    person: Person
    score: str


class Event:
    """A kind of event overrides what it needs. A hook that gets a connection runs inside the caller's transaction."""

    kind: ClassVar[str]  # stored on the tables that it opens
    help_line: ClassVar[str] = ""
    commands: ClassVar[tuple[str, ...]] = ()  # that /help lists for game nights
    no_channel: ClassVar[str] = ""  # if it posts where /settings says: that menu's words while it is empty
    settings_page: ClassVar[str] = ""  # if it has one: the label of the button, whose id is its kind, that opens it
    stored: ClassVar[tuple[str, ...]] = ()  # about a person, for /privacy
    reset_warning: ClassVar[str] = ""  # what it loses when a server's leaderboards are reset

    async def load(self) -> None:
        """At the start, after the tables and before the login."""

    def restored(self, db: Connection, later: Connection, played_on: Collection[str], now: float) -> None:
        """Before anything is loaded from a backup: closes whatever `later` does not show to have got no further.

        `later` is the database that was replaced, and is empty if that cannot be read. `played_on` are the keys of
        its tables that went further, which are closed next.
        """

    # Tables

    def table_changed(self, table: Table) -> None:
        """Any table, once its opening or a change to it is on the disk."""

    def table_saved(self, db: Connection, before: Table | None, after: Table, ended: Deal | None, now: float) -> None:
        """Any table, as it opens or changes. `ended` is the deal that the change finished."""

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        """One of its own."""

    async def finale(self, table: Table) -> Finale | None:
        """What follows one of its own tables, if not the usual result."""
        return None

    async def rematch(self, reply: Reply, place: Place, past: PastGame) -> bool:
        """Whether the game was one of its own, and it has answered the press."""
        return False

    def game_voided(self, db: Connection, game_id: int) -> None:
        """Any game."""

    # Servers

    async def server_changed(self, server_id: int) -> None:
        """Its settings have, one of its games has been voided, or a bar lifted."""

    def warnings(self, server_id: int) -> list[str]:
        """For its settings page: what will be lost if they stay as they are."""
        return []

    async def leaders(self, season: Season) -> list[Leader]:
        """Once it has ended, these are its champions."""
        return []

    # Time

    def agenda(self) -> Iterable[Task]:
        """Read again after each task, and at `Events.wake`. Nothing on it is begun during an outage."""
        return ()

    async def resume(self, since: float) -> None:
        """After a start or an outage, before the agenda is read: gives back the time that people could not use."""

    # Messages and places

    def boards(self) -> Iterable[tuple[Place, Board]]:
        """They are told of deleted messages and changed permissions, repainted after an outage and saved at the end."""
        return ()

    def gatherings(self, server_id: int) -> list[Gathering]:
        return []

    def place_gone(self, place_id: int) -> None:
        """A channel, a thread or a server."""

    def sign_ups(self) -> Iterable[SignUp]:
        """Its own that are open."""
        return ()

    def sign_up_opened(self, sign_up: SignUp) -> None:
        """Any event's."""

    def sign_up_changed(self, sign_up_id: int) -> None:
        """Any event's. It may have closed."""

    # People

    def honours(self, db: Connection, server_id: int, user_id: int) -> list[str]:
        """Lines for /stats."""
        return []

    def preferences(self, db: Connection, user_id: int) -> list[Preference]:
        return []

    async def export(self, user_id: int) -> dict[str, Any]:
        return {}

    async def erase(self, user_id: int) -> None:
        """After their tables have."""

    async def expel(self, server_id: int, channel_id: int | None, user_id: int) -> list[str]:
        """Removes someone from what is going on in the channel, or anywhere on the server. The titles of that."""
        return []

    async def shut_out(self, server_id: int, user_id: int) -> None:
        """Discord says that they have left the server, or are banned or timed out."""

    async def readmit(self, server_id: int, user_id: int) -> bool:
        """Lets someone who was expelled come back. Whether they had been."""
        return False
