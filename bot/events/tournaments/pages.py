"""Pages to look up: standings, past champions, the league, a tournament's rules and its secret."""

import math
from collections.abc import Sequence

from bot.chat.screens import seasons
from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Json, button, shown_value
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.points import WIN, Standing
from bot.events.tournaments.results import TournamentRanking
from bot.events.tournaments.screens import TIE_BREAKS, name_of, names_in, record_buttons, standing_lines, title
from bot.store.seasons import Season
from rules import options
from rules.phrases import small
from rules.shuffle import commitment
from rules.text import joined, layout, tr, trc, trn

ROWS = 20
NOTHING_YET = tr("No tournament has been played here yet. `/tournament open` starts one.")


def page_of(ranking: TournamentRanking, user_id: int) -> int:
    rows = enumerate(ranking.standings)
    return next((index // ROWS for index, each in rows if each.person and each.person.id == user_id), 0)


def standings_screen(ranking: TournamentRanking, page: int) -> Screen:
    lines, paging = _paged(ranking.standings, page, "ranking", ranking.id)
    which = small(layout("{} · <#{}> · <t:{}:d>", title(ranking.game), ranking.channel_id, int(ranking.held)))
    post = button(tr("Post in channel"), "showranking", ranking.id)
    panel = Panel(tr("Standings"), [which, *lines, small(TIE_BREAKS)])
    return Screen(panels=[panel], rows=[[*paging, post], record_buttons()])


def league_screen(standings: Sequence[Standing], season: Season, reset: float | None, back: int, page: int) -> Screen:
    """`reset` is when the leaderboards were, if that left some of the season's tournaments out."""
    lines, actions = _paged(standings, page, "league", back)
    if reset:
        date = f"<t:{int(reset)}:d>"
        lines.append(tr("The leaderboards were reset on {date}, so earlier tournaments don't count.", date=date))
    lines = lines or [tr("No tournament was finished in this season.")]
    lines.append(small(tr("A tournament is worth a point, and another for each entrant who finished below you.")))
    if standings:
        actions.append(button(tr("Post in channel"), "showleague", back))
    others = [*seasons.paging(season, back, "league", 0), button(tr("Past champions"), "champions", 0)]
    return Screen(panels=[Panel(tr("League"), [seasons.dates(season), *lines])], rows=[actions, others])


def champions_screen(rankings: Sequence[TournamentRanking], page: int) -> Screen:
    """`rankings` has one more than a page's worth, if there are older ones."""
    crowned = [each for each in rankings[:ROWS] if each.standings]
    names = names_in([each.standings[0] for each in crowned])
    lines = [
        joined(
            " · ",
            (
                layout("<t:{}:d> **{}**", int(each.held), name_of(each.standings[0], names)),
                title(each.game),
                trn("{count} entrant", "{count} entrants", len(each.standings)),
                "" if each.is_league else trc("a tournament that does not count for the league", "friendly"),
            ),
        )
        for each in crowned
    ]
    paging = [
        button(tr("Newer"), "champions", page - 1, enabled=page > 0),
        button(tr("Older"), "champions", page + 1, enabled=len(rankings) > ROWS),
        button(tr("League"), "league", 0, 0),
    ]
    return Screen(panels=[Panel(tr("Past champions"), lines or [NOTHING_YET])], rows=[paging])


def terms_screen(tournament: Tournament) -> Screen:
    lines = [
        tr(
            "At any table, first place earns {most} points and last earns none, in even steps. "
            "Computers fill empty seats, and never place.",
            most=WIN,
        ),
        TIE_BREAKS,
        tr("Latecomers join the next round. Miss a game, and you are out until you press **Enter** again."),
        tr(
            "Computers finish a game that runs too long. One that is stopped goes by its finished deals, "
            "with those who voted to stop it last."
        ),
    ]
    for number in range(min(tournament.last_round, len(tournament.games))):
        game = tournament.game(number + 1)
        chosen = options.complete(game.options, tournament.options[game.key])
        rules = (layout("`{}` **{}** · {}", o.name, shown_value(chosen[o.name]), o.meaning) for o in game.options)
        lines += ["", layout("**{}**", game.title), *map(small, rules)]
    changing = tr("Until it begins, the organiser can change a game's rule with `/tournament rules`.")
    return Screen(
        panels=[Panel(title(tournament.game_key), lines, footer=changing if tournament.began is None else "")]
    )


def secret_screen(secret: str, *, is_spent: bool) -> Screen:
    lines = [
        tr("Every table's seed follows from a secret that was fixed when the sign-up opened, and is shown at the end."),
        tr("Commitment: `{code}`", code=commitment(secret)),
    ]
    if is_spent:
        lines.append(tr("Secret: `{code}`", code=secret))
    return Screen(panels=[Panel(tr("Fair deal"), lines)])


def _paged(standings: Sequence[Standing], page: int, action: str, subject: int) -> tuple[list[str], list[Json]]:
    last = max(math.ceil(len(standings) / ROWS) - 1, 0)
    page, names = min(max(page, 0), last), names_in(standings)
    paging = [
        button(tr("Previous"), action, subject, page - 1, enabled=page > 0),
        button(tr("Next"), action, subject, page + 1, enabled=page < last),
    ]
    return standing_lines(standings[page * ROWS :][:ROWS], names), paging if last else []
