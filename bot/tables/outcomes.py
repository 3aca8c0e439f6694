"""Works out how a game came out, once: by the cards, and then by who forfeited it."""

from collections.abc import Sequence

from bot.tables.model import Forfeit, Outcome, Table
from rules.state import Deal


def decide(table: Table, deals: Sequence[Deal]) -> Outcome:
    """Equals share a place and partners count once. Forfeits come last, even in a game that was never finished."""
    is_finished, seats = table.ending == "finished", range(len(table.seats))
    if table.ending == "restored":  # what really became of it is not known
        return Outcome(places=(None,) * len(seats), winners=(), by_cards=(), forfeits=())
    merits = table.game.merits(deals) if is_finished else (0,) * len(seats)
    # The first to walk out is lowest, and the absent share the place above all who did.
    order = {forfeit.seat: position for position, forfeit in enumerate(table.forfeits)}
    absent = [index for index in seats if index not in order and _was_absent(table, index)]
    order |= dict.fromkeys(absent, len(order))
    stayed = {table.side_of(index): merits[index] for index in seats if index not in order}
    by_cards = table.game.winners(deals) if is_finished else ()
    first = 2 if is_finished and not by_cards else 1  # the bank may have won

    def place(index: int) -> int | None:
        if index not in order:
            return first + len([each for each in stayed.values() if each > merits[index]]) if is_finished else None
        if table.seats[index].is_promised:
            return None  # they never agreed to this game
        return 1 + len(stayed) + len([other for other in order.values() if other > order[index]])

    places = tuple(map(place, seats))
    return Outcome(
        places=places,
        winners=tuple(index for index in seats if places[index] == 1 and index not in order),
        by_cards=by_cards,
        forfeits=(*table.forfeits, *(Forfeit(index, "absent") for index in absent)),
    )


def _was_absent(table: Table, index: int) -> bool:
    seat = table.seats[index]
    if not seat.is_human or table.ending == "interrupted":  # which left them no time to make up for it
        return False
    if seat.covered_turns > seat.own_turns:
        return True
    if table.ending == "deserted":
        return table.is_in(index)
    return table.ending == "expired" and index in table.cards.acting
