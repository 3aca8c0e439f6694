"""One message that a table keeps up to date."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from bot.chat.delivery.api import ORIGINAL
from bot.clock import Timer

# `dm` and `private` are hands, `advice` tells someone that their DMs are closed, and `old` waits to be deleted.
Kind: TypeAlias = Literal["table", "result", "dm", "private", "nudge", "advice", "old"]
_STORED = (
    "kind",
    "user",
    "channel",
    "message",
    "serial",
    "is_ephemeral",
    "token",
    "expires",
    "target",
    "shown",
    "picture",
)


@dataclass(eq=False, repr=False, slots=True)
class Slot:
    kind: Kind
    user: int | None = None
    channel: int | None = None
    message: int | None = None
    serial: int = 0  # tells this posting from earlier ones of its kind
    is_ephemeral: bool = False
    token: str | None = None
    expires: float = 0.0
    target: str | None = None  # how the token names the message; None until it has been posted through it
    shown: str | None = None  # a screen's digest; None when unknown
    picture: str | None = None  # the name of the one that is uploaded

    is_stale: bool = True  # not known to show what it should
    laid_out: tuple[object, str] | None = None  # what its latest screen was made from, and that screen's digest
    writers: int = 0
    was_overlapped: bool = False
    may_be_posted: bool = False  # a post failed, perhaps after taking effect
    failures: int = 0
    is_barred: bool = False
    retry: Timer | None = None

    @property
    def exists(self) -> bool:
        return self.message is not None or self.target is not None

    @property
    def is_under_way(self) -> bool:
        """Being written, or about to be, and not in trouble."""
        return (self.is_stale or self.writers > 0) and not self.failures

    def live_token(self, now: float) -> str | None:
        return self.token if now < self.expires else None

    def take_token(self, token: str, expires: float) -> None:
        self.token, self.expires, self.target = token, expires, ORIGINAL

    def drop_token(self) -> None:
        self.token, self.expires, self.target = None, 0.0, None

    def nonce(self, table_id: int) -> str:
        """The same after a restart, so that Discord drops a repeated post."""
        return hashlib.sha256(f"{table_id}:{self.kind}:{self.user}:{self.serial}".encode()).hexdigest()[:25]

    def stop_waiting(self) -> None:
        if self.retry:
            self.retry.cancel()
            self.retry = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        # An answer cannot wait for an edit in flight, and then nobody knows which of the two landed last.
        self.writers += 1
        self.was_overlapped |= self.writers > 1
        try:
            yield
        except BaseException:
            self.shown = None
            raise
        finally:
            self.writers -= 1
            if self.was_overlapped and not self.writers:
                self.shown, self.was_overlapped = None, False

    def stored(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _STORED}
