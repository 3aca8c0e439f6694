"""What handlers work with."""

from dataclasses import dataclass

from bot.chat.delivery.painter import Painter
from bot.clock import Clock
from bot.store.database import Database
from bot.tables.housekeeping import Housekeeper
from bot.tables.service import TableService


@dataclass(frozen=True)
class Context:
    database: Database
    tables: TableService
    painter: Painter
    housekeeper: Housekeeper
    clock: Clock
    contact: str  # where to report a problem
