"""`/tournament`, and the buttons on a tournament's messages."""

from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.chat import commands, permissions, places, roles, routes, zones
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.timers import timer_option
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, countdown
from bot.events.tournaments import entries, opening, pages, records, results, saving, store
from bot.events.tournaments import starts as start_times
from bot.events.tournaments.event import Tournaments
from bot.events.tournaments.model import MIXED, ROUNDS, SEATS, Tournament
from bot.events.tournaments.results import TournamentRanking
from bot.events.tournaments.screens import title
from bot.events.tournaments.service import TournamentService
from bot.store import seasons, servers
from bot.tables import opening as table_opening
from bot.tables.model import RefusedError
from rules.text import joined, layout, tr

routes.group("tournament", tr("Run an evening of several rounds, with a champion"))


def _opening_options() -> list[Json]:
    game = commands.game_option()
    mixed = {"name": tr("Mixed: another game each round"), "value": MIXED}
    rounds = tr("How many rounds; 3 to 5 if left out, by the number of entrants")
    seats = tr("The size of table to aim for; 2 is one against one")
    return [
        game | {"required": True, "choices": [*game["choices"][:24], mixed]},
        commands.option(routes.NUMBER, "rounds", rounds, min_value=ROUNDS[0], max_value=ROUNDS[-1]),
        timer_option(),
        _starts_option(),
        commands.option(routes.SWITCH, "weekly", tr("Open next week's when this one ends")),
        _zone_option(),
        commands.option(routes.NUMBER, "seats", seats, min_value=SEATS[0], max_value=SEATS[-1]),
    ]


def _starts_option() -> Json:
    # Translators: what stands between quotes is typed in English.
    meaning = tr('When it begins by itself: "in 20m", "20:00" or "friday 8pm"')
    return commands.option(routes.TEXT, "starts", meaning, autocomplete=True, max_length=100)


def _zone_option() -> Json:
    meaning = tr("The time zone, such as Europe/Berlin; the server's if left out")
    return commands.option(routes.TEXT, "zone", meaning, autocomplete=True, max_length=zones.LONGEST)


def _moving_options() -> list[Json]:
    return [_starts_option() | {"required": True}, _zone_option()]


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
    zone: str | None = None,
    seats: int | None = None,
) -> None:
    await places.require_playable(context, reply)
    places.require_threads(reply)
    request, now = table_opening.Request(reply.interaction.id, reply.place, reply.person), context.clock.now()
    settings, zone = await context.database.read(servers.settings, reply.server_id), await _zone(context, reply, zone)
    chosen = opening.Choices(
        game_key=game,
        length=rounds,
        timer=timer,
        starts=None if starts is None else start_times.parse(starts, now, zone),
        zone=zone,
        is_weekly=weekly,
        seats=seats,
        is_league=roles.is_organiser(reply.interaction, settings.organiser_role),
    )
    tournament = await context.database.read(opening.new_tournament, request, now, chosen)
    await context.events[Tournaments].open(tournament, reply)


@routes.command("tournament move", tr("Give this channel's tournament another start"), _moving_options)
async def move(context: Context, reply: Reply, starts: str, zone: str | None = None) -> None:
    tournament = _here(context, reply)
    _require_charge(tournament, reply)
    time = start_times.parse(starts, context.clock.now(), await _zone(context, reply, zone or tournament.zone))
    await _service(context).change(tournament.id, entries.move, time)
    news = tr("It begins {when}, on {date}.", when=countdown(time), date=f"<t:{int(time)}:f>")
    await reply.show(Screen(joined("\n", (layout("**{}**", title(tournament.game_key)), news))), is_public=True)


@routes.suggestions("zone")
async def suggest_zones(context: Context, reply: Reply, typed: str) -> None:
    await reply.suggest({name: name for name in zones.like(typed)})


@routes.suggestions("starts")
async def suggest_starts(context: Context, reply: Reply, typed: str) -> None:
    """What is typed and the examples that go on from it, each with the time that it would mean."""
    given = {option["name"]: option["value"] for option in reply.data["options"][0]["options"]}
    zone, readings = None, dict[float, tuple[str, str]]()
    with suppress(RefusedError):
        zone = await _zone(context, reply, given.get("zone"))
    typed = " ".join(typed.lower().split())[:50]
    for text in (typed, *(each for each in start_times.EXAMPLES if each.startswith(typed)), f"{typed} 20:00"):
        with suppress(RefusedError):
            time = start_times.parse(text, context.clock.now(), zone)
            local = datetime.fromtimestamp(time, ZoneInfo(zone or "UTC"))
            readings.setdefault(time, (text, f"{text.strip()} → {local:%Y-%m-%d %H:%M} {zone or 'UTC'}"[:100]))
    await reply.suggest(dict(readings.values()))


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
@routes.button("excuse:#:#")
async def withdraw(context: Context, reply: Reply, tournament_id: int, part: int = 0) -> None:
    """The part only tells one reminder from another."""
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
    elif latest := await context.database.read(store.latest, reply.server_id, 0, 1, False):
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
    await _show(reply, _standings(context, reply, tournament_id, page))


@routes.button("showranking:#")
async def post_ranking(context: Context, reply: Reply, tournament_id: int) -> None:
    await _post(context, reply, _standings(context, reply, tournament_id, 0))


@routes.command("tournament champions", tr("This server's past champions"))
@routes.button("champions:#")
async def champions(context: Context, reply: Reply, page: int = 0) -> None:
    await _show(reply, _champions(context, reply, page))


@routes.button("closed:#")
async def champions_after_closing(context: Context, reply: Reply, tournament_id: int) -> None:
    """The id is there only so that one closing message can be told from another."""
    await champions(context, reply)


@routes.command("tournament league", tr("This season's league table, across the server's tournaments"))
@routes.button("league:#:#")
async def league(context: Context, reply: Reply, back: int = 0, page: int = 0) -> None:
    await _show(reply, _league(context, reply, back, page))


@routes.button("showleague:#")
async def post_league(context: Context, reply: Reply, back: int) -> None:
    await _post(context, reply, _league(context, reply, back, 0))


def _service(context: Context) -> TournamentService:
    return context.events[Tournaments].service


def _here(context: Context, reply: Reply) -> Tournament:
    if (tournament := _service(context).at(reply.place)) is None:
        raise RefusedError(tr("There is no tournament in this channel. `/tournament open` starts one."))
    return tournament


def _require_charge(tournament: Tournament, reply: Reply) -> None:
    if reply.user_id != tournament.organiser and not permissions.is_moderator(reply.interaction):
        raise RefusedError(tr("Only the organiser, or someone with Manage Messages, can do that."))


async def _show(reply: Reply, making: Coroutine[Any, Any, Screen]) -> None:
    """Asking Discord who is still there may take a while."""
    in_place = reply.is_on_private_message
    await reply.show(await reply.wait_for(making, in_place=in_place), in_place=in_place)


async def _post(context: Context, reply: Reply, making: Coroutine[Any, Any, Screen]) -> None:
    screen = await reply.wait_for(making, is_public=True)
    await context.database.read(table_opening.require_welcome, reply.server_id, reply.user_id)
    await reply.show(replace(screen, rows=()), is_public=True)


async def _zone(context: Context, reply: Reply, typed: str | None) -> str | None:
    return zones.find(typed) if typed else (await context.database.read(servers.settings, reply.server_id)).zone


async def _standings(context: Context, reply: Reply, tournament_id: int, page: int | None) -> Screen:
    found: TournamentRanking | None
    if (tournament := _service(context).get(tournament_id)) and not tournament.ending:
        found = results.of_live(tournament)
    elif (found := await records.standings(context, reply.server_id, tournament_id)) is None:
        raise RefusedError(entries.OVER)
    return pages.standings_screen(found, pages.page_of(found, reply.user_id) if page is None else page)


async def _champions(context: Context, reply: Reply, page: int) -> Screen:
    rankings = await records.champions(context, reply.server_id, page * pages.ROWS, pages.ROWS + 1)
    return pages.champions_screen(rankings, page)


async def _league(context: Context, reply: Reply, back: int, page: int) -> Screen:
    season = await context.database.read(seasons.counted_back, reply.server_id, context.clock.now(), back)
    rows = await records.league(context, season, (max(page, 0) + 1) * pages.ROWS)
    return pages.league_screen(rows, season, await context.database.read(results.league_reset, season), back, page)
