"""What a tournament posts: its live message, the call to a table, the word after a game, and the champion."""

from collections.abc import Mapping, Sequence

from bot.art.subjects import Podium, PodiumPlace
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.parts import Json, Style, button, countdown, mention, shown_value, timer_text
from bot.chat.screens.voice import people_names
from bot.events.tournaments import points, schedule
from bot.events.tournaments.model import FEWEST, MIXED, Match, Tournament
from bot.events.tournaments.opening import obstacle_text
from bot.events.tournaments.points import Standing
from bot.tables.model import Person, Table
from rules.game import AnyGame
from rules.options import Options
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, layout, series, tr, trc, trn

NAMED_ENTRANTS, NAMED_TABLES, LIVE_ROWS, FINAL_ROWS = 40, 6, 16, 40
TIE_BREAKS = tr("Ties go by opponents' points, then by games won, then by lot.")
_ABSENCES = {"withdrawn": trc("beside a name", "left"), "dropped": trc("beside a name", "absent")}
_ENDINGS = {
    "finished": tr("The tournament is over."),
    "stopped": tr("The tournament was stopped, so there is no champion."),
    "missed": tr("Parlour was offline when this tournament was due, so it is called off."),
    "called_off": tr("The tournament is called off."),
    "restored": tr(
        "Parlour was restored from a backup, and this tournament may have gone further since, "
        "so it is closed with no champion."
    ),
}
_HOUR, _DAY = 60, 24 * 60  # in minutes
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def title(game_key: str) -> str:
    if game_key == MIXED:
        return tr("Mixed tournament")
    return tr("Tournament: {game}", game=GAMES[game_key].title if game_key in GAMES else game_key)


def points_text(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def names_in(standings: Sequence[Standing]) -> dict[int, str]:
    return people_names(each.person for each in standings if each.person)


def name_of(standing: Standing, names: Mapping[int, str]) -> str:
    return names[standing.person.id] if standing.person else layout("*{}*", tr("Former player"))


def standing_lines(standings: Sequence[Standing], names: Mapping[int, str]) -> list[str]:
    return [
        joined(
            " · ",
            (
                layout("{} {}", _MEDALS.get(each.place, f"**{each.place}.**"), name_of(each, names)),
                str(each.points) if each.person else "",
                layout("*{}*", _ABSENCES[each.status]) if each.status in _ABSENCES else "",
            ),
        )
        for each in standings
    ]


def live_screen(tournament: Tournament, pace: float) -> Screen:
    heading = title(tournament.game_key)
    if tournament.ending:
        return Screen(panels=[Panel(heading, _ending(tournament), Colour.QUIET)], rows=[[_fairness(tournament)]])
    if tournament.began is None:
        return Screen(panels=[Panel(heading, _sign_up(tournament), Colour.INFO)], rows=_controls(tournament))
    return Screen(panels=[Panel(heading, _progress(tournament, pace), Colour.FELT)], rows=_controls(tournament))


def closing_screen(tournament: Tournament) -> Screen:
    """For one that ends with no champion. Its own message may be days up the channel, where nobody sees an edit."""
    panel = Panel(title(tournament.game_key), _ending(tournament), Colour.QUIET)
    return Screen(panels=[panel], rows=[[button(tr("Past champions"), "closed", tournament.id)]])


def obstacle_warning(tournament: Tournament) -> str:
    """For the person who is changing the server's settings."""
    which = layout("{} · {}", title(tournament.game_key), _channel(tournament))
    if tournament.began is not None:
        return tr("⚠️ With these settings, this is the last of its weekly series: {tournament}", tournament=which)
    if tournament.is_weekly:
        return tr("⚠️ With these settings, this weekly series will be called off: {tournament}", tournament=which)
    return tr("⚠️ With these settings, this will be called off: {tournament}", tournament=which)


def call_screen(tournament: Tournament, players: Sequence[Person]) -> Screen:
    """Plain content, since nothing else notifies anyone."""
    pings = [person.id for person in players]
    call = tr("{names}: this is your table.", names=joined(" ", map(mention, pings)))
    rows = [[button(tr("Standings"), "rank", tournament.id, len(tournament.rounds))]]
    return Screen(joined("\n", (_round_heading(tournament), call)), rows=rows, pings=pings, is_plain=True)


def after_table(tournament: Tournament, table: Table) -> tuple[list[str], dict[int, tuple[str, ...]]]:
    """Lines for the table's result, and for each of its hands."""
    found = [(n, m) for n, each in enumerate(tournament.rounds, 1) for m in each.matches if m.table_id == table.id]
    if not found or not (match := found[0][1]).points:
        return [], {}
    totals, names = points.totals_of(tournament.all_matches()), _names(tournament)
    coming, scored, private = _what_comes_next(tournament, found[0][0]), [], dict[int, tuple[str, ...]]()
    for number in sorted(match.players, key=match.points_of, reverse=True):
        entrant, earned = tournament.entrants[number], match.points_of(number)
        if (person := entrant.person) and entrant.is_ranked:
            scored.append(layout("{} **+{}**", names[person.id], earned))
            own = tr("Tournament points: **+{earned}**, which makes {total}.", earned=earned, total=totals[number])
            is_out = entrant.status != "in" and tournament.has_rounds_to_seat
            private[person.id] = own, _way_back(tournament) if is_out else coming
    return ["", small(tr("Tournament points")), joined(" · ", scored), coming], private


def champion_screen(tournament: Tournament) -> Screen:
    standings, heading = points.standings(tournament), title(tournament.game_key)
    best = [(each, each.person) for each in standings[:3] if each.person]
    if not best or not standings[0].points:  # its winners have since been erased, or its games voided
        return Screen(panels=[Panel(heading, _ending(tournament), Colour.QUIET)])
    _, champion = best[0]
    steps = (
        PodiumPlace((*person.names, str(each.place)), each.place, points_text(each.points)) for each, person in best
    )
    podium = Podium(heading, tuple(steps))
    said = joined("; ", (layout("{}. {}", each.place, points_text(each.points)) for each, _ in best))
    lines = [small(heading), "", *standing_lines(standings[:FINAL_ROWS], _names(tournament))]
    if len({each.points for each in standings}) < len(standings):
        lines.append(small(TIE_BREAKS))
    lines += _series_end(tournament)
    crown = tr("🏆 {name} is the champion!", name=mention(champion.id))
    panel = Panel(crown, lines, Colour.GOLD, picture=Picture(podium, layout("{}. {}.", heading, said)))
    rows = [[button(tr("Standings"), "ranking", tournament.id, 0), *record_buttons(), _fairness(tournament)]]
    return Screen(panels=[panel], rows=rows, pings=[champion.id])


def record_buttons() -> list[Json]:
    return [button(tr("Past champions"), "champions", 0), button(tr("Monthly league"), "league", 0, 0)]


def _names(tournament: Tournament) -> dict[int, str]:
    return people_names(each.person for each in tournament.entrants if each.person)


def _fairness(tournament: Tournament) -> Json:
    return button(tr("Fair deal"), "secret", tournament.id)


def _controls(tournament: Tournament) -> list[list[Json]]:
    entering, looking = [], [button(tr("Rules"), "terms", tournament.id), _fairness(tournament)]
    if tournament.has_rounds_to_seat:
        # Translators: to sign up for a tournament.
        entering.append(button(tr("Enter"), "enter", tournament.id, style=Style.BLUE))
        entering.append(button(tr("Withdraw"), "withdraw", tournament.id))
    if tournament.began is None or tournament.paused_until:
        entering.append(button(tr("Begin"), "begin", tournament.id, style=Style.GREEN))
    if tournament.rounds:
        looking.insert(0, button(tr("Standings"), "rank", tournament.id, 0))
    return [entering, looking]


def _ending(tournament: Tournament) -> list[str]:
    if tournament.ending in _ENDINGS:
        lines = [_ENDINGS[tournament.ending]]
    elif any(match.is_void for match in tournament.all_matches()):
        lines = [tr("Nobody has any points, so there is no champion.")]
    elif tournament.began or tournament.starts:
        lines = [tr("Too few came, so there is no champion.")]
    else:
        lines = [tr("This sign-up closed because nobody began the tournament.")]
    if tournament.ending == "called_off" and not tournament.is_weekly:
        lines.append(obstacle_text(tournament))
    return lines + _series_end(tournament)


def _series_end(tournament: Tournament) -> list[str]:
    if not tournament.is_weekly or tournament.is_held_again:
        return []
    last = tr("That was the last of the weekly series. `/tournament open` starts another.")
    return [obstacle_text(tournament), last] if tournament.obstacle else [last]


def _length(minutes: int) -> str:
    if minutes >= 2 * _DAY:
        return trn("About {count} day", "About {count} days", round(minutes / _DAY))
    if minutes >= 3 * _HOUR:
        return trn("About {count} hour", "About {count} hours", round(minutes / _HOUR))
    return trn("About {count} minute", "About {count} minutes", minutes)


def _sign_up(tournament: Tournament) -> list[str]:
    rounds, names, entered = tournament.last_round, _names(tournament), tournament.people(tournament.active)
    shape = (
        trn("{count} round", "{count} rounds", rounds),
        _length(schedule.evening_minutes(tournament)),
        timer_text(tournament.timer),
    )
    games = [tournament.game(number + 1) for number in range(min(rounds, len(tournament.games)))]
    return [
        tr("Press **Enter** to play. Each round you are pinged at a new table, and in the last the leaders meet."),
        joined(" · ", shape),
        *(small(_short_form(game, tournament.options[game.key])) for game in games),
        "",
        trn("**{count} entrant**", "**{count} entrants**", len(entered)),
        *filter(None, [_some([names[person.id] for person in entered])]),
        "",
        *_start_lines(tournament),
        small(tr("Joining means your hand comes by DM; `/preferences` turns that off.")),
    ]


def _short_form(game: AnyGame, chosen: Options) -> str:
    differing = [option.name for option in game.options if chosen.get(option.name, option.default) != option.default]
    return joined(" · ", (game.title, *(layout("`{}` {}", name, shown_value(chosen[name])) for name in differing)))


def _some(names: Sequence[str]) -> str:
    """The latest, so that whoever has just entered finds their name."""
    return series(["…", *names[-NAMED_ENTRANTS:]] if len(names) > NAMED_ENTRANTS else names)


def _start_lines(tournament: Tournament) -> list[str]:
    if starts := tournament.starts:
        lines = [tr("It begins {when}, on {date}.", when=countdown(starts), date=f"<t:{int(starts)}:f>")]
    else:
        lines = [tr("It begins when the organiser presses **Begin**.")]
    if tournament.obstacle:
        lines += [obstacle_text(tournament), tr("⚠️ Unless that changes before the start, it is called off.")]
    notes = (
        tr("Entrants needed: {number}", number=FEWEST) if len(tournament.active) < FEWEST else "",
        tr("Held every week") if tournament.is_weekly else "",
    )
    return [*lines, *filter(None, [small(joined(" · ", notes))])]


def _round_heading(tournament: Tournament) -> str:
    number = len(tournament.rounds)
    heading = tr("Round {number} of {last}", number=number, last=tournament.last_round)
    return layout("**{} · {}**", heading, tournament.game(number).title)


def _timing(tournament: Tournament, pace: float) -> list[str]:
    step = schedule.next_step(tournament, pace)
    if tournament.paused_until:
        names, waiting = _names(tournament), tournament.people(tournament.with_status("asked"))[-LIVE_ROWS:]
        return [
            tr("Parlour was offline for a long time, so the tournament is paused. Press **Enter** to play on."),
            tr(
                "It goes on once everyone has answered, or the organiser presses **Begin**. "
                "Otherwise it ends {when}, on the points so far.",
                when=countdown(tournament.paused_until),
            ),
            tr("Yet to answer: {names}", names=series(names[person.id] for person in waiting)),
        ]
    if step.what == "hurry":
        return [small(tr("Computers finish any game that is still going {when}.", when=countdown(step.at)))]
    if step.what == "seat" and (tournament.rounds or tournament.postponed):
        return [small(tr("The next round begins {when}.", when=countdown(step.at)))]
    return []


def _progress(tournament: Tournament, pace: float) -> list[str]:
    if not tournament.rounds:
        return [tr("The tables are being set up."), *_timing(tournament, pace)]
    names, standings = _names(tournament), points.standings(tournament)
    lines = [_round_heading(tournament), *_table_lines(tournament, names), *_timing(tournament, pace)]
    if any(match.points for match in tournament.all_matches()):
        lines += ["", layout("**{}**", tr("Standings")), *standing_lines(standings[:LIVE_ROWS], names)]
    seated = {number for match in tournament.matches for number in match.players}
    if joining := tournament.people([number for number in tournament.active if number not in seated]):
        lines += ["", tr("Joining the next round: {names}", names=_some([names[p.id] for p in joining[-LIVE_ROWS:]]))]
    return lines


def _table_lines(tournament: Tournament, names: Mapping[int, str]) -> list[str]:
    def linked(match: Match) -> str:
        return f"{'✅' if match.points else '▶️'} <#{match.channel_id}>"

    if len(tournament.matches) > NAMED_TABLES:
        return [" ".join(map(linked, tournament.matches))]
    return [
        layout("{} {}", linked(match), series(names[p.id] for p in tournament.people(match.players)))
        for match in tournament.matches
    ]


def _what_comes_next(tournament: Tournament, round_number: int) -> str:
    where = _channel(tournament)
    if round_number < tournament.last_round:
        return tr("You'll be pinged for the next round once every table has finished. Standings: {link}", link=where)
    return tr("That was the last round. The champion is named once every table has finished: {link}", link=where)


def _way_back(tournament: Tournament) -> str:
    return tr("You are out of the next round, unless you press **Enter** again: {link}", link=_channel(tournament))


def _channel(tournament: Tournament) -> str:
    return f"<#{tournament.place.channel_id}>"
