"""A purse, a season, and the post with which a season ends."""

from collections.abc import Sequence

from bot.chat.event import Leader
from bot.chat.screens import seasons
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Json, button, countdown
from bot.chat.screens.voice import people_names
from bot.events.club.store import OPENING_CHIPS, Change, Fortune
from bot.store.seasons import NEVER, Season
from rules.kit.chips import NOT_MONEY
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, labelled, layout, tr, trc, trn

RICHEST = tr("Richest")
_CAUSES = {"walked away": trc("beside a name", "left"), "void": trc("of a game", "voided")}
_SEASON = tr("Season")


def chips_text(chips: int) -> str:
    return trn("{count} chip", "{count} chips", chips) if chips >= 0 else layout("−{}", chips_text(-chips))


def purse_screen(chips: int, changes: Sequence[Change], richest: Sequence[Fortune], season: Season) -> Screen:
    lines = [layout("**{}**", chips_text(chips)), *map(_change_line, changes), *_richest_lines(richest), ""]
    if season.ends != NEVER:
        renewal = tr("Everyone starts again at {chips} {when}.", chips=OPENING_CHIPS, when=countdown(season.ends))
        lines.append(small(renewal))
    lines.append(small(NOT_MONEY))
    return Screen(panels=[Panel(tr("Your purse"), lines)], rows=[[button(_SEASON, "season", 0)]])


def season_screen(season: Season, back: int, leaders: Sequence[Leader], richest: Sequence[Fortune]) -> Screen:
    lines = [*_leader_lines(leaders), *_richest_lines(richest)] or [tr("Nothing has counted towards this season.")]
    panel = Panel(_SEASON, [seasons.dates(season), *lines])
    return Screen(panels=[panel], rows=[seasons.paging(season, back, "season")])


def closing_screen(season: Season, leaders: Sequence[Leader]) -> Screen:
    lines = [seasons.dates(season), *_leader_lines(leaders), "", tr("A new season begins level. Ratings carry on.")]
    return Screen(panels=[Panel(tr("The season's champions"), lines, Colour.GOLD)], rows=[[closing_button(season)]])


def closing_button(season: Season) -> Json:
    return button(_SEASON, "seasonof", season.began)


def _change_line(change: Change) -> str:
    title = GAMES[change.game].title if change.game in GAMES else change.game
    chips = f"{change.chips:+}".replace("-", "−")
    return small(joined(" · ", (chips, title, _CAUSES.get(change.cause, ""), countdown(change.at))))


def _richest_lines(richest: Sequence[Fortune]) -> list[str]:
    names, chips = people_names(each.person for each in richest), [each.chips for each in richest]
    rows = [
        layout("**{}.** {} · {}", chips.index(each.chips) + 1, names[each.person.id], chips_text(each.chips))
        for each in richest
    ]
    return ["", layout("**{}**", RICHEST), *rows] if rows else []


def _leader_lines(leaders: Sequence[Leader]) -> list[str]:
    names = people_names(each.person for each in leaders)
    return [
        layout("👑 {}", labelled(each.contest, layout("**{}** · {}", names[each.person.id], each.score)))
        for each in leaders
    ]
