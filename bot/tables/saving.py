"""Everything that one change to a table writes. It all goes in one transaction."""

from sqlite3 import Connection

from bot.store import games, tables
from bot.tables import model, scoring
from bot.tables.model import Table
from rules import record, snapshot
from rules.state import Deal


def save(db: Connection, before: Table, after: Table, text: str, ended: Deal | None, now: float) -> None:
    tables.update(db, after.id, text)
    if before.state is None and after.state is not None:
        _begin(db, after)
    if ended:
        number = before.state.number
        tables.add_deal(db, after.id, number, snapshot.dumps(ended))
        if after.game.banked:
            gains = [new - old for old, new in zip(before.state.scores, ended.scores, strict=True)]
            tables.pay(db, after.id, number, gains)
    if after.ending and not before.ending:
        _end(db, after, after.ending, now)


def load_all(db: Connection) -> list[tuple[int, Table | Exception]]:
    """Each stored table, or why it cannot be played on."""
    loaded: list[tuple[int, Table | Exception]] = []
    for table_id, text in tables.snapshots(db):
        try:
            loaded.append((table_id, model.load(text)))
        except Exception as error:
            loaded.append((table_id, error))
    return loaded


def _begin(db: Connection, table: Table) -> None:
    place, rules = table.place, snapshot.dumps(table.house)
    seen_through = None if place.is_private_thread else place.parent_id or place.channel_id
    computers = len(table.seats) - len(table.people)
    row = games.GameRow(table.id, place.server_id, place.channel_id, seen_through, table.game_key, rules, computers)
    games.begin(db, row)
    tables.remember_rules(db, place.server_id, place.channel_id, table.game_key, rules)
    if table.game.banked:
        tables.pay(db, table.id, 0, table.state.scores)


def _end(db: Connection, table: Table, ending: str, now: float) -> None:
    tables.end(db, table.id)
    if table.queue:
        tables.keep_waiting(db, table.place.server_id, table.place.channel_id, snapshot.dumps(table.queue), now)
    if ending == "finished":
        deals = scoring.finished_deals(db, table.id)
        games.end(db, table.id, ending, now, scoring.score(db, table, deals, now))
        players = ["human" if seat.person else table.level for seat in table.seats]
        written = record.write(table.game, players, table.state, deals, table.shuffler)
        games.keep_record(db, table.id, written | {"stand_in_moves": table.stand_in_moves, "hinted": table.hinted})
    elif table.state is not None:
        games.end(db, table.id, ending, now, scoring.unscored(table))
