"""What is stored about a person, and exporting or erasing it."""

from collections.abc import Sequence

from bot.chat.screens.choices import question
from bot.chat.screens.layout import Panel, Screen, notice
from bot.chat.screens.learn import report_line
from bot.chat.screens.parts import Style, button
from rules.text import joined, layout, tr

_BARS = tr("A moderator's bar outlasts erasure.")
_HASH = tr(
    "A keyed hash of your id is kept for 30 days after erasure, so that no backup brings you back, and no removal or "
    "try at a deal is undone."
)


def privacy_screen(contact: str, of_events: Sequence[str], policy: str | None) -> Screen:
    stored = (
        tr("your name, results, totals and ratings on each server"),
        *of_events,
        tr("your choices in `/preferences` and `/notify`, and your DM channel's id, with when it was first used"),
        tr("your seat and cards at a table, or your place in a queue"),
    )
    lines = [
        tr("**Parlour stores**, under your Discord id:"),
        *(layout("- {}", item) for item in stored),
        "",
        tr("It never reads what you write. A server's data is deleted 30 days after Parlour is removed from it."),
        tr("Games in DMs, and on servers that Parlour is not in, are kept until you erase them."),
        joined(" ", (_BARS, _HASH)),
        "",
        joined("\n", (tr("Privacy policy: {link}", link=policy) if policy else "", report_line(contact))),
    ]
    controls = [button(tr("Export my data"), "export", style=Style.BLUE), button(tr("Erase my data"), "erase", "ask")]
    return Screen(panels=[Panel(tr("Your privacy"), lines)], rows=[controls])


def export_screen(number: int, is_last: bool) -> Screen:
    heading = tr("Everything that Parlour stores about you, but for cards in play:")
    if is_last:
        return Screen(heading)
    more = button(tr("Get part {number}", number=number + 1), "exportpart", number + 1, style=Style.BLUE)
    return Screen(heading, rows=[[more]], is_plain=True)


def erase_question() -> Screen:
    warning = tr(
        "This deletes your name, results, ratings and choices on every server, and gives any seat you hold to a "
        "computer. Other people's results stay as they are."
    )
    return question(tr("Erase your data?"), joined(" ", (warning, _BARS, _HASH)), tr("Yes, erase it"), "erase")


def erased_screen(is_scrubbed: bool) -> Screen:
    traces = "" if is_scrubbed else tr("Traces remain in the database's files until Parlour can next clean them.")
    return notice(joined(" ", (tr("Your data is erased. Copies in backups are deleted within 30 days."), traces)))
