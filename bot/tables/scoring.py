"""What the outcome of a game means for the people who played it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from bot.store import erasures, games, names, standings, totals
from bot.store.games import SeatResult, Tally
from bot.store.standings import ALL_TIME, ERASED, Rating, RatingList, RatingStep
from bot.tables import ratings
from bot.tables.model import Outcome, Table
from rules import record, verify
from rules.registry import GAMES
from rules.state import Deal

FORFEIT_SECONDS = 86400  # one person's forfeits help another's rating once in this time


@dataclass(frozen=True)
class Summary:
    results: tuple[SeatResult, ...] = ()
    course: tuple[tuple[int, ...], ...] = ()  # the scores at the start, and after each deal
    tonight: Tally = field(default_factory=lambda: Tally(0, ()))
    names: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # of tonight's winners


def score(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    """Stores the results and the record of a game that has ended, and adds it to totals and ratings."""
    assert table.outcome
    assert table.ending
    game, server_id, outcome = table.game, table.place.server_id, table.outcome
    reasons = dict(outcome.forfeits)
    results = [
        SeatResult(
            index,
            seat.person.id if seat.person else None,
            table.cards.scores[index],
            outcome.places[index],
            index in outcome.winners,
            forfeit=reasons.get(index),
        )
        for index, seat in enumerate(table.seats)
        if seat.is_human
    ]
    games.end(db, table.id, table.ending, now, results, table.shuffler)
    # Someone who was promised a seat and never took it up is nobody's opponent.
    players = [result for result in results if result.place or not result.forfeit]
    is_between_people = len({table.side_of(result.seat) for result in players}) > 1
    company = ("", False) if is_between_people else (table.level, table.hinted)
    for result in players:
        if result.user_id and result.place:
            is_own_play = table.ending == "finished" and not result.forfeit
            tallies = game.play.tallies(table.cards.options, deals, result.seat) if is_own_play else {}
            account = totals.Account(result.user_id, server_id, game.key, *company)
            totals.add_game(db, account, table.id, result.won, tallies, game.play.bests)
    if is_between_people and not table.place.is_outside:  # a rating is a place on one server's board
        _rate(db, table, players, now)
    if table.ending == "finished":
        games.keep_record(db, table.id, _record(table, outcome, deals))


def void(db: Connection, game_id: int) -> bool:
    """Takes back what a finished game added; later games stand as they were rated. False if it was void already."""
    past = games.find(db, game_id)
    if past is None or past.row.is_void:
        return False
    row, winners = past.row, {result.user_id for result in past.results if result.won}
    bests = GAMES[row.game].play.bests if row.game in GAMES else ()
    for old_id, seat in totals.untallied(db, game_id, with_others=bool(bests)):
        totals.note_tallies(db, old_id, seat, _recount(db, old_id, seat))
    games.void(db, game_id)
    totals.take_back(db, game_id, bests)
    was_reset = (row.ended_at or 0) <= standings.reset_at(db, row.server_id)
    for user_id, period, mu, sigma in standings.take_steps(db, game_id):
        board = RatingList(row.server_id, row.game, period)
        if not was_reset and (entry := standings.rating(db, board, user_id)):
            entry = ratings.with_skill(entry, entry.mu - mu, entry.sigma - sigma)
            played, won = entry.played - 1, entry.won - 1 if user_id in winners else entry.won
            is_provisional = entry.is_provisional or not standings.has_met_enough(db, board, user_id)
            standings.save_rating(db, board, replace(entry, played=played, won=won, is_provisional=is_provisional))
    return True


def _recount(db: Connection, game_id: int, seat: int) -> Mapping[str, int]:
    """What a game added to a seat's tallies, by its record. Nothing, if that can no longer be replayed."""
    written = games.record(db, game_id)
    try:
        steps = [step for _, _, step in verify.replay(written)]
    except verify.RecordError:
        return {}
    deals = [step.ended for step in steps if step.ended]
    return verify.game_of(written).play.tallies(steps[-1].state.options, deals, seat)


def _record(table: Table, outcome: Outcome, deals: Sequence[Deal]) -> record.Record:
    players = ["human" if seat.is_human else table.level for seat in table.seats]
    return record.write(table.game, players, table.cards, deals, table.shuffler) | {
        "stand_in_moves": table.stand_in_moves,
        "hinted": table.hinted,
        "outcome": {
            "winners": outcome.winners,
            "places": outcome.places,
            "forfeits": [forfeit._asdict() for forfeit in outcome.forfeits],
        },
    }


def _rate(db: Connection, table: Table, players: Sequence[SeatResult], now: float) -> None:
    sides = table.game.sides_at(len(table.seats))
    side_size = len(table.seats) // sides if sides else 1
    spent = {result.seat: _spent(db, table, result, players, now) for result in players}
    # All time comes first: it marks the results as rated, which both boards go by in counting who has been met.
    for period in (ALL_TIME, ratings.month_of(now)):
        board = RatingList(table.place.server_id, table.game_key, period)
        entrants = {result.seat: _entrant(db, board, table, result) for result in players}
        for result in players:
            own, others = entrants[result.seat], [each for seat, each in entrants.items() if seat != result.seat]
            if result.user_id and result.place and (after := ratings.rate(own, others, side_size, spent[result.seat])):
                after = replace(after, played=after.played + 1, won=after.won + 1 if result.won else after.won)
                _keep(db, table.id, board, own.before, after)


def _spent(db: Connection, table: Table, own: SeatResult, players: Sequence[SeatResult], now: float) -> set[int]:
    """Those whose forfeit has lately counted towards this player's rating."""
    forfeiting = [result.user_id or ERASED for result in players if result.forfeit]
    if not (forfeiting and own.user_id):
        return set()
    since = now - FORFEIT_SECONDS
    spent = standings.forfeiters(db, table.place.server_id, table.game_key, own.user_id, since)
    # Whoever has erased their data since may be the nameless one among them.
    return spent | {each for each in forfeiting if ERASED in spent and (erasures.erased_at(db, each) or 0) > since}


def _entrant(db: Connection, board: RatingList, table: Table, result: SeatResult) -> ratings.RatedPlayer:
    """Those who were still at a table that closed early are ahead of all who forfeited."""
    user_id = result.user_id or ERASED
    before = standings.rating(db, board, user_id) or ratings.unrated(user_id)
    return ratings.RatedPlayer(before, table.side_of(result.seat), result.place or 1, bool(result.forfeit))


def _keep(db: Connection, game_id: int, board: RatingList, before: Rating, after: Rating) -> None:
    if board.period == ALL_TIME:
        games.note_rating(db, game_id, after.user_id, after.rating, after.rating - before.rating)
    is_provisional = after.is_provisional and not standings.has_met_enough(db, board, after.user_id)
    standings.save_rating(db, board, replace(after, is_provisional=is_provisional))
    step = RatingStep(after.user_id, board.period, after.mu - before.mu, after.sigma - before.sigma)
    standings.keep_step(db, game_id, step)


def summarise(db: Connection, table: Table) -> Summary:
    """For a table whose game has ended."""
    past, written = games.find(db, table.id), games.record(db, table.id)
    if past is None or written is None:
        return Summary(past.results if past else ())
    opening = table.game.play.start(len(table.seats), table.cards.options, table.shuffler).scores
    course = (opening, *(tuple(deal["scores"]) for deal in written["deals"]))
    tonight = games.tonight(db, past.row)
    return Summary(past.results, course, tonight, names.find(db, past.row.server_id, dict(tonight.wins)))
