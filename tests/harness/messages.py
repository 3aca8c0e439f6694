"""Reading a message as a person would."""

import json
import re

from simcord.components import walk_components

from tests.harness.waiting import expect

CARD = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])")
CARD_CODE = re.compile(r'(?:card_|:)(10|[2-9AJQK])([SHDC])(?=[:"])')


def buttons(message, *, enabled=True):
    found = [part for part in walk_components(message.components) if part["type"] == 2] if message else []
    return [button for button in found if not (enabled and button.get("disabled"))]


def with_id(message, start, *, enabled=True):
    """The first button whose id starts so, whatever the language. `start` may be a tuple of choices."""
    return next(_starting(message, start, enabled), None)


def moves(message, *, enabled=True):
    return list(_starting(message, "move:", enabled))


def confirm(message):
    return next((move for move in moves(message) if move["custom_id"].endswith(":confirm")), None)


def picked(message):
    """The buttons that would put a card back."""
    return [move for move in moves(message) if ":-:" in move["custom_id"]]


def onward(message):
    """The live moves that bring the turn nearer its end: all but putting a card back."""
    return [move for move in moves(message) if move not in picked(message)]


def move_ids(message):
    return [button["custom_id"] for button in moves(message)]


def label_on(button):
    return _plain(button.get("label") or "")


def labelled(message, label):
    """The live button with this label. A move's may say more: "Swap" finds "Swap 4♠", and "7♦" finds "7♦ → 29"."""
    exact = [button for button in buttons(message) if label_on(button) == label]
    return next(iter(exact or [move for move in moves(message) if label in label_on(move).split()]), None)


def find_button(message, name):
    """By the start of its id if the name has a colon, as in "join:", and otherwise by its label."""
    return (":" in name and with_id(message, name)) or labelled(message, name)


def is_advice(ping):
    """Whether it tells someone that their hand is to be had in the channel."""
    return "play from here" in text(ping) or "your cards are dealt" in text(ping)


def table_id_on(button):
    return button["custom_id"].split(":")[1]


def menus(message):
    return [part for part in walk_components(message.components) if part["type"] in (3, 6, 8)]


def pictures(message):
    return [item for part in walk_components(message.components) for item in part.get("items", [])]


def marked_up_text(message):
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.get("title", ""), embed.get("description", ""), embed.get("footer", {}).get("text", "")]
        parts += [f"{item['name']} {item['value']}" for item in embed.get("fields", [])]
    for part in walk_components(message.components):
        parts += [part.get("content") or "", part.get("label") or "", part.get("description") or ""]
        parts += [item.get("description") or "" for item in part.get("items", [])]
    parts += [attachment.get("description") or "" for attachment in message.attachments]
    return "\n".join(filter(None, parts))


def text(message):
    return _plain(marked_up_text(message))


def line_with(message, words):
    lines = [line for line in text(message).splitlines() if words in line]
    expect(lines, f"{words!r} is not in {text(message)!r}")
    return lines[0]


def cards(message):
    """Every card that the message names: in words, as an emoji, or inside a button's id."""
    raw = json.dumps([message.content, message.embeds, message.components])
    coded = {rank + "♠♥♦♣"["SHDC".index(suit)] for rank, suit in CARD_CODE.findall(raw)}
    return coded | {rank + suit for rank, suit in CARD.findall(text(message))}


def card_on(button):
    found = CARD.search(label_on(button))
    expect(found, f"the move {label_on(button)!r} names no card")
    return found[0]


def card_buttons(hand):
    return {card_on(move) for move in moves(hand, enabled=False) if CARD.search(label_on(move))}


def commitment_in(message):
    return re.search(r"ommitment:? `?([0-9a-f]{64})\b", text(message))[1]


def deadline_in(message):
    return int(re.search(r"<t:(\d+):R>", text(message))[1])


def _starting(message, start, enabled):
    return (button for button in buttons(message, enabled=enabled) if button.get("custom_id", "").startswith(start))


def _plain(words):
    return words.replace("\N{VARIATION SELECTOR-15}", "").replace("\N{NO-BREAK SPACE}", " ")
