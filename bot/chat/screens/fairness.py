"""The shuffle's commitment before a game ends, and its seed afterwards."""

from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.notes import hand_button
from bot.tables.terms import Terms
from rules.shuffle import commitment
from rules.text import tr


def commitment_screen(committed: str, terms: Terms, table_id: int | None) -> Screen:
    """With a `table_id`, it leads back to the hand."""
    lines = [terms.words.secret, tr("Commitment: `{code}`", code=committed)]
    return Screen(panels=[Panel(tr("Fair deal"), lines)], rows=[[hand_button(table_id)]] if table_id else [])


def seed_lines(seed: str, public_input: str) -> list[str]:
    return [
        tr("Commitment: `{code}`", code=commitment(seed)),
        tr("Seed: `{code}`", code=seed),
        tr("Public input: `{code}`", code=public_input),
    ]


def seed_screen(seed: str, public_input: str) -> Screen:
    return Screen(panels=[Panel(tr("Fair deal"), seed_lines(seed, public_input))])
