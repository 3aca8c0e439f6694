"""Help and rules."""

from collections.abc import Iterable, Sequence

from bot.chat.event import Event
from bot.chat.screens.controls import PHONE_WIDTH, even_rows
from bot.chat.screens.layout import Panel, Screen, paged
from bot.chat.screens.parts import Json, Style, button, duration, menu, shown_value, timer_text
from bot.chat.screens.scores import page_label
from bot.tables import lengths
from rules import options
from rules.game import AnyGame
from rules.options import Options
from rules.phrases import small
from rules.registry import FAMILIES
from rules.text import joined, layout, tr, trn
from rules.wording import Lesson

_SKILLS = {"little": tr("Mostly luck"), "some": tr("Luck and skill"), "much": tr("Mostly skill")}


def help_screen(games: Sequence[AnyGame], events: Iterable[Event], contact: str, *, is_dm: bool) -> Screen:
    if is_dm:
        start = tr("Here, `/play` starts a game against computers at once. On a server, friends can join.")
        commands = {
            tr("At a table"): "`/hand` `/leave`",
            tr("Results"): "`/stats` `/history`",
            tr("Choices"): "`/preferences` `/privacy`",
        }
    else:
        start = tr(
            "Type a `/play` command, let friends press **Join**, and press **Start**. Alone, you play computers."
        )
        commands = {
            tr("At a table"): "`/hand` `/table` `/leave` `/stop`",
            tr("Game nights"): " ".join(["`/tables`", *(f"`/{name}`" for event in events for name in event.commands)]),
            tr("Results"): "`/stats` `/leaderboard` `/history`",
            tr("Choices"): "`/preferences` `/privacy` `/settings` `/moderate`",
        }
    families = _families(games)
    # The games and how to start come last, where a phone shows them.
    lines = [
        *(layout("**{}** {}", heading, names) for heading, names in commands.items()),
        *(event.help_line for event in events if event.help_line),
        "",
        *(layout("**{}** {}", name, " ".join(f"`/play {game.key}`" for game in kin)) for name, kin in families.items()),
        "",
        start,
    ]
    return Screen(panels=[Panel("Parlour", lines, footer=report_line(contact))], rows=_choosing(games))


def report_line(contact: str) -> str:
    return tr("To report a problem, contact {contact}.", contact=contact)


def index_screen(games: Sequence[AnyGame], family: int = 0, *, is_dm: bool) -> Screen:
    """One family of games, with what is needed to choose among them."""
    if not (families := list(_families(games).items())):
        return Screen(panels=[Panel(tr("Rules"), [tr("Every game is turned off in this server's settings.")])])
    name, kin = families[family := family % len(families)]
    lines = [
        layout("**{}** `/play {}`\n{}\n{}", game.title, game.key, game.wording.lesson.pitch, small(_facts(game, is_dm)))
        for game in kin
    ]
    return Screen(panels=[Panel(name, lines)], rows=_choosing(games, family))


def rules_screen(game: AnyGame, page: int = 0) -> Screen:
    lines = [tr("**Options** of `/play`")]
    for option in game.options:
        meaning = tr("{meaning} (standard: {value})", meaning=option.meaning, value=shown_value(option.default))
        lines.append(small(layout("`{}` {}", option.name, meaning)))
    return _lesson_screen(game, game.wording.lesson, lines, 0, page)


def table_rules_screen(game: AnyGame, chosen: Options, timer: int, table_id: int, page: int = 0) -> Screen:
    lesson = game.wording.lesson_for(chosen)
    lines = [layout("**{}** · {}", tr("This table"), timer_text(timer))]
    for option in game.options:
        value = chosen[option.name]
        rule = game.wording.rule(option, value)
        untaught = "" if any(rule in step for step in lesson.steps) else rule
        lines.append(small(joined(" · ", (layout("`{}` {}", option.name, shown_value(value)), untaught))))
    return _lesson_screen(game, lesson, lines, table_id, page)


def _lesson_screen(game: AnyGame, lesson: Lesson, option_lines: Sequence[str], table_id: int, page: int) -> Screen:
    pages = paged(
        [lesson.pitch, *(layout("{}. {}", number, step) for number, step in enumerate(lesson.steps, 1))],
        [tr("**Example.** {example}", example=lesson.example)],
        [*option_lines, small(lesson.choices)],
    )
    page = min(max(page, 0), len(pages) - 1)
    has_next = page + 1 < len(pages)
    paging = [
        button(tr("Previous"), "rulespage", table_id, game.key, page - 1, enabled=page > 0),
        button(tr("Next"), "rulespage", table_id, game.key, page + 1, style=Style.BLUE, enabled=has_next),
    ]
    panel = Panel(game.title, pages[page], footer=page_label(page, len(pages)))
    return Screen(panels=[panel], rows=[paging] if pages[1:] else [])


def _facts(game: AnyGame, is_alone: bool) -> str:
    least, most = game.seats[0], game.seats[-1]
    players = (
        trn("{count} player", "{count} players", most)
        if least == most
        else trn("{least}–{count} player", "{least}–{count} players", most, least=least)
    )
    size = min(max(game.lone_seats, least), most)
    minutes = lengths.minutes(game, size, 1 if is_alone else size, options.complete(game.options, {}))
    length = layout("≈{}", duration(minutes * 60)) if minutes else ""
    return joined(" · ", (players, length, _SKILLS[game.skill]))


def _families(games: Sequence[AnyGame]) -> dict[str, list[AnyGame]]:
    families = {name: [game for game in games if game.key in keys] for name, keys in FAMILIES.items()}
    families[tr("More games")] = [game for game in games if not any(game.key in keys for keys in FAMILIES.values())]
    return {name: kin for name, kin in families.items() if kin}


def _choosing(games: Sequence[AnyGame], shown: int | None = None) -> list[Sequence[Json]]:
    if not games:
        return []
    # From the help, a family is a new page, and from another family it takes that one's place.
    action = "family" if shown is None else "otherfamily"
    buttons = [button(name, action, index, enabled=index != shown) for index, name in enumerate(_families(games))]
    lessons = menu(tr("Learn a game in a minute"), "lessons", {game.key: game.title for game in games})
    return [*even_rows(buttons, PHONE_WIDTH), [lessons]]
