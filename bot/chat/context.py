"""What handlers work with."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.chat.delivery.boards import Boards
from bot.chat.delivery.sender import Sender
from bot.chat.languages import Languages
from bot.chat.membership import Membership
from bot.chat.screens.parts import escaped
from bot.runtime.clock import Background, Clock
from bot.runtime.settings import Settings
from bot.store.database import Database
from bot.tables.housekeeping import Housekeeper
from bot.tables.service import TableService
from rules.text import tr

F = TypeVar("F", bound="Feature")


@dataclass(frozen=True)
class Context:
    client: discord.Client
    settings: Settings
    database: Database
    tables: TableService
    boards: Boards
    sender: Sender
    languages: Languages
    membership: Membership
    housekeeper: Housekeeper
    clock: Clock
    background: Background
    features: list["Feature"] = field(default_factory=list)
    busy: set[int] = field(default_factory=set)  # people for whom something slow is being done

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    @property
    def contact(self) -> str:
        """Where to report a problem."""
        application = self.client.application
        assert application
        owner = (application.team and application.team.owner) or application.owner
        return self.settings.contact or tr("this bot's operator, {name}", name=escaped(f"@{owner.name}"))


class Feature:
    """A part of the bot with state of its own, such as tournaments. It overrides whatever it needs to hear of."""

    def __init__(self, context: Context) -> None:
        self.context = context

    async def load(self) -> None:
        """At the start, after the tables and before the login."""

    async def carry_on(self) -> None:
        """On each connection to Discord, and when a server's language has changed."""

    async def close(self) -> None:
        """The database is still open."""

    async def export(self, user_id: int) -> dict[str, Any]:
        return {}

    async def erase(self, user_id: int) -> None:
        """After their tables have."""

    async def expel(self, server_id: int, channel_id: int | None, user_id: int) -> bool:
        """Removes someone from what is going on in the channel, or anywhere on the server. Whether there was any."""
        return False

    def gone(self, place_id: int) -> None:
        """A channel, a thread or a server."""

    def deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        """Messages, anyone's."""

    def permissions_changed(self, server_id: int) -> None:
        """Or may have."""
