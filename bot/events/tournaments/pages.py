"""Pages to look up: standings, past champions, the monthly league, a tournament's rules and its secret."""

import math
from collections.abc import Mapping, Sequence

from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Json, button, shown_value
from bot.chat.screens.voice import people_names
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.points import WIN, Standing
from bot.events.tournaments.screens import TIE_BREAKS, record_buttons, standing_lines, title
from bot.events.tournaments.store import Title
from bot.tables.model import Person
from rules import options
from rules.phrases import small
from rules.shuffle import commitment
from rules.text import joined, layout, tr, trn

ROWS = 20
NOTHING_YET = tr("No tournament has been played here yet. `/tournament open` starts one.")


def page_of(standings: Sequence[Standing], user_id: int) -> int:
    return next((index // ROWS for index, each in enumerate(standings) if each.person.id == user_id), 0)


def standings_screen(standings: Sequence[Standing], tournament_id: int, page: int) -> Screen:
    lines, paging = _paged(standings, page, "ranking", tournament_id)
    lines.append(small(TIE_BREAKS))
    post = button(tr("Post in channel"), "showranking", tournament_id)
    return Screen(panels=[Panel(tr("Standings"), lines)], rows=[[*paging, post], record_buttons()])


def league_screen(standings: Sequence[Standing], month: str, months_back: int, page: int) -> Screen:
    lines, paging = _paged(standings, page, "league", months_back)
    lines = lines or [tr("No tournament was finished in this month.")]
    lines.append(small(tr("A tournament is worth a point, and another for each entrant who finished below you.")))
    months = [
        button(tr("Older"), "league", months_back + 1, 0),
        *[button(tr("Newer"), "league", months_back - 1, 0)] * (months_back > 0),
        button(tr("Past champions"), "champions", 0),
    ]
    post = [button(tr("Post in channel"), "showleague", months_back)] * bool(standings)
    return Screen(panels=[Panel(layout("{} · {}", tr("Monthly league"), month), lines)], rows=[paging + post, months])


def champions_screen(titles: Sequence[Title], known: Mapping[int, tuple[str, ...]], page: int) -> Screen:
    """`titles` has one more than a page's worth, if there are older ones."""
    names, former = people_names(map(Person, known, known.values())), layout("*{}*", tr("Former player"))
    lines = [
        joined(
            " · ",
            (
                layout("<t:{}:d> **{}**", int(each.ended_at), names[each.user_id] if each.user_id else former),
                title(each.game),
                trn("{count} entrant", "{count} entrants", each.placed),
            ),
        )
        for each in titles[:ROWS]
    ]
    paging = [
        button(tr("Newer"), "champions", page - 1, enabled=page > 0),
        button(tr("Older"), "champions", page + 1, enabled=len(titles) > ROWS),
        button(tr("Monthly league"), "league", 0, 0),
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
        *[tr("Secret: `{code}`", code=secret)] * is_spent,
    ]
    return Screen(panels=[Panel(tr("Fair deal"), lines)])


def _paged(standings: Sequence[Standing], page: int, action: str, subject: int) -> tuple[list[str], list[Json]]:
    last = max(math.ceil(len(standings) / ROWS) - 1, 0)
    page, names = min(max(page, 0), last), people_names(each.person for each in standings)
    paging = [
        button(tr("Previous"), action, subject, page - 1, enabled=page > 0),
        button(tr("Next"), action, subject, page + 1, enabled=page < last),
    ]
    return standing_lines(standings[page * ROWS :][:ROWS], names), paging if last else []
