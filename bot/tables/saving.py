"""Everything that one change to a table writes. It all goes in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import TypeAlias

from bot.store import codec, games, names, tables
from bot.tables import deadlines, outcomes, presence, scoring, snapshots
from bot.tables.model import Table
from rules.state import Deal

# Runs in the transaction that ends a table, with the finished deals and the time.
OnEnding: TypeAlias = Callable[[Connection, Table, Sequence[Deal], float], None]
# Runs in the transaction of any change, with the table before and after it, any deal that it ended, and the time.
Recorder: TypeAlias = Callable[[Connection, Table | None, Table, Deal | None, float], None]


def insert(db: Connection, table: Table, text: str) -> None:
    place = table.place
    tables.insert(db, table.id, place.server_id, place.channel_id, table.venue.holds_channel, text)
    if table.is_lobby:
        tables.clear_waiting(db, place.channel_id)
    else:
        _begin(db, table)


def save(db: Connection, before: Table, after: Table, text: str, ended: Deal | None) -> None:
    tables.update(db, after.id, text)
    if before.venue.holds_channel and not after.venue.holds_channel:
        tables.give_up_channel(db, after.id)
    if before.state is None and after.state is not None:
        _begin(db, after)
    if ended:
        tables.add_deal(db, after.id, before.cards.number, codec.encode(ended))
        if after.game.banked and after.terms.is_scored:
            # A game may pay during a deal as well as at its end, so the gain is counted from the ledger.
            gains = [new - old for old, new in zip(tables.chips(db, after.id), ended.scores, strict=True)]
            tables.pay(db, after.id, before.cards.number, gains)


def end(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    place = table.place
    tables.end(db, table.id)
    if waiting := presence.still_waiting(table):
        tables.keep_waiting(db, place.server_id, place.channel_id, codec.encode(waiting), now)
    if table.state is not None and table.terms.is_scored:
        scoring.score(db, table, deals, now)
    if table.ending == "finished" and not table.is_solo and table.terms.has_next_game:
        tables.remember_rules(db, place.server_id, place.channel_id, table.game_key, codec.encode(table.house))


def finished_deals(db: Connection, table_id: int) -> list[Deal]:
    return [codec.decode(Deal, text) for text in tables.deals(db, table_id)]


def load_all(db: Connection, now: float) -> list[tuple[int, Table | Exception]]:
    """Each stored table, or why it cannot be played on. One whose game is not installed is kept until it is."""
    loaded: list[tuple[int, Table | Exception]] = []
    for table_id, is_shelved, text in tables.snapshots(db):
        try:
            table = snapshots.load(text)
            if table.ending and table.state and not table.outcome:
                table = replace(table, outcome=outcomes.decide(table, finished_deals(db, table_id)))
        except Exception as error:
            loaded.append((table_id, error))
            continue
        loaded.append((table_id, _take_down(db, table, now) if is_shelved else table))
    for table_id, result in loaded:
        if isinstance(result, Exception):
            tables.set_aside(db, table_id, None if isinstance(result, snapshots.NotInstalledError) else now)
    return loaded


def _take_down(db: Connection, table: Table, now: float) -> Table:
    """From the shelf, with its time there given back. Its channel may have another table by now."""
    table = deadlines.give_back(table, now, table.turn.began)
    if tables.is_held(db, table.place.channel_id):
        table = presence.give_up_channel(table, now)
    tables.revive(db, table.id, bool(table.ending), table.venue.holds_channel, snapshots.dump(table))
    return table


def _begin(db: Connection, table: Table) -> None:
    if not table.terms.is_scored:
        return
    place, rules = table.place, codec.encode(table.house)
    seen_through = table.venue.seen_through
    computers = len(table.seats) - len(table.people)
    row = games.GameRow(table.id, place.server_id, place.channel_id, seen_through, table.game_key, rules, computers)
    games.begin(db, row)
    names.remember(db, place.server_id, {person.id: person.names for person in table.people})
    if table.game.banked:
        tables.pay(db, table.id, 0, table.cards.scores)
