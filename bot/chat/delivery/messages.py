"""What is known of a message that is kept up to date, and what it should show. `Message` is stored by field name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from bot.chat.delivery.api import Fault, file_ids
from bot.chat.screens.layout import MOST_ALT_TEXT, Attachment, Screen
from bot.chat.screens.parts import Json

Role: TypeAlias = str  # a board's own name for one of its messages
Key: TypeAlias = tuple[Role, int | None]  # with the id of whoever, or whatever, it is for
MAIN: Key = "table", None  # the one that everybody presses, which can move to the foot of the channel
RETIRED: Role = "old"  # it waits to be deleted

Kind: TypeAlias = Literal[
    "live",  # in a channel, until the plan drops it
    "lasting",  # in a channel, for good
    "ping",  # in a channel, and never posted again unless the plan gives it a new serial
    "dm",
    "private",  # ephemeral
]
Route: TypeAlias = Literal["token", "channel"]
FRESH_PICTURE, NO_PICTURE, NO_EMOJI = 1, 2, 3  # levels of `plainness`


class Urgency(IntEnum):
    AWAITED_HAND = 0
    NEW_MESSAGE = 1
    TABLE = 2
    TIDYING = 3
    SPARE = 4
    FOLLOWING = 5


@dataclass(frozen=True, repr=False)
class Token:
    """An interaction's, which reaches a message outside Discord's global limit."""

    secret: str
    expires: float
    target: str | None = None  # how it names the message; None until that has been posted through it


@dataclass(frozen=True)
class Upload:
    filename: str
    id: int

    @classmethod
    def on(cls, sent: Json | None, screen: Screen) -> "Upload | None":
        """The screen's picture, as Discord has it on the message that it sent back."""
        file_id = next(file_ids(sent), None) if sent else None
        return cls(screen.picture_name, file_id) if screen.picture_name and file_id else None


@dataclass(frozen=True)
class Trouble:
    """A run of failures."""

    failures: int = 0
    fault: Fault | None = None  # the latest
    is_final: bool = False  # the message is given up


@dataclass(frozen=True, repr=False)
class Message:
    role: Role
    user: int | None = None
    channel: int | None = None
    id: int | None = None
    kind: Kind = "live"
    serial: int = 0  # tells this posting from earlier ones of its role
    token: Token | None = None
    shown: str | None = None  # a screen's digest; None when unknown
    made_from: str | None = None  # a digest of that screen's basis; only as stored
    picture: Upload | None = None
    plainness: int = 0
    is_moving: bool = False  # to the foot of the channel; this copy goes only once the next is there
    doubted_since: float | None = None  # the time from which a post of it may have taken effect unheard
    trace: str = ""  # a ping's mark, by which such a post is found to be deleted
    trouble: Trouble = Trouble()

    @property
    def key(self) -> Key:
        return self.role, self.user

    @property
    def is_retired(self) -> bool:
        return self.role == RETIRED

    @property
    def is_posted(self) -> bool:
        return self.id is not None or bool(self.token and self.token.target)

    @property
    def is_token_only(self) -> bool:
        return self.channel is None and self.kind != "dm"

    def route(self, now: float) -> Route | None:
        """None if there is no way to the message."""
        if self.trouble.is_final:
            return None
        if self.token and now < self.token.expires and not self.is_moving:
            return "token"
        return None if self.is_token_only else "channel"

    def is_new_to(self, route: Route) -> bool:
        """Whether a request by this route would post it, and not edit it."""
        return self.is_moving or not self.is_posted or (route == "channel" and self.id is None)

    def simplified(self, screen: Screen) -> Screen:
        """As plain as Discord's refusals have shown that this message must be."""
        screen = screen.without_picture() if self.plainness >= NO_PICTURE else screen
        return screen.without_emoji() if self.plainness >= NO_EMOJI else screen

    def kept_picture(self, screen: Screen) -> list[Attachment]:
        """The screen's picture, if the message has it already."""
        had, wanted = self.picture, screen.picture
        if had and wanted and had.filename == wanted.filename and self.is_posted and not self.is_moving:
            return [Attachment(had.filename, alt_text=wanted.alt_text[:MOST_ALT_TEXT], id=had.id)]
        return []

    def retired(self) -> "Message":
        is_lost = self.trouble.is_final and self.trouble.fault != "post_anew"  # too old to edit, but not to delete
        return replace(self, role=RETIRED, user=None, is_moving=False, trouble=Trouble(is_final=is_lost))


class Wanted(NamedTuple):
    key: Key
    basis: object  # all that the screen is made from: while this stays the same, it is not laid out again
    screen: Callable[[], Screen]  # in its reader's language
    urgency: Urgency
    opening: Message | None = None  # where to post it if it does not exist; with None, it is only kept up
    after: tuple[Role, ...] = ()  # it is not posted while messages of these roles, earlier in the plan, are under way
    mark: str = ""  # a pattern that is in this message and no other, by which a doubtful post is looked for
    detail: object = None  # the rest of what it is made from, which is followed only where that costs nothing scarce
    text_alone: Callable[[], Screen] | None = None  # the screen without its picture, where that is quicker to make
