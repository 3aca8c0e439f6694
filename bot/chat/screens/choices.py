"""What the pages of choices share."""

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Json, Style, button, menu
from bot.locales import LANGUAGES
from rules.text import tr

AUTOMATIC = "auto"
LANGUAGE_CHOICES = {AUTOMATIC: tr("Language: as in Discord"), **{code: each.name for code, each in LANGUAGES.items()}}


def language_menu(custom_id: str, chosen: str | None) -> Json:
    return menu(LANGUAGE_CHOICES[AUTOMATIC], custom_id, LANGUAGE_CHOICES, [chosen or AUTOMATIC])


def question(title: str, warning: str, yes: str, action: str) -> Screen:
    controls = [button(yes, action, "yes", style=Style.RED), button(tr("Cancel"), action, "no")]
    return Screen(panels=[Panel(title, [warning, tr("It can't be undone.")], Colour.GOLD)], rows=[controls])
