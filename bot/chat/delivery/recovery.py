"""What to do about a request that failed. Pure: tests/chat/test_recovery.py goes through every case."""

from dataclasses import replace
from typing import Literal, TypeAlias

from bot.chat.delivery.api import PASSING, Fault
from bot.chat.delivery.messages import FRESH_PICTURE, NO_EMOJI, NO_PICTURE, Message, Route, Trouble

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
    is_new, is_first_failure = message.is_new_to(route), not message.trouble.failures
    is_edit = not is_new and not message.is_retired
    if message.trouble.failures >= MOST_FAILURES:
        return "give_up"
    if fault == "throttled":
        return "drop_token" if route == "token" and is_edit and not message.is_token_only else "retry"
    if fault in PASSING:
        # A follow-up takes no nonce and cannot be looked for. Without its token, a ping leads to the hand instead.
        return "drop_token" if route == "token" and is_new else "retry"
    if fault in ("malformed", "no_uploads") and not message.is_retired:
        if message.plainness < NO_EMOJI:
            return "simplify"
        return "give_up" if message.kind in ("dm", "private") else "wait"
    if route == "token" and (fault != "post_anew" or message.is_token_only):
        return "drop_token"  # whatever went wrong, the channel's own route will say so more reliably
    if message.is_retired:
        return "wait" if fault in ("forbidden", "thread_locked", "post_anew") else "give_up"
    if fault == "channel_gone":
        return "reopen_dm" if message.kind == "dm" and is_first_failure else "give_up"
    if is_edit and fault == "message_gone":
        return "give_up" if message.kind == "ping" else "post_again"
    if is_edit and fault == "post_anew":
        return "give_up" if message.kind == "ping" else "move"
    if message.kind == "dm":
        return "give_up"
    return "stay" if message.is_moving and is_first_failure else "wait"


def blames_upload(message: Message, fault: Fault) -> bool:
    """Whether a request that failed so, with a picture to upload, might have succeeded without."""
    return fault in ("no_uploads", "timeout", "forbidden") or (fault == "passing" and message.trouble.failures > 0)


def mended(message: Message, remedy: Remedy, fault: Fault, has_picture: bool = False) -> Message:
    """The message as the remedy leaves it."""
    failed = replace(message, shown=None, trouble=Trouble(message.trouble.failures + 1, fault))
    unposted = Message(message.role, message.user, kind=message.kind)
    match remedy:
        case "retry":
            return replace(failed, picture=None)
        case "wait":
            return replace(failed, is_moving=False)
        case "drop_token":
            known = None if message.is_token_only else message.id  # out of reach, so a ping must lead to another
            return replace(message, shown=None, token=None, id=known)
        case "simplify":
            least = NO_PICTURE if has_picture else NO_EMOJI
            if has_picture and message.picture and fault == "malformed":
                least = FRESH_PICTURE
            return replace(message, shown=None, picture=None, plainness=max(message.plainness + 1, least))
        case "post_again":
            # A restart may find a message gone whose successor was posted unheard, so the doubt stays.
            return replace(
                unposted, channel=message.channel, serial=message.id or 0, doubted_since=message.doubted_since
            )
        case "move":
            return replace(failed, is_moving=True)
        case "stay":
            return replace(message, is_moving=False)
        case "reopen_dm":
            return replace(unposted, serial=message.channel or 0, trouble=Trouble(1, fault))
        case "give_up":
            return replace(failed, trouble=replace(failed.trouble, is_final=True))


def pause(remedy: Remedy, failures: int) -> float:
    """Seconds before the next try."""
    if remedy == "wait":
        return min(2.5 * 2.0 ** min(failures, 10), 600)
    if remedy == "retry":
        return min(0.25 * 2.0**failures, 10) if failures < 30 else 120
    return 0
