"""What `/notify` answers, and the ping that it asks for."""

from collections.abc import Sequence

from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, button, mention
from bot.events.notify.store import QUIET_HOURS
from rules.game import AnyGame
from rules.phrases import small
from rules.text import joined, tr, trn


def subscribed_screen(game: AnyGame | None) -> Screen:
    promise = (
        tr("You'll be pinged when a lobby or tournament of {game} opens on this server.", game=game.title)
        if game
        else tr("You'll be pinged when any lobby or tournament opens on this server.")
    )
    limit = trn("At most one ping in {count} hour.", "At most one ping in {count} hours.", QUIET_HOURS)
    return Screen(joined("\n", (promise, small(limit))), rows=[[_stop_button()]])


def ping_screen(user_ids: Sequence[int], game: AnyGame | None, link: str) -> Screen:
    call = (
        tr("{game} is looking for players: {link}", game=game.title, link=link)
        if game
        else tr("A tournament is looking for players: {link}", link=link)
    )
    names = small(" ".join(map(mention, user_ids)))
    return Screen(joined("\n", (call, names)), rows=[[_stop_button()]], pings=user_ids, is_plain=True)


def _stop_button() -> Json:
    return button(tr("Stop these pings"), "unnotify")
