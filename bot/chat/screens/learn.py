"""Help, rules and reviews."""

from collections.abc import Sequence

from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Json, button, in_rows, shown_value, timer_text
from bot.tables.thinker import Mistake
from rules.cards import name
from rules.game import AnyGame
from rules.options import Options
from rules.registry import GAMES
from rules.wording import counted, move_name


def help_screen(contact: str) -> Screen:
    lines = [
        "Type a `/play` command, let friends press **Join**, and press **Start**. Alone, you play computers.",
        "",
        *(f"`/play {game.key}`\n-# {game.wording.lesson.pitch}" for game in GAMES.values()),
        "",
        "**At a table:** `/hand` `/table` `/leave` `/stop`",
        "**Afterwards:** `/stats` `/leaderboard` `/history`",
        "**Choices:** `/preferences` `/privacy` `/settings`",
        f"-# To report a problem, contact {contact}. Press a game for its rules.",
    ]
    return Screen(panels=[Panel("Parlour", lines)], rows=_game_buttons())


def rules_index_screen() -> Screen:
    lines = [f"**{game.title}**\n-# {game.wording.lesson.pitch}" for game in GAMES.values()]
    return Screen(panels=[Panel("Which game?", lines)], rows=_game_buttons())


def rules_screen(game: AnyGame, options: Options | None, timer: int) -> Screen:
    lesson, chosen = game.wording.lesson, options or {}
    lines = [
        lesson.pitch,
        *(f"{number}. {step}" for number, step in enumerate(lesson.steps, 1)),
        "",
        f"**Example.** {lesson.example}",
        "",
        f"**This table** has {timer_text(timer)}." if options else "**Options** of `/play`",
        *(f"-# **{o.name} {shown_value(chosen.get(o.name, o.default))}**: {o.meaning}." for o in game.options),
        f"-# **Our choices**: {lesson.choices}",
    ]
    return Screen(panels=[Panel(game.title, lines)])


def review_screen(game: AnyGame, decisions: int, mistakes: Sequence[Mistake]) -> Screen:
    looked_at = counted(decisions, "decision")
    if not mistakes:
        verdict = (
            f"The hard computer finds nothing better in your {looked_at}."
            if decisions
            else "You had no choices to make."
        )
        return Screen(panels=[Panel("Your review", [verdict])])
    lines = [f"Of your {looked_at}, these cost you most.", ""]
    for mistake in mistakes:
        view, advice = mistake.view, mistake.advice
        lines += [
            f"**{game.wording.situation(view)}**, holding {' '.join(map(name, view.hand))}",
            f"You chose {move_name(mistake.made)}. Better was **{move_name(advice.best)}**: {advice.reason}.",
            "",
        ]
    return Screen(panels=[Panel("Your review", lines, footer="Judged only on what you could see at the time.")])


def _game_buttons() -> list[Sequence[Json]]:
    return in_rows([button(game.title, "lesson", game.key) for game in GAMES.values()])
