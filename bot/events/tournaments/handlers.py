"""`/tournament`, and the buttons on a tournament's messages."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat import commands, permissions, places, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.timers import timer_option
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json
from bot.events.tournaments import entries, opening, pages, results, saving, store
from bot.events.tournaments import starts as start_times
from bot.events.tournaments.event import Tournaments
from bot.events.tournaments.model import MIXED, ROUNDS, Tournament
from bot.events.tournaments.results import TournamentRanking
from bot.events.tournaments.service import TournamentService
from bot.tables import opening as table_opening
from bot.tables.model import RefusedError
from bot.tables.venue import Place
from rules.text import tr

routes.group("tournament", tr("Run an evening of several rounds, with a champion"))


def _opening_options() -> list[Json]:
    game = commands.game_option()
    mixed = {"name": tr("Mixed: another game each round"), "value": MIXED}
    rounds = tr("How many rounds; 3 to 5 if left out, by the number of entrants")
    return [
        game | {"required": True, "choices": [*game["choices"][:24], mixed]},
        commands.option(routes.NUMBER, "rounds", rounds, min_value=ROUNDS[0], max_value=ROUNDS[-1]),
        timer_option(),
        # Translators: "in 20m" is typed in English.
        commands.option(routes.TEXT, "starts", tr('When it begins by itself: "in 20m", or a Discord timestamp')),
        commands.option(routes.SWITCH, "weekly", tr("Open next week's when this one ends")),
    ]


def _rule_options() -> list[Json]:
    return [
        commands.option(routes.TEXT, "rule", tr("The name of a rule to change"), max_length=40),
        commands.option(routes.TEXT, "value", tr("Its new value"), max_length=40),
        commands.game_option(),
    ]


@routes.command("tournament open", tr("Open a sign-up in this channel"), _opening_options)
async def open_sign_up(
    context: Context,
    reply: Reply,
    game: str,
    rounds: int | None = None,
    timer: int | None = None,
    starts: str | None = None,
    weekly: bool = False,
) -> None:
    await places.require_playable(context, reply)
    places.require_threads(reply)
    request, now = table_opening.Request(reply.interaction.id, reply.place, reply.person), context.clock.now()
    time = None if starts is None else start_times.parse(starts, now)
    tournament = await context.database.read(opening.new_tournament, request, now, game, rounds, timer, time, weekly)
    await context.events[Tournaments].open(tournament, reply)


@routes.button("enter:#")
async def enter(context: Context, reply: Reply, tournament_id: int) -> None:
    await context.database.read(table_opening.require_welcome, reply.server_id, reply.user_id)
    if await context.database.read(saving.was_removed_and_erased, tournament_id, reply.user_id):
        raise RefusedError(entries.REMOVED)
    tournament = await _service(context).change(tournament_id, entries.enter, reply.person, reply.interaction.id)
    if tournament.rounds:
        await reply.say(tr("You are in from the next round, and will be pinged at your table."))
    else:
        await reply.say(tr("You are in, and will be pinged at your table when it begins."))


@routes.button("withdraw:#")
async def withdraw(context: Context, reply: Reply, tournament_id: int) -> None:
    tournament = await _service(context).change(tournament_id, entries.withdraw, reply.user_id)
    if tournament.rounds:
        await reply.say(tr("You are out from the next round, and keep your points. A game in progress still counts."))
    else:
        await reply.say(tr("You have withdrawn."))


@routes.button("begin:#")
async def begin(context: Context, reply: Reply, tournament_id: int) -> None:
    _require_charge(_service(context).require(tournament_id), reply)
    places.require_threads(reply)
    async with context.events[Tournaments].directors[tournament_id].board.answering("table", reply):
        await _service(context).begin(tournament_id, reply.interaction.id)


@routes.command("tournament stop", tr("End this channel's tournament, with no champion"))
async def stop(context: Context, reply: Reply) -> None:
    tournament = _here(context, reply)
    _require_charge(tournament, reply)
    await _service(context).change(tournament.id, entries.close, "stopped")
    await reply.say(tr("The tournament was stopped, so there is no champion."))


@routes.command("tournament rules", tr("See this tournament's rules, or change one as its organiser"), _rule_options)
async def rules(context: Context, reply: Reply, rule: str = "", value: str = "", game: str | None = None) -> None:
    tournament = _here(context, reply)
    if rule or value:
        _require_charge(tournament, reply)
        tournament = await _service(context).change(tournament.id, entries.change_rule, game, rule.lower(), value)
    await reply.show(pages.terms_screen(tournament))


@routes.button("terms:#")
async def terms(context: Context, reply: Reply, tournament_id: int) -> None:
    await reply.show(pages.terms_screen(_service(context).require(tournament_id)))


@routes.button("secret:#")
async def secret(context: Context, reply: Reply, tournament_id: int) -> None:
    if (found := await context.database.read(store.secret, tournament_id)) is None:
        raise RefusedError(entries.OVER)
    await reply.show(pages.secret_screen(found, is_spent=_service(context).is_played_out(tournament_id)))


@routes.command("tournament standings", tr("The standings of this channel's tournament, or of the server's last"))
async def standings(context: Context, reply: Reply) -> None:
    if (tournament := _service(context).at(reply.place)) and tournament.rounds:
        await ranking(context, reply, tournament.id)
    elif latest := await context.database.read(results.latest, reply.server_id, 0, 1):
        await ranking(context, reply, latest[0].id)
    else:
        raise RefusedError(pages.NOTHING_YET)


@routes.button("rank:#:#")
async def own_rank(context: Context, reply: Reply, tournament_id: int, round_number: int) -> None:
    """The round is in the id only so that one call to a table can be told from the next."""
    await ranking(context, reply, tournament_id)


@routes.button("ranking:#:#")
async def ranking(context: Context, reply: Reply, tournament_id: int, page: int | None = None) -> None:
    """With no page, the reader's own."""
    found = await _standings(context, reply, tournament_id)
    page = pages.page_of(found, reply.user_id) if page is None else page
    await reply.show(pages.standings_screen(found, page), in_place=reply.is_on_private_message)


@routes.button("showranking:#")
async def post_ranking(context: Context, reply: Reply, tournament_id: int) -> None:
    await _post(context, reply, pages.standings_screen(await _standings(context, reply, tournament_id), 0))


@routes.command("tournament champions", tr("This server's past champions"))
@routes.button("champions:#")
async def champions(context: Context, reply: Reply, page: int = 0) -> None:
    rankings = await context.database.read(results.latest, reply.server_id, page * pages.ROWS, pages.ROWS + 1)
    await reply.show(pages.champions_screen(rankings, page), in_place=reply.is_on_private_message)


@routes.button("closed:#")
async def champions_after_closing(context: Context, reply: Reply, tournament_id: int) -> None:
    """The id is there only so that one closing message can be told from another."""
    await champions(context, reply)


@routes.command("tournament league", tr("This month's league table, across the server's tournaments"))
@routes.button("league:#:#")
async def league(context: Context, reply: Reply, months_back: int = 0, page: int = 0) -> None:
    await reply.show(await _league(context, reply, months_back, page), in_place=reply.is_on_private_message)


@routes.button("showleague:#")
async def post_league(context: Context, reply: Reply, months_back: int) -> None:
    await _post(context, reply, await _league(context, reply, months_back, 0))


def _service(context: Context) -> TournamentService:
    return context.events[Tournaments].service


def _here(context: Context, reply: Reply) -> Tournament:
    if (tournament := _service(context).at(reply.place)) is None:
        raise RefusedError(tr("There is no tournament in this channel. `/tournament open` starts one."))
    return tournament


def _require_charge(tournament: Tournament, reply: Reply) -> None:
    if reply.user_id != tournament.organiser and not permissions.is_moderator(reply.interaction):
        raise RefusedError(tr("Only the organiser, or someone with Manage Messages, can do that."))


async def _post(context: Context, reply: Reply, screen: Screen) -> None:
    await context.database.read(table_opening.require_welcome, reply.server_id, reply.user_id)
    await reply.show(replace(screen, rows=()), is_public=True)


async def _standings(context: Context, reply: Reply, tournament_id: int) -> TournamentRanking:
    if (tournament := _service(context).get(tournament_id)) and not tournament.ending:
        return results.of_live(tournament)
    if (found := await context.database.read(results.find, reply.server_id, tournament_id)) is None:
        raise RefusedError(entries.OVER)
    return found


async def _league(context: Context, reply: Reply, months_back: int, page: int) -> Screen:
    today = datetime.fromtimestamp(context.clock.now(), UTC)
    year, index = divmod(12 * today.year + today.month - 1 - months_back, 12)
    month = f"{year}-{index + 1:02}"
    read, server_id = context.database.read, reply.server_id
    rows = await read(results.league, server_id, month, ())
    shown = [each.person.id for each in rows[: (max(page, 0) + 1) * pages.ROWS] if each.person]
    if gone := await context.membership.absent(Place(server_id, channel_id=0), shown):
        rows = await read(results.league, server_id, month, gone)
    return pages.league_screen(rows, month, await read(results.league_reset, server_id, month), months_back, page)
