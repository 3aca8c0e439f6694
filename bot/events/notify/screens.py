"""What `/notify` answers, and the ping that it asks for."""

from collections.abc import Sequence

from bot.chat.event import SignUp
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, button, mention
from bot.events.notify.store import QUIET_HOURS
from rules.game import AnyGame
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, listed, tr, trn


def subscribed_screen(followed: Sequence[AnyGame] | None, named: AnyGame | None) -> Screen:
    """`followed` is None for every game. Naming a game adds it, so one press narrows the pings to it."""
    if followed is None:
        promise = tr("You'll be pinged when any lobby or tournament opens on this server.")
    else:
        titles = listed([game.title for game in followed])
        promise = tr("You'll be pinged when a lobby or tournament of {game} opens on this server.", game=titles)
    limit = trn("At most one ping in {count} hour.", "At most one ping in {count} hours.", QUIET_HOURS)
    controls = [button(tr("Stop these pings"), "unnotify")]
    if named and (followed is None or len(followed) > 1):
        controls.insert(0, button(tr("Only {game}", game=named.title), "notifyonly", named.key))
    return Screen(joined("\n", (promise, small(limit))), rows=[controls])


def ping_screen(sign_up: SignUp, user_ids: Sequence[int]) -> Screen:
    if game := GAMES.get(sign_up.game_key or ""):
        lines = [tr("{game} is looking for players: {link}", game=game.title, link=sign_up.link)]
    else:
        lines = [tr("A tournament is looking for players: {link}", link=sign_up.link)]
    if user_ids:
        lines.append(small(" ".join(map(mention, user_ids))))
    return Screen(joined("\n", lines), rows=[[stop_button(sign_up.id)]], pings=user_ids, is_plain=True)


def stop_button(call_id: int) -> Json:
    return button(tr("Stop these pings"), "unnotifyping", call_id)
