"""Where a table is played: where its public message goes, who may see it, and how its seats are reached."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

NO_SERVER = 0  # stands for the server of a DM

VenueKind: TypeAlias = Literal["channel", "thread", "dm", "nowhere", "outside"]
Reach: TypeAlias = Literal[
    "dm_or_channel",  # by DM, or failing that in the channel, where they can also be pinged
    "this_dm",  # in the DM that the table is in, whatever their preferences
    "press",  # only by answering them
    "token",  # in the channel, for as long as someone's press there lets the bot write
]


@dataclass(frozen=True)
class Place:
    """Somewhere on Discord."""

    server_id: int
    channel_id: int
    server_name: str = ""
    channel_name: str = ""
    parent_id: int | None = None  # of a thread
    is_private_thread: bool = False
    locale: str = ""
    # The bot is no member, and is there only through a person's own install. No server's data then applies.
    is_outside: bool = False
    outside_server_id: int = NO_SERVER  # for links alone


class _Traits(NamedTuple):
    is_public: bool
    reach: Reach


_TRAITS: dict[VenueKind, _Traits] = {
    "channel": _Traits(is_public=True, reach="dm_or_channel"),
    "thread": _Traits(is_public=True, reach="dm_or_channel"),
    "dm": _Traits(is_public=False, reach="this_dm"),
    "nowhere": _Traits(is_public=False, reach="press"),
    "outside": _Traits(is_public=True, reach="token"),
}


@dataclass(frozen=True)
class Venue:
    kind: VenueKind
    place: Place  # where the table was opened
    holds_channel: bool  # so that no other table can open there

    @classmethod
    def at(cls, place: Place) -> "Venue":
        """A channel, a thread or a DM, which the table has to itself."""
        if place.is_outside:
            return cls("outside", place, holds_channel=True)
        if place.server_id == NO_SERVER:
            return cls("dm", place, holds_channel=True)
        return cls("thread" if place.parent_id else "channel", place, holds_channel=True)

    @classmethod
    def nowhere(cls, asked_from: Place) -> "Venue":
        """Only its player knows of the table, and the channel stays free."""
        return cls("nowhere", asked_from, holds_channel=False)

    def without_channel(self) -> "Venue":
        """For a table that plays on through its buttons, beside the one that now holds its channel."""
        return replace(self, holds_channel=False) if self.is_public else Venue.nowhere(self.place)

    @property
    def is_public(self) -> bool:
        """Whether the table has a message of its own in its place. If not, each hand shows the table too."""
        return _TRAITS[self.kind].is_public

    @property
    def reach(self) -> Reach:
        return _TRAITS[self.kind].reach

    @property
    def seen_through(self) -> int | None:
        """The channel whose readers may look the game up. None if only its players may."""
        return None if self.place.is_private_thread else self.place.parent_id or self.place.channel_id

    def is_in(self, channel_id: int) -> bool:
        """Whether a command typed in that channel can mean this table."""
        return self.place.channel_id == channel_id and (self.is_public or self.holds_channel)

    def is_on_server(self, server_id: int) -> bool:
        """Whether it is one of the server's tables, which its limits and its moderators govern."""
        return self.is_public and self.place.server_id == server_id != NO_SERVER

    def is_seen(self, from_channel: int, readable: Collection[int], *, is_seated: bool) -> bool:
        """By someone in `from_channel`, who can read those channels. Who else is in a private thread is not known."""
        if not self.is_public:
            return False
        if self.place.channel_id == from_channel:
            return True
        return (self.place.parent_id if is_seated and self.kind == "thread" else self.seen_through) in readable
