"""What a message was last made from, and so whether it is worth writing again."""

import hashlib
from functools import cache
from importlib import metadata
from typing import NamedTuple

from bot.chat.delivery.load import Shed
from bot.chat.delivery.messages import MAIN, NO_PICTURE, Message, Route, Urgency, Wanted
from bot.chat.screens.layout import Screen

FOLLOWING_SECONDS = 0.6  # a token has five requests in two seconds, and one must be left to make the buttons live
TABLE_SECONDS = 2.5


class Showing(NamedTuple):
    basis: object
    detail: object
    lacks_picture: bool = False


def need(showing: Showing | None, wanted: Wanted, message: Message, route: Route | None, shed: Shed) -> Urgency | None:
    """None if the message may stay as it is. Neither detail nor a missing picture is worth a limited request."""
    if showing is None or showing.basis != wanted.basis or message.is_moving:
        return wanted.urgency
    is_behind = showing.detail != wanted.detail or (showing.lacks_picture and _may_have_picture(message, shed))
    return Urgency.FOLLOWING if is_behind and route == "token" and shed < Shed.FOLLOWING else None


def lay_out(wanted: Wanted, message: Message, shed: Shed) -> tuple[Screen, Showing]:
    """As much as Discord will take, and the bot has time for."""
    has_picture = _may_have_picture(message, shed)
    screen = wanted.screen() if has_picture else (wanted.text_alone or wanted.screen)().without_picture()
    return message.simplified(screen), Showing(wanted.basis, wanted.detail, not has_picture)


def pause(urgency: Urgency, message: Message, shed: Shed) -> float:
    """Seconds from one write of this urgency to the next, in which changes gather."""
    if urgency is Urgency.FOLLOWING:
        return FOLLOWING_SECONDS
    is_hard_pressed = urgency is Urgency.TABLE and message.key == MAIN and shed >= Shed.HAND_PICTURE
    return TABLE_SECONDS if is_hard_pressed else 0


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
