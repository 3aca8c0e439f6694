"""The terms on which a tournament's games are played."""

from bot.tables.terms import Terms, Words, worded
from rules.text import tr

_WORDS = Words(
    leaving_alone=tr(
        "If you leave, computers finish this game at once. You score no points for it, "
        "and you are out of the tournament until you press **Enter** again."
    ),
    left=tr(
        "You left, so a computer has your seat. If you stay away to the end, you score no points for this game, "
        "and you are out of the tournament until you press **Enter** again."
    ),
    voted=tr(
        "That stops only this table, not the tournament. Its points then go by the deals that were finished, "
        "with those who voted to stop it below the rest."
    ),
    stopping_own=tr(
        "As a moderator you can stop this table at once, but you are playing at it, so you would score no points, "
        "and be out of the tournament until you press **Enter** again."
    ),
    stopped=tr("The game was stopped. Any tournament points for it go by the deals that were finished."),
)
TERMS = Terms(
    wording=worded("tournament", _WORDS),
    has_next_game=False,
    allows_aids=False,
    is_announced=True,
    stopping="as_it_stands",
    is_played_out=True,
)
