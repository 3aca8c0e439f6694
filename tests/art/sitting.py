"""People with awkward names at a table, for pictures to be made of."""

from itertools import cycle, islice
from types import SimpleNamespace

from bot.tables.model import Person, Seat

NAMES = (
    "Alice",
    "Дмитрий Иванович",
    None,
    "山田さくら",
    "محمد علي",
    "W" * 32,
    "שרה לוי",
    None,
    "Nguyễn Ặgjy",
    "김민준",
)


def table_of(game, size, names=NAMES):
    """As much of a table's view as a picture reads. None is a computer."""
    seats = (Seat(name and Person(index, (name,))) for index, name in enumerate(islice(cycle(names), size)))
    return SimpleNamespace(game=game, seats=tuple(seats), ending=None, forfeits=())
