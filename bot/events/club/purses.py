"""What a change to a table does to its people's purses. It runs in that change's own transaction."""

from sqlite3 import Connection

from bot.events.club import store
from bot.events.club.store import Cause, Purse, Stake
from bot.store import seasons
from bot.tables import stakes
from bot.tables.model import Table
from rules.state import Deal


def record(db: Connection, before: Table | None, after: Table, ended: Deal | None, now: float) -> None:
    """`before` is None for a table that has just been opened."""
    if not (after.game.purse_needs and after.state and after.server_rules.has_purses) or (before and before.ending):
        return
    if before and ended:
        _settle(db, before, after, ended, now)
    if before is None or before.state is None or ended:
        seats = [(index, after.seats[index].person) for index in stakes.playing_for_purses(after)]
        store.set_stakes(db, after.id, [Stake(index, person.id) for index, person in seats if person])
    elif after.ending or stakes.walked_away(after) - stakes.walked_away(before):
        store.set_stakes(db, after.id, [_charge(db, after, stake, now) for stake in store.stakes(db, after.id)])


def _settle(db: Connection, before: Table, after: Table, ended: Deal, now: float) -> None:
    """Someone who is gone wins nothing, and pays for whatever more their stand-in lost."""
    for seat, user_id, taken in store.stakes(db, after.id):
        owed = ended.scores[seat] - before.cards.scores[seat] + taken
        if after.seats[seat].is_attended:
            _move(db, before, user_id, owed, "deal", now)
        elif owed < 0:
            _move(db, before, user_id, owed, "walked away", now)


def _charge(db: Connection, table: Table, stake: Stake, now: float) -> Stake:
    if stake.seat not in stakes.walked_away(table):
        return stake
    lost = table.game.play.staked(table.cards, stake.seat)
    if table.game.play.has_secret_stakes and not table.ending:
        lost = 1  # anyone can watch a purse; the rest is paid as the deal ends
    if lost <= stake.taken:
        return stake
    _move(db, table, stake.user_id, stake.taken - lost, "walked away", now)
    return stake._replace(taken=lost)


def _move(db: Connection, table: Table, user_id: int, chips: int, cause: Cause, now: float) -> None:
    season = seasons.enter(db, table.place.server_id, now, table.venue.seen_through)
    store.move(db, Purse(season.server_id, season.began, user_id), chips, cause, table.id, table.cards.number, now)
