"""A server's past tournaments, its league and its champions. Whoever can no longer be there has a place in none."""

from collections.abc import Collection
from sqlite3 import Connection

from bot.chat import roll
from bot.chat.context import Context
from bot.events.tournaments import results
from bot.events.tournaments.pages import ROWS
from bot.events.tournaments.points import Standing
from bot.events.tournaments.results import TournamentRanking
from bot.store.seasons import Season
from bot.tables.model import Person


async def league(context: Context, season: Season, most: int) -> list[Standing]:
    """All of it, with the first `most` known to be there."""
    return await roll.without_absent(
        context,
        season.server_id,
        lambda db, gone: results.league(db, season, gone),
        lambda standings: [each.person for each in standings[:most]],
    )


async def standings(context: Context, server_id: int, tournament_id: int) -> TournamentRanking | None:
    return await roll.without_absent(
        context,
        server_id,
        lambda db, gone: results.find(db, server_id, tournament_id, gone),
        lambda ranking: [each.person for each in ranking.standings[:ROWS]] if ranking else [],
    )


async def champions(
    context: Context, server_id: int, skip: int, most: int, *, league_only: bool = False
) -> list[TournamentRanking]:
    """Newest first."""

    def read(db: Connection, gone: Collection[int]) -> list[TournamentRanking]:
        return results.latest(db, server_id, skip, most, gone, league_only=league_only)

    def winners(rankings: list[TournamentRanking]) -> list[Person | None]:
        return [each.standings[0].person for each in rankings if each.standings]

    return await roll.without_absent(context, server_id, read, winners)
