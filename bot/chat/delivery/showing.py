"""What a message was last made from, and so whether it is worth writing again."""

import hashlib
from functools import cache
from importlib import metadata
from typing import NamedTuple

from bot.chat.delivery.load import Shed
from bot.chat.delivery.messages import MAIN, NO_PICTURE, Message, Route, Urgency, Wanted
from bot.chat.screens.layout import Screen


class Showing(NamedTuple):
    basis: object
    detail: object
    lacks_picture: bool = False

    @classmethod
    def of(cls, wanted: Wanted, whole: Screen, sent: Screen) -> "Showing":
        return cls(wanted.basis, wanted.detail, bool(whole.picture and not sent.picture))


def need(showing: Showing | None, wanted: Wanted, message: Message, route: Route | None, shed: Shed) -> Urgency | None:
    """None if the message may stay as it is. Neither detail nor a missing picture is worth a limited request."""
    if showing is None or showing.basis != wanted.basis or message.is_moving:
        return wanted.urgency
    is_behind = showing.detail != wanted.detail and shed < Shed.FOLLOWING
    if route == "token" and (is_behind or (showing.lacks_picture and _may_have_picture(message, shed))):
        return Urgency.FOLLOWING
    return None


def affordable(whole: Screen, message: Message, shed: Shed) -> Screen:
    """As much of the screen as Discord will take, and the bot has time for."""
    screen = message.simplified(whole)
    return screen.without_picture() if screen.picture and not _may_have_picture(message, shed) else screen


def digest(basis: object) -> str:
    """By which a restart tells that a message is still right, without laying it out. Each release has its own."""
    return hashlib.blake2s(repr((_release(), basis)).encode(), digest_size=8).hexdigest()


def _may_have_picture(message: Message, shed: Shed) -> bool:
    if message.plainness >= NO_PICTURE:
        return False
    if message.kind in ("dm", "private"):
        return shed < Shed.HAND_PICTURE
    return message.key != MAIN or shed < Shed.TABLE_PICTURE


@cache
def _release() -> str:
    return metadata.version("parlour-bot")
