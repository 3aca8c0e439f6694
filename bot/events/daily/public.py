"""What anyone may see. It names no card, no move and no score until the day is closed: only margins over par."""

from collections.abc import Callable

from bot.chat.screens.fairness import seed_lines
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Json, Style, button, countdown
from bot.chat.screens.voice import people_names
from bot.events.daily import days, store
from bot.events.daily.lines import SEAT, PlayLine
from bot.events.daily.store import DailyDeal, Ranking, ServerRankings
from bot.tables.model import Person
from rules.game import AnyGame
from rules.phrases import small
from rules.shuffle import commitment
from rules.text import joined, labelled, layout, tr, trn
from rules.wording import signed

LEADERS = 10
_MOST_SQUARES = 8


def heading(day: int, game: AnyGame) -> str:
    return joined(" · ", (tr("Daily deal"), days.date_of(day), game.title))


def against_par(margin: int) -> str:
    if margin > 0:
        return tr("{number} better than par", number=margin)
    # Translators: par is the score to beat, as in golf.
    return tr("{number} short of par", number=-margin) if margin else tr("Level with par")


def par_score(par: PlayLine) -> str:
    return tr("Par: **{result}**", result=par.game.wording.final_score(par.view, SEAT))


def streak_line(running: int) -> str:
    return trn("🔥 {count} day running", "🔥 {count} days running", running)


def share_screen(day: int, game: AnyGame, player: Person, margin: int, running: int) -> Screen:
    lines = [
        small(heading(day, game)),
        labelled(people_names([player])[player.id], layout("**{}**", against_par(margin))),
        _squares(margin),
        streak_line(running),
    ]
    return Screen(panels=[Panel("", lines, Colour.FELT)], rows=[[play_button()]])


def pasteable_screen(day: int, game: AnyGame, margin: int, running: int) -> Screen:
    """Bare text, which a phone can copy and which reads the same outside Discord."""
    lines = (layout("Parlour · {}", heading(day, game)), against_par(margin), _squares(margin), streak_line(running))
    return Screen(joined("\n", lines))


def rankings_screen(day: int, game: AnyGame, rankings: ServerRankings) -> Screen:
    return Screen(panels=_panels(day, game, rankings, ""), rows=[[button(tr("Back"), "daily", day)]])


def closing_screen(day: int, par: PlayLine, rankings: ServerRankings) -> Screen:
    """For a server's channel, once the day is closed."""
    return Screen(panels=_panels(day, par.game, rankings, par_score(par)), rows=[[play_button(), record_button(day)]])


def fairness_screen(back_to: int, coming: list[DailyDeal], closed: DailyDeal | None) -> Screen:
    lines = [tr("Each day's cards follow from a secret seed, which is fixed beforehand and shown when the day closes.")]
    for deal in coming:
        closes = tr("Closes {time}", time=countdown(deal.deadline))
        lines += ["", layout("**{}** · {}", days.date_of(deal.day), closes)]
        lines.append(tr("Commitment: `{code}`", code=commitment(deal.seed)))
    controls = [button(tr("Back"), "daily", back_to)]
    if closed:
        lines += ["", layout("**{}**", days.date_of(closed.day)), *seed_lines(closed.seed, closed.public_input)]
        controls.append(record_button(closed.day))
    return Screen(panels=[Panel(tr("Fair deal"), lines)], rows=[controls])


def record_button(day: int) -> Json:
    return button(tr("Record"), "dailyrecord", day)


def play_button() -> Json:
    return button(tr("Today's deal"), "today", style=Style.GREEN)


def _squares(margin: int) -> str:
    if margin < 0:
        return "🟥" * min(-margin, _MOST_SQUARES) + "⛳"
    return "⛳" + "🟩" * min(margin, _MOST_SQUARES)


def _panels(day: int, game: AnyGame, rankings: ServerRankings, par: str) -> list[Panel]:
    streak = labelled(tr("This server"), streak_line(rankings.streak))
    key = tr(
        "Beating par earns {better}, matching it {level}, and finishing {worse}.",
        better=store.BEAT_PAR,
        level=store.MET_PAR,
        worse=store.MISSED_PAR,
    )
    lines = [small(heading(day, game)), *filter(None, [par]), *_rows(rankings.margins, signed), "", streak]
    return [
        Panel(tr("Against par"), lines, Colour.GOLD),
        Panel(layout("{} · {}", tr("Standings"), days.date_of(day)[:7]), _rows(rankings.month, str), footer=key),
    ]


def _rows(ranking: Ranking, shown: Callable[[int], str]) -> list[str]:
    names = people_names(Person(each.user_id, each.names) for each in ranking.shown)
    rows = [layout("**{}.** {} · {}", each.place, names[each.user_id], shown(each.figure)) for each in ranking.shown]
    return [*rows, small(trn("{count} player", "{count} players", ranking.size))]
