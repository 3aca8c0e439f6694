"""The terms on which a try is played."""

from bot.tables.terms import Terms, Words, worded
from rules.text import tr

_WORDS = Words(
    title=tr("Daily deal"),
    secret=tr(
        "Everyone's cards today follow from one secret that is already fixed, and this is its fingerprint. "
        "The secret is shown once the day has closed, under **Fair deal** on a result."
    ),
)
TERMS = Terms(
    wording=worded("daily", _WORDS),
    is_scored=False,
    has_next_game=False,
    allows_aids=False,
    can_be_left=False,
    stopping="never",
    is_played_out=True,
    computers_pause=False,
)
