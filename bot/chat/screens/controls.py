"""An ask as buttons, or as menus where a message cannot hold them all."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from bot.chat.screens.form import Form
from bot.chat.screens.parts import ROW_WIDTH, Json, Style, action_id, button, in_rows, menu
from bot.chat.screens.picking import confirm_button, pick_button
from bot.tables.views import HandView
from rules.ask import Amount, Ask, Key, OneOf, SomeCards
from rules.text import layout, tr

PHONE_WIDTH, MOST_ROWS, MENU_LENGTH = 3, 5, 25
BARE_LABEL = len("10♦")


def ask_rows(hand: HandView, ask: Ask, controls: Sequence[Json]) -> list[Sequence[Json]]:
    """`controls` come last."""
    legal = hand.table.game.moves(hand.cards) if hand.seat in hand.table.awaited else ()

    def buttons(keys: Sequence[Key], style: Style = Style.BLUE) -> list[Json]:
        return [_move_button(hand, key, style if key.move in legal else None) for key in keys]

    match ask:
        case OneOf():
            groups = [[*buttons(ask.keys), *_early_buttons(hand, ask.early)], buttons(ask.apart, Style.RED)]
        case SomeCards():
            groups = [[pick_button(hand, ask, key) for key in ask.among], [confirm_button(hand, ask)]]
        case Amount():
            groups = [buttons(ask.others), [*buttons(ask.presets), *_typing_button(hand, ask, legal)]]
    return _rows(hand.table.id, groups, controls)


def even_rows(buttons: Sequence[Json], width: int) -> list[Sequence[Json]]:
    """As few rows as will hold them, which differ in length by one at most."""
    count = math.ceil(len(buttons) / width)
    starts = [row * len(buttons) // count for row in range(count)]
    return [buttons[start:end] for start, end in pairwise([*starts, len(buttons)])]


def amount_form(table_id: int, number: int, ask: Amount) -> Form:
    return Form(action_id("typed", table_id, number), ask.label, allowed_amounts(ask))


def allowed_amounts(ask: Amount) -> str:
    span = {"least": ask.least, "most": ask.amounts[-1]}
    if ask.step == 1:
        return tr("Type a number from {least} to {most}.", **span)
    return tr("Type a number from {least} to {most}, in steps of {step}.", **span, step=ask.step)


def _move_button(hand: HandView, key: Key, style: Style | None) -> Json:
    """Dead if it has no style. It then carries no number, since it belongs to no decision."""
    number = hand.decision if style else -1
    return button(key.label, "move", hand.table.id, number, key.move, style=style or Style.GREY, enabled=bool(style))


def _early_buttons(hand: HandView, early: Sequence[Key]) -> list[Json]:
    table_id = hand.table.id
    if hand.seat in hand.table.awaited:
        return []
    if hand.preset:
        # Translators: cancels a move that was chosen in advance.
        return [button(tr("Take it back"), "unearly", table_id)]
    return [button(key.label, "early", table_id, hand.early_stamp, key.move) for key in early]


def _typing_button(hand: HandView, ask: Amount, legal: Collection[str]) -> list[Json]:
    if len(ask.amounts) <= len(ask.presets):
        return []
    is_live = ask.move(ask.least) in legal
    return [button(tr("Another amount…"), "amount", hand.table.id, hand.decision if is_live else -1, enabled=is_live)]


def _rows(table_id: int, groups: Sequence[Sequence[Json]], controls: Sequence[Json]) -> list[Sequence[Json]]:
    live = [[each for each in group if not each.get("disabled")] for group in groups]
    return _as_buttons(groups, controls) or _as_buttons(live, controls) or [*_as_menus(table_id, live), controls]


def _as_buttons(groups: Sequence[Sequence[Json]], controls: Sequence[Json]) -> list[Sequence[Json]] | None:
    """As near as Discord's five rows allow to what a phone shows without wrapping: five bare cards, or else three."""
    for least in range(PHONE_WIDTH, ROW_WIDTH + 1):
        rows = [row for group in groups for row in even_rows(group, ROW_WIDTH if _are_bare(group) else least)]
        if len(rows) < MOST_ROWS:
            return [*rows, controls]
    return None


def _are_bare(group: Sequence[Json]) -> bool:
    """But for the last, which may be Draw or Pass."""
    return all(len(each["label"]) <= BARE_LABEL for each in group[:-1])


def _as_menus(table_id: int, groups: Sequence[Sequence[Json]]) -> list[Sequence[Json]]:
    """Choosing from one presses the button that it stands for."""
    rows: list[Sequence[Json]] = []
    for index, listed in enumerate(in_rows([each for group in groups for each in group], MENU_LENGTH)):
        span = layout("{} … {}", listed[0]["label"], listed[-1]["label"])
        choices = {each["custom_id"]: each["label"] for each in listed}
        rows.append([menu(span, action_id("choose", table_id, index), choices)])
    return rows
