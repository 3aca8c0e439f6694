"""The decisions that cost a player most."""

from collections.abc import Sequence

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.tables.thinker import Mistake
from rules.cards import name
from rules.game import AnyGame
from rules.phrases import small
from rules.text import joined, layout, tr, trn


def review_screen(game: AnyGame, decisions: int, mistakes: Sequence[Mistake]) -> Screen:
    """The costliest comes last, under the verdict, since a phone shows the end of a long message."""
    lesser = [line for mistake in reversed(mistakes[1:]) for line in (*_mistake_lines(game, mistake), "")]
    lines = [_verdict(decisions, mistakes), *(_mistake_lines(game, mistakes[0]) if mistakes else ())]
    footer = tr("Judged only on what you could see at the time.") if decisions else ""
    above = [Panel("", lesser, Colour.QUIET)] if lesser else []
    return Screen(panels=[*above, Panel(tr("Your review"), lines, footer=footer)])


def _mistake_lines(game: AnyGame, mistake: Mistake) -> list[str]:
    made, best = (game.wording.choice_name(mistake.view, move) for move in (mistake.made, mistake.advice.best))
    return [
        layout("**{}**", game.wording.situation(mistake.view)),
        small(tr("You held {cards}", cards=" ".join(map(name, mistake.view.hand)))),
        joined(" ", (tr("You chose: {made}. Better was: **{best}**.", made=made, best=best), mistake.advice.reason)),
    ]


def _verdict(decisions: int, mistakes: Sequence[Mistake]) -> str:
    if not decisions:
        return tr("You had no choices to make.")
    made = trn("You made {count} decision.", "You made {count} decisions.", decisions)
    return joined(
        " ", (made, tr("What cost you most:") if mistakes else tr("The hard computer finds nothing clearly better."))
    )
