"""What handlers work with."""

from collections import Counter
from dataclasses import dataclass, field

import discord

from bot.chat.delivery.boards import Boards
from bot.chat.delivery.sender import Sender
from bot.chat.delivery.visiting import Visits
from bot.chat.events import Events
from bot.chat.languages import Languages
from bot.chat.membership import Membership
from bot.chat.screens.parts import escaped
from bot.runtime.clock import Background, Clock
from bot.runtime.settings import Settings
from bot.store.database import Database
from bot.tables.housekeeping import Housekeeper
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper
from rules.text import tr


@dataclass(frozen=True)
class Context:
    client: discord.Client
    settings: Settings
    database: Database
    outages: Outages
    tables: TableService
    timekeeper: Timekeeper
    thinker: Thinker
    events: Events
    boards: Boards
    visits: Visits
    sender: Sender
    languages: Languages
    membership: Membership
    housekeeper: Housekeeper
    clock: Clock
    background: Background
    busy: set[int] = field(default_factory=set)  # people for whom something slow is being done
    under_way: Counter[int] = field(default_factory=Counter)  # presses and commands, by person

    async def repaint(self) -> None:
        """After a start, a reconnection or a change of language."""
        for _, board in self.events.boards():
            board.try_again()
        await self.boards.refresh_all()

    @property
    def contact(self) -> str:
        """Where to report a problem."""
        application = self.client.application
        assert application
        owner = (application.team and application.team.owner) or application.owner
        return self.settings.contact or tr("this bot's operator, {name}", name=escaped(f"@{owner.name}"))
