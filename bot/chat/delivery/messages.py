"""A message that is kept up to date, and what it should show. `Message` is stored by field name."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from bot.chat.delivery.api import Fault
from bot.chat.screens.layout import Screen

# `dm` and `private` are hands, `advice` leads someone to theirs, and `old` waits to be deleted.
Role: TypeAlias = Literal["table", "result", "dm", "private", "nudge", "advice", "old"]
Key: TypeAlias = tuple[Role, int | None]  # with the person whose it is
Route: TypeAlias = Literal["token", "channel"]
NO_PICTURE, NO_EMOJI = 2, 3  # levels of `plainness`; at 1, the picture is uploaded afresh


class Urgency(IntEnum):
    AWAITED_HAND = 0
    NEW_MESSAGE = 1
    TABLE = 2
    TIDYING = 3
    SPARE = 4


@dataclass(frozen=True, repr=False)
class Message:
    role: Role
    user: int | None = None
    channel: int | None = None
    id: int | None = None
    serial: int = 0  # tells this posting from earlier ones of its role
    is_ephemeral: bool = False
    token: str | None = None
    expires: float = 0.0
    target: str | None = None  # how the token names the message; None until it has been posted through it
    shown: str | None = None  # a screen's digest; None when unknown
    picture: str | None = None  # the name of the one that is uploaded
    attachment: int | None = None  # and its id

    is_moving: bool = False  # to the foot of the channel; this copy goes only once the next is there
    is_doubtful: bool = False  # a post may have taken effect unheard
    trace: str = ""  # a pattern by which such a post is found to be deleted, if it is no longer wanted
    is_abandoned: bool = False
    plainness: int = 0
    failures: int = 0  # in a row
    fault: Fault | None = None

    @property
    def key(self) -> Key:
        return self.role, self.user

    @property
    def is_posted(self) -> bool:
        return self.id is not None or self.target is not None

    @property
    def is_new(self) -> bool:
        """Whether the next request posts it."""
        return self.is_moving or not self.is_posted

    def route(self, now: float) -> Route | None:
        """None if there is no way to the message."""
        if self.is_abandoned:
            return None
        if self.token and now < self.expires and not self.is_moving:
            return "token"
        return None if self.is_ephemeral else "channel"


class Wanted(NamedTuple):
    key: Key
    basis: object  # all that the screen is made from: while this stays the same, it is not laid out again
    screen: Callable[[], Screen]  # in its reader's language
    urgency: Urgency
    opening: Message | None = None  # where to post it if it does not exist; with None, it is only kept up
    after: tuple[Role, ...] = ()  # it is not posted while messages of these roles, earlier in the plan, are under way
    mark: str = ""  # a pattern that is in this message and no other, by which a doubtful post is looked for
