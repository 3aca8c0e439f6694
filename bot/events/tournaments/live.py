"""A tournament's one live message: its sign-up, and then its rounds."""

from collections.abc import Mapping, Sequence

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.lobby import purse_notice
from bot.chat.screens.parts import Json, Style, button, countdown, mention, shown_value, timer_text
from bot.events.tournaments import points, schedule
from bot.events.tournaments.model import FEWEST, Match, Tournament
from bot.events.tournaments.opening import obstacle_text
from bot.events.tournaments.screens import (
    ending_lines,
    entrants_names,
    fairness_button,
    round_heading,
    standing_lines,
    title,
)
from bot.tables import stakes
from bot.tables.model import Person
from rules.game import AnyGame
from rules.phrases import small
from rules.text import joined, layout, series, tr, trn

NAMED_ENTRANTS, NAMED_TABLES, LIVE_ROWS = 40, 6, 16
_FRIENDLY = tr("A friendly, with no title: only tournaments that the server's organisers open count for the league.")
_HOUR, _DAY = 60, 24 * 60  # in minutes


def live_screen(tournament: Tournament, pace: float) -> Screen:
    heading = title(tournament.game_key)
    if tournament.ending:
        return Screen(
            panels=[Panel(heading, ending_lines(tournament), Colour.QUIET)], rows=[[fairness_button(tournament)]]
        )
    if tournament.began is None:
        return Screen(panels=[Panel(heading, _sign_up(tournament), Colour.INFO)], rows=_controls(tournament))
    return Screen(panels=[Panel(heading, _progress(tournament, pace), Colour.FELT)], rows=_controls(tournament))


def reminder_screen(tournament: Tournament, people: Sequence[Person], part: int) -> Screen:
    """Plain content, since nothing else notifies anyone."""
    pings = [person.id for person in people]
    call = tr("⏰ **{event}** begins {when}.", event=title(tournament.game_key), when=countdown(tournament.starts or 0))
    rows = [[button(tr("Withdraw"), "excuse", tournament.id, part)]]
    return Screen(joined("\n", (call, " ".join(map(mention, pings)))), rows=rows, pings=pings, is_plain=True)


def _controls(tournament: Tournament) -> list[list[Json]]:
    entering, looking = [], [button(tr("Rules"), "terms", tournament.id), fairness_button(tournament)]
    if tournament.has_rounds_to_seat:
        # Translators: to sign up for a tournament.
        entering.append(button(tr("Enter"), "enter", tournament.id, style=Style.BLUE))
        entering.append(button(tr("Withdraw"), "withdraw", tournament.id))
    if tournament.began is None or tournament.paused_until:
        entering.append(button(tr("Begin"), "begin", tournament.id, style=Style.GREEN))
    if tournament.rounds:
        looking.insert(0, button(tr("Standings"), "rank", tournament.id, 0))
    return [entering, looking]


def _length(minutes: int) -> str:
    if minutes >= 2 * _DAY:
        return trn("About {count} day", "About {count} days", round(minutes / _DAY))
    if minutes >= 3 * _HOUR:
        return trn("About {count} hour", "About {count} hours", round(minutes / _HOUR))
    return trn("About {count} minute", "About {count} minutes", minutes)


def _sign_up(tournament: Tournament) -> list[str]:
    rounds, names, entered = tournament.last_round, entrants_names(tournament), tournament.people(tournament.active)
    shape = (
        trn("{count} round", "{count} rounds", rounds),
        _length(schedule.evening_minutes(tournament)),
        timer_text(tournament.timer),
        tr("Tables of {number}", number=tournament.seats) if tournament.seats else "",
    )
    games = [tournament.game(number + 1) for number in range(min(rounds, len(tournament.games)))]
    return [
        tr("Press **Enter** to play. Each round you are pinged at a new table, and in the last the leaders meet."),
        joined(" · ", shape),
        tr("It counts for the league.") if tournament.is_league else _FRIENDLY,
        *(small(_game_line(tournament, game)) for game in games),
        "",
        trn("**{count} entrant**", "**{count} entrants**", len(entered)),
        *filter(None, [_some([names[person.id] for person in entered])]),
        "",
        *_start_lines(tournament),
        small(tr("Joining means your hand comes by DM; `/preferences` turns that off.")),
    ]


def _game_line(tournament: Tournament, game: AnyGame) -> str:
    chosen = tournament.options[game.key]
    differing = [option.name for option in game.options if chosen.get(option.name, option.default) != option.default]
    rules = (layout("`{}` {}", name, shown_value(chosen[name])) for name in differing)
    purses = stakes.foreseen(game, chosen, people=FEWEST) if tournament.has_purses else None
    return joined(" · ", (game.title, *rules, purse_notice(purses)))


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
        layout("{} (`{}`)", tr("Held every week"), tournament.zone or "UTC") if tournament.is_weekly else "",
    )
    return [*lines, *filter(None, [small(joined(" · ", notes))])]


def _timing(tournament: Tournament, pace: float) -> list[str]:
    step = schedule.next_step(tournament, pace)
    if tournament.paused_until:
        names, waiting = entrants_names(tournament), tournament.people(tournament.with_status("asked"))[-LIVE_ROWS:]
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
    names, standings = entrants_names(tournament), points.standings(tournament)
    lines = [round_heading(tournament), *_table_lines(tournament, names), *_timing(tournament, pace)]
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
