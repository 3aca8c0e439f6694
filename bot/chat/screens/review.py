"""The decisions that cost a player most."""

from collections.abc import Sequence

from bot.chat.screens.layout import Panel, Screen
from bot.tables.thinker import Mistake
from rules.cards import name
from rules.game import AnyGame
from rules.phrases import small
from rules.text import joined, layout, tr, trn


def review_screen(game: AnyGame, decisions: int, mistakes: Sequence[Mistake]) -> Screen:
    lines, wording = [_verdict(decisions, mistakes)], game.wording
    for mistake in mistakes:
        made, best = wording.move_name(mistake.made), wording.move_name(mistake.advice.best)
        lines += [
            "",
            layout("**{}**", wording.situation(mistake.view)),
            small(tr("You held {cards}", cards=" ".join(map(name, mistake.view.hand)))),
            joined(
                " ", (tr("You chose: {made}. Better was: **{best}**.", made=made, best=best), mistake.advice.reason)
            ),
        ]
    footer = tr("Judged only on what you could see at the time.") if decisions else ""
    return Screen(panels=[Panel(tr("Your review"), lines, footer=footer)])


def _verdict(decisions: int, mistakes: Sequence[Mistake]) -> str:
    if not decisions:
        return tr("You had no choices to make.")
    made = trn("You made {count} decision.", "You made {count} decisions.", decisions)
    return joined(" ", (made, tr("What cost you most:") if mistakes else tr("The hard computer finds nothing better.")))
