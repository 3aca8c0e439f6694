"""Statistics and leaderboards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.art.subjects import Chart, Series
from bot.chat.screens.layout import Panel, Picture, Screen
from bot.chat.screens.parts import Style, action_id, button, level_name, menu
from bot.chat.screens.voice import people_names
from bot.store.standings import ALL_TIME, BoardPage, Ranked, RatingList
from bot.store.totals import Account, Totals, combined
from bot.tables.model import Person
from rules.game import LEVELS, AnyGame
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, labelled, layout, tr, trc, trn

_GAME = tr("Game")
_RATING = tr("A rating starts at 1000 and follows your results against people.")
_PROVISIONAL = tr("A rating is provisional, and listed below the others, until it has met three different people.")


@dataclass(frozen=True, kw_only=True)
class Career:
    person: Person
    accounts: Mapping[Account, Totals]
    game: str  # the one shown in detail
    ranked: Ranked | None
    course: tuple[int, ...]
    honours: Sequence[str]
    readers_score: tuple[int, int]  # games in which the reader finished above this person, and below
    reset_at: float
    on_servers: Totals | None  # only in a DM


@dataclass(frozen=True)
class Leaderboard:
    board: RatingList
    page: BoardPage
    people: Sequence[Person]
    reset_at: float


def stats_screen(career: Career) -> Screen:
    """One game at a time, so that it stays short however many there are."""
    name, by_game = people_names([career.person])[career.person.id], dict[str, list[Totals]]()
    for account, totals in career.accounts.items():
        by_game.setdefault(account.game, []).append(totals)
    overall = _won(*career.accounts.values()) if by_game else tr("No finished games here yet. `/play` starts one.")
    lines = [overall]
    if career.on_servers and career.on_servers.played:
        lines.append(tr("On servers: {record}", record=_won(career.on_servers)))
    if any(career.readers_score):
        above, below = career.readers_score
        lines.append(tr("Your score against them: **{won}–{lost}**", won=above, lost=below))
    lines += career.honours
    labels = {key: layout("{} · {}", GAMES[key].title, _won(*each)) for key, each in by_game.items()}
    games = [menu(_GAME, action_id("career", career.person.id), labels, [career.game])] if len(labels) > 1 else []
    return Screen(panels=[Panel(name, lines), *([_game_panel(career)] if by_game else [])], rows=[games])


def leaderboard_screen(found: Leaderboard) -> Screen:
    board, page = found.board, found.page
    span = "all" if board.period == ALL_TIME else "month"
    lines = _board_lines(found, page.rows, page.own)
    if page.rows and page.own not in page.rows:
        own = _board_lines(found, [page.own], page.own) if page.own else [tr("You are not on this board yet.")]
        lines += ["", *own]
    whole = tr("Since the reset") if found.reset_at else tr("All time")
    other_span, other_label = ("month", tr("This month")) if span == "all" else ("all", whole)
    paging = [
        button(tr("Previous"), "board", board.game, span, page.page - 1, enabled=page.page > 0),
        button(tr("Next"), "board", board.game, span, page.page + 1, enabled=page.page + 1 < page.pages),
    ]
    choices = [
        button(other_label, "board", board.game, other_span, 0, style=Style.BLUE),
        button(tr("Post in channel"), "postboard", board.game, span, enabled=bool(page.rows)),
    ]
    games = menu(_GAME, action_id("boards", span), {key: game.title for key, game in GAMES.items()}, [board.game])
    panel = _board_panel(found, lines, page_label(page.page, page.pages))
    return Screen(panels=[panel], rows=[paging if page.pages > 1 else [], choices, [games]])


def posted_screen(found: Leaderboard) -> Screen:
    return Screen(panels=[_board_panel(found, _board_lines(found, found.page.rows, None), "")])


def page_label(page: int, pages: int) -> str:
    return tr("Page {number} of {pages}", number=page + 1, pages=pages) if pages > 1 else ""


def _game_panel(career: Career) -> Panel:
    game, ranked, lines = GAMES[career.game], career.ranked, []
    accounts = {account: totals for account, totals in career.accounts.items() if account.game == game.key}
    if ranked:
        rating = ranked.entry.rating
        is_new = ranked.entry.is_provisional
        said = (
            tr("Provisional rating **{rating}**", rating=rating) if is_new else tr("Rating **{rating}**", rating=rating)
        )
        lines += [said, small(joined(" · ", (_standing(ranked), _since(career.reset_at))))]
    for account in sorted(accounts, key=lambda account: (("", *LEVELS).index(account.level), account.hinted)):
        totals = accounts[account]
        streaks = tr("Winning streak {streak}, best {best}", streak=totals.streak, best=totals.best_streak)
        lines += [labelled(_company(account), _won(totals)), small(streaks)]
    tallies = combined((totals.tallies for totals in accounts.values()), game.play.bests)
    lines += ["", joined(" · ", (_tally(game, code, number) for code, number in tallies.items()))]
    if not ranked:
        return Panel(game.title, lines)
    footer = _explanation([ranked])
    return Panel(game.title, lines, footer=footer, picture=_rating_chart(game, career.course))


def _company(account: Account) -> str:
    if not account.level:
        return tr("Against people")
    if account.hinted:
        return tr("Against computers ({level}), with hints", level=level_name(account.level))
    return tr("Against computers ({level})", level=level_name(account.level))


def _won(*totals: Totals) -> str:
    played, won = sum(each.played for each in totals), sum(each.won for each in totals)
    return trn("{won} won of {count} game", "{won} won of {count} games", played, won=won)


def _tally(game: AnyGame, code: str, number: int) -> str:
    name = game.wording.tally_names.get(code) or code.replace("_", " ").capitalize()
    return labelled(name, f"**{number}**".replace("-", "−"))


def _standing(row: Ranked) -> str:
    won = trn(
        "{won} won of {count} rated game", "{won} won of {count} rated games", row.entry.played, won=row.entry.won
    )
    return layout("{} · {}", trc("in a ranking", "Place {number}", number=row.place), won)


def _since(reset_at: float) -> str:
    return tr("Since the reset on {date}", date=f"<t:{int(reset_at)}:D>") if reset_at else ""


def _explanation(rows: Sequence[Ranked]) -> str:
    return joined(" ", (_RATING, _PROVISIONAL if any(row.entry.is_provisional for row in rows) else ""))


def _board_panel(found: Leaderboard, lines: Sequence[str], page: str) -> Panel:
    title = GAMES[found.board.game].title
    span = _since(found.reset_at) or tr("All time") if found.board.period == ALL_TIME else tr("This month")
    lines = lines or [tr("No rated games yet. A game is rated when people play on opposing sides.")]
    return Panel(title, [small(joined(" · ", (span, page))), "", *lines], footer=_explanation(found.page.rows))


def _board_lines(found: Leaderboard, rows: Sequence[Ranked], own: Ranked | None) -> list[str]:
    """The rating leads its line, where no digits in a name or a place can be taken for it."""
    names, lines = people_names(found.people), []
    first_provisional = next((row for row in rows if row.entry.is_provisional), None)
    for row in rows:
        if row is first_provisional:
            # Translators: a heading above ratings that are not settled yet.
            lines += ["", layout("*{}*", tr("Provisional"))]
        name = names[row.entry.user_id]
        who = tr("{name} (you)", name=name) if row == own else name
        lines += [layout("**{}** {}", row.entry.rating, who), small(_standing(row))]
    return lines


def _rating_chart(game: AnyGame, course: tuple[int, ...]) -> Picture:
    title = tr("Rating in {game}", game=game.title)
    story = tr(
        "A chart, from {first} to {last}, with a high of {best}.", first=course[0], last=course[-1], best=max(course)
    )
    return Picture(Chart(title, _GAME, (Series((), course, is_leading=True),)), layout("{}. {}", title, story))
