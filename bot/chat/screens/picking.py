"""The buttons for choosing several cards. A card's keeps its place and its label, picked or not."""

from bot.chat.screens.parts import Json, Style, button
from bot.tables.choosing import CONFIRM, PICK, PUT_BACK
from bot.tables.views import HandView
from rules.ask import Ask, Key, SomeCards, keys_of
from rules.cards import Cards
from rules.text import tr


def pick_button(hand: HandView, ask: SomeCards, key: Key) -> Json:
    """Its id says whether it picks or puts back, so that a double tap does that once."""
    if key.move in hand.picks:
        return _button(hand, key.label, f"{PUT_BACK}:{key.move}", Style.GREEN, is_live=True)
    is_live = len(hand.picks) < ask.count and key.move in hand.table.game.moves(hand.cards)
    return _button(hand, key.label, f"{PICK}:{key.move}", Style.BLUE, is_live=is_live)


def confirm_button(hand: HandView, ask: SomeCards) -> Json:
    # Translators: a button that passes, or lays in the crib, the cards that have been picked.
    return _button(hand, tr("Confirm"), CONFIRM, Style.GREEN, is_live=len(hand.picks) == ask.count)


def picked_cards(hand: HandView, ask: Ask) -> Cards:
    """In the order of their buttons."""
    return tuple(key.card for key in keys_of(ask) if key.card and key.move in hand.picks)


def _button(hand: HandView, label: str, does: str, style: Style, *, is_live: bool) -> Json:
    if is_live and hand.seat in hand.table.awaited:
        return button(label, "move", hand.table.id, hand.decision, does, style=style)
    return button(label, "move", hand.table.id, -1, does, enabled=False)
