"""A person's own choices."""

from collections.abc import Sequence

from bot.chat.event import Preference
from bot.chat.screens.choices import language_menu
from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Style, button
from bot.store.people import Contact
from rules.text import tr


def preferences_screen(
    contact: Contact, language: str | None, now: float, wants_words: bool, of_events: Sequence[Preference]
) -> Screen:
    if not contact.wants_dms:
        dms = tr("Hands by DM are **off**. You play in the channel, through **My hand**.")
        controls = [button(tr("Turn DMs on"), "dms", "on", style=Style.BLUE)]
    else:
        dms, controls = tr("Hands by DM are **on**."), [button(tr("Turn DMs off"), "dms", "off")]
        if not contact.takes_dms(now):
            dms = tr("Hands by DM are **on**, but your DMs were closed when Parlour last tried.")
            controls.append(button(tr("Try again"), "dms", "on", style=Style.BLUE))
    if contact.wants_pings:
        pings = tr("Pings on your turn are **on**.")
        controls.append(button(tr("Turn pings off"), "pings", "off"))
    else:
        pings = tr("Pings on your turn are **off**.")
        controls.append(button(tr("Turn pings on"), "pings", "on", style=Style.BLUE))
    if wants_words:
        looks, switch = tr("Your hand is in **plain words**."), button(tr("Use pictures"), "words", "off")
    else:
        looks = tr("Your hand is a **picture**. Plain words suit a screen reader.")
        switch = button(tr("Use plain words"), "words", "on")
    rows = [controls, [switch, *(each.switch for each in of_events)], [language_menu("language", language)]]
    return Screen(
        panels=[Panel(tr("Your preferences"), [dms, pings, looks, *(each.line for each in of_events)])], rows=rows
    )
