"""What to do about a request that failed. Pure: tests/chat/test_recovery.py goes through every case."""

from dataclasses import replace
from typing import Literal, TypeAlias

from bot.chat.delivery.api import PASSING, Fault
from bot.chat.delivery.messages import NO_EMOJI, NO_PICTURE, Message, Route

Remedy: TypeAlias = Literal[
    "retry",  # soon
    "wait",  # far longer, since refusals count towards a ban; a change of permissions cuts it short
    "drop_token",
    "simplify",
    "post_again",
    "move",
    "stay",
    "reopen_dm",
    "give_up",
]
MOST_FAILURES = 300  # a day or two of trying


def remedy(message: Message, route: Route, fault: Fault) -> Remedy:
    """The message is as it was before the request."""
    role, failures, is_edit = message.role, message.failures, not message.is_new and message.role != "old"
    if failures >= MOST_FAILURES:
        return "give_up"
    if fault == "throttled":
        return "drop_token" if route == "token" and role != "private" and is_edit else "retry"
    if fault in PASSING:
        # A follow-up takes no nonce and cannot be looked for. Without its token, a ping leads to the hand instead.
        return "drop_token" if route == "token" and message.is_new else "retry"
    if fault in ("malformed", "no_uploads") and role != "old":
        return "simplify" if message.plainness < NO_EMOJI else "give_up" if role in ("dm", "private") else "wait"
    if route == "token" and (fault != "post_anew" or role == "private"):
        return "drop_token"  # whatever went wrong, the channel's own route will say so more reliably
    if fault == "channel_gone":
        return "reopen_dm" if role == "dm" and not failures else "give_up"
    if role == "old":
        return "wait" if fault in ("forbidden", "thread_locked", "post_anew") else "give_up"
    if is_edit and fault in ("message_gone", "post_anew"):
        return "give_up" if role in ("nudge", "advice") else "post_again" if fault == "message_gone" else "move"
    if role == "dm":
        return "give_up"
    return "stay" if message.is_moving and not failures else "wait"


def mended(message: Message, remedy: Remedy, fault: Fault, has_picture: bool = False) -> Message:
    """The message as the remedy leaves it."""
    failed = replace(message, shown=None, failures=message.failures + 1, fault=fault)
    match remedy:
        case "retry":
            return replace(failed, picture=None)
        case "wait":
            return replace(failed, is_moving=False)
        case "drop_token":
            known = None if message.is_ephemeral else message.id  # out of reach, so a ping must lead to another
            return replace(message, shown=None, token=None, target=None, id=known)
        case "simplify":
            least = NO_EMOJI if not has_picture else 1 if fault == "malformed" and message.picture else NO_PICTURE
            return replace(message, shown=None, picture=None, plainness=max(message.plainness + 1, least))
        case "post_again":
            return Message(message.role, message.user, message.channel, serial=message.id or 0)
        case "move":
            return replace(failed, is_moving=True)
        case "stay":
            return replace(message, is_moving=False)
        case "reopen_dm":
            return Message(message.role, message.user, serial=message.channel or 0, failures=1, fault=fault)
        case "give_up":
            return replace(failed, is_abandoned=True)


def pause(remedy: Remedy, failures: int) -> float:
    """Seconds before the next try."""
    if remedy == "wait":
        return min(2.5 * 2.0 ** min(failures, 10), 600)
    if remedy == "retry":
        return min(0.25 * 2.0**failures, 10) if failures < 30 else 120
    return 0
