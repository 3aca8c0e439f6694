"""Statistics and leaderboards."""

from collections import Counter
from collections.abc import Mapping

from bot.art.subjects import Chart, Line
from bot.chat.screens.layout import Panel, Picture, Screen, notice
from bot.chat.screens.parts import Style, action_id, button, in_rows, mention, menu
from bot.store.standings import ALL_TIME, Board, BoardPage, Company, GameStats, Ranked, Totals
from bot.tables.ratings import PROVISIONAL_GAMES
from rules.registry import GAMES
from rules.wording import counted


def stats_screen(user_id: int, stats: Mapping[str, GameStats], charted: str | None) -> Screen:
    if not stats:
        return notice(f"{mention(user_id)} hasn't finished a game on this server yet. `/play` starts one.")
    lines = []
    for key, game_stats in stats.items():
        lines += ["", f"**{GAMES[key].title}**", *_game_lines(game_stats)]
    rated = [key for key, game_stats in stats.items() if game_stats.course]
    if charted not in rated:
        charted = max(rated, key=lambda key: len(stats[key].course), default=None)
    charts = [button(GAMES[key].title, "stats", user_id, key, enabled=key != charted) for key in rated]
    picture = _rating_chart(charted, stats[charted].course) if charted else None
    return Screen(
        panels=[Panel(f"{mention(user_id)} on this server", lines, picture=picture)],
        rows=in_rows(charts) if len(charts) > 1 else [],
    )


def leaderboard_screen(board: Board, page: BoardPage, user_id: int) -> Screen:
    span = "all" if board.period == ALL_TIME else "month"
    lines = [_board_line(row, user_id) for row in page.rows]
    lines = lines or ["No rated games yet. A game is rated when two or more people play on opposing sides."]
    if page.own not in page.rows:
        lines += ["", _board_line(page.own, user_id) if page.own else "You have no rated game on this board yet."]
    title = f"{GAMES[board.game].title} · {'all time' if span == 'all' else 'this month'}"
    footer = f"Page {page.page + 1} of {page.pages} · Ratings are provisional until {PROVISIONAL_GAMES} games"
    other_span, other_label = ("month", "This month") if span == "all" else ("all", "All time")
    paging = [
        button("Previous", "board", board.game, span, page.page - 1, enabled=page.page > 0),
        button("Next", "board", board.game, span, page.page + 1, enabled=page.page + 1 < page.pages),
        button(other_label, "board", board.game, other_span, 0, style=Style.BLUE),
    ]
    games = menu("Game", action_id("boards", span), {key: game.title for key, game in GAMES.items()}, [board.game])
    return Screen(panels=[Panel(title, lines, footer=footer)], rows=[paging, [games]])


def _game_lines(stats: GameStats) -> list[str]:
    lines = []
    if stats.ranked:
        entry = stats.ranked.entry
        lines.append(f"Rating **{entry.rating}**{_provisional(entry.played)} · place {stats.ranked.place}")
    lines += [f"{_company(company)}: {_totals(totals)}" for company, totals in sorted(stats.totals.items())]
    tallies: Counter[str] = Counter()
    for totals in stats.totals.values():
        tallies.update(totals.tallies)
    return [*lines, "-# " + " · ".join(f"{label.capitalize()} {number}" for label, number in tallies.items())]


def _company(company: Company) -> str:
    return f"Solo, {company.level}{', hinted' if company.hinted else ''}" if company.level else "Against people"


def _totals(totals: Totals) -> str:
    return f"played {totals.played}, won {totals.won}, streak {totals.streak} (best {totals.best_streak})"


def _provisional(played: int) -> str:
    return " *provisional*" if played < PROVISIONAL_GAMES else ""


def _board_line(row: Ranked, reader_id: int) -> str:
    entry = row.entry
    who = mention(entry.user_id) + (" (you)" if entry.user_id == reader_id else "")
    return (
        f"`{row.place:>2}` {who} **{entry.rating}**\n-# won {entry.won} of {entry.played}{_provisional(entry.played)}"
    )


def _rating_chart(key: str, course: tuple[int, ...]) -> Picture:
    title = f"Rating in {GAMES[key].title}"
    story = f"from {course[0]} to {course[-1]} over {counted(len(course) - 1, 'game')}, {max(course)} at its highest"
    return Picture(Chart(title, "Game", (Line((), course, is_leading=True),)), f"A chart. {title}: {story}.")
