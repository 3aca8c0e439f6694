"""The tables that one person sits at, for them to say which they mean."""

import math
from collections.abc import Sequence

from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.lobby import names_of
from bot.chat.screens.parts import Style, button, countdown, escaped, in_rows, place_name
from bot.tables.views import SeatView
from rules.phrases import small
from rules.text import joined, layout, tr, trn

MOST_LISTED = 15
MOST_NAMED = 3


def seats_screen(seats: Sequence[SeatView], question: str, action: str) -> Screen:
    """Those that wait for the reader come first, by deadline. Each has a button for `action`."""
    ordered = sorted(seats, key=lambda seat: (not seat.is_awaited, seat.deadline or math.inf))
    lines, buttons = [], []
    for number, seat in enumerate(ordered[:MOST_LISTED], 1):
        label = layout("{} · {}", number, seat.title)
        state = tr("▶️ Your turn") if seat.is_awaited else ""
        clock = layout("⏱️ {}", countdown(seat.deadline)) if seat.deadline else ""
        where = escaped(place_name(seat.venue.place)) if seat.venue.is_public else ""
        lines.append(joined(" · ", (layout("**{}**", label), state, clock)))
        lines.append(small(joined(" · ", (names_of(seat.others[:MOST_NAMED]) if seat.others else "", where))))
        buttons.append(button(label, action, seat.table_id, style=Style.BLUE if seat.is_awaited else Style.GREY))
    if hidden := len(ordered) - len(buttons):
        lines.append(small(trn("And {count} more table", "And {count} more tables", hidden)))
    return Screen(panels=[Panel("", [question, "", *filter(None, lines)])], rows=in_rows(buttons, 3))
