"""Whether a table is played for its people's purses, and who is walking away from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from bot.tables.model import Seat, Table
from rules import options
from rules.game import AnyGame

Verdict: TypeAlias = Literal["counts", "chips differ", "too few people", "computers"]


def verdict(table: Table, seats: Sequence[Seat | None]) -> Verdict | None:
    """With these seats, where None is a computer's. None where no purse could move, whoever sat down."""
    if not (table.server_rules.has_purses and table.terms.moves_purses and table.terms.is_scored):
        return None
    if not table.venue.is_on_server(table.place.server_id):
        return None
    people = [seat for seat in seats if seat and seat.is_attended]
    return _of_game(table.game, table.options, len(people), len(seats))


def foreseen(game: AnyGame, chosen: options.Options, people: int) -> Verdict | None:
    """Of a table yet to be laid on a server with purses, where computers take only the seats that the game needs."""
    return _of_game(game, options.complete(game.options, chosen), people, max(people, game.seats[0]))


def _of_game(game: AnyGame, rules: options.Options, people: int, size: int) -> Verdict | None:
    if not (needs := game.purse_needs):
        return None
    if rules["chips"] != options.find(game.options, "chips").default:
        return "chips differ"
    if needs == "no computers" and people < size:
        return "computers"
    return "too few people" if needs == "company" and people < 2 else "counts"


def playing_for_purses(table: Table) -> list[int]:
    """The seats that do, in a deal that is just beginning. A stand-in is a computer like any other."""
    seats = [seat for index, seat in enumerate(table.seats) if table.is_in(index) or not seat.is_human]
    if not table.is_playing or table.is_hurried or verdict(table, seats) != "counts":
        return []
    return [index for index, seat in enumerate(table.seats) if seat.is_attended and table.is_in(index)]


def walked_away(table: Table) -> set[int]:
    """The seats of those who are gone, and of those through whom the game has ended early."""
    gone = {index for index, seat in enumerate(table.seats) if seat.is_human and not seat.is_attended}
    if table.ending == "stopped":
        gone |= {index for vote in table.votes if (index := table.seat_of(vote.user_id)) is not None}
    if table.ending == "expired":
        gone |= set(table.cards.acting)
    return gone


def follow_setting(table: Table, now: float, has_purses: bool) -> Table:
    """A game that began without purses stays so."""
    if has_purses == table.server_rules.has_purses or (has_purses and not table.is_lobby):
        return table
    return replace(table, server_rules=replace(table.server_rules, has_purses=has_purses))
