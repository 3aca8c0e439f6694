"""A player's hand, by DM or as an ephemeral message. It tells the whole game to someone who sees nothing else."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.lobby import fairness_button, rules_button
from bot.chat.screens.outcome import ENDINGS, closing_buttons, reasons, standings, trophy_line
from bot.chat.screens.parts import ROW_WIDTH, Json, Style, button, duration, escaped, in_rows, link, place_name
from bot.chat.screens.table import race_picture, recap_panel, seat_lines, turn_ends, whose_turn
from bot.chat.screens.voice import ChatVoice, EmojiIds, emoji_name
from bot.tables.model import Outcome
from bot.tables.views import HandView
from rules.options import Value
from rules.phrases import small
from rules.text import joined, layout, tr
from rules.wording import HandText, Wording

COACHED_DEALS = 2
PHONE_WIDTH, MOST_ROWS = 3, 5
BARE_LABEL = len("10♦")
_ABSENT = {
    "away": tr("You were away, so a computer has your seat. If it takes most of your turns, you lose."),
    "left": tr("You left, so a computer has your seat. If you stay away to the end, it counts as last place."),
    "removed": tr("You were removed from this game, so a computer has your seat."),
}


class Asides(NamedTuple):
    hint: str = ""
    obstacle: str = ""  # what has stopped the clock
    is_dm_blocked: bool = False
    ending: Sequence[str] = ()  # from the table's event


def hand_screen(hand: HandView, emoji: EmojiIds, asides: Asides, *, is_dm: bool) -> Screen:
    table, presence = hand.table, hand.table.seats[hand.seat].presence
    voice, where = ChatVoice.of(table.seats, emoji), _where(hand, is_dm)
    above: list[Panel] = []
    keys: list[Json] = []
    controls = [] if is_dm else [button(tr("Refresh"), "refresh", table.id)]
    if table.outcome:
        panels, controls = [_ending(hand, table.outcome, voice, [*asides.ending, where])], closing_buttons(table)
    elif presence != "here":
        panels = [Panel("", [where, _ABSENT[presence]], Colour.QUIET)]
        keys = [] if presence == "removed" else [button(tr("Come back"), "back", table.id, style=Style.GREEN)]
    else:
        text = table.game.wording.hand(hand.cards, voice)
        above, panels = (
            [_table_panel(hand, voice)] if table.is_private else [],
            [_hand_panel(hand, text, asides, where)],
        )
        if hand.is_in:
            keys = [*_move_buttons(hand, text, emoji), *_early_buttons(hand, text)]
            controls = [*_aids(hand), *controls, *_table_buttons(hand)][:ROW_WIDTH]
    is_plain = is_dm and not table.is_private
    return Screen(
        panels=[*above, *_recaps(hand, voice.plain()), *panels], rows=_rows(keys, controls), is_plain=is_plain
    )


def _recaps(hand: HandView, voice: ChatVoice) -> list[Panel]:
    """A deal's end stays until the player has acted on the next, so that no computer's move can hurry it away."""
    table, wording = hand.table, hand.table.game.wording
    is_finished = table.ending == "finished"
    own = wording.recap(hand.cards, voice) if is_finished or not hand.has_moved or not hand.is_in else None
    last = wording.recap(table.cards, voice) if is_finished and not hand.is_in else None
    return [recap_panel(recap) for recap in (own, last if last and own and last.title != own.title else None) if recap]


def _where(hand: HandView, is_dm: bool) -> str:
    table = hand.table
    if table.is_private:
        return ""
    heading = table.game.wording.heading(hand.cards) if hand.is_in and not table.ending else ""
    back = layout("[{}](<{}>)", tr("Back to the table"), link(table.place)) if is_dm else ""
    return small(joined(" · ", (table.game.title, heading, escaped(place_name(table.place)), back)))


def _hand_panel(hand: HandView, text: HandText, asides: Asides, where: str) -> Panel:
    """The game's own lines come last, directly above the buttons."""
    is_awaited = hand.seat in hand.table.awaited
    lines = [*filter(None, [where]), *_notes(hand, asides, is_awaited), *text.lines]
    lines += [layout("💡 {}", asides.hint)] if asides.hint else []
    lines += [tr("✅ Chosen: {move}", move=key.label) for key in text.early if key.move == hand.preset]
    if is_awaited:
        return Panel(tr("▶️ Your turn"), lines, Colour.GOLD)
    return Panel(tr("Your hand") if hand.is_in else "", lines, Colour.QUIET)


def _table_panel(hand: HandView, voice: ChatVoice) -> Panel:
    """For a table that has no message but this one. On turn, the hand itself tells what has happened."""
    table, wording = hand.table, hand.table.game.wording
    text, heading = wording.table(table.cards, voice), layout("{} · {}", table.game.title, wording.heading(table.cards))
    heading = joined(" · ", (tr("Daily deal") if table.event else "", heading))
    lines = [small(heading), *seat_lines(table, voice, text.standing)]
    if not table.awaited:
        lines += [*text.centre, *text.news, *whose_turn(table, voice)]
    return Panel("", lines, Colour.FELT, picture=race_picture(table, text.race) if text.race else None)


def _ending(hand: HandView, outcome: Outcome, voice: ChatVoice, more: Sequence[str]) -> Panel:
    table, place = hand.table, outcome.places[hand.seat]
    if table.ending != "finished":
        return Panel("", [ENDINGS[table.ending or "stopped"], *reasons(table, outcome, voice), *more], Colour.QUIET)
    if hand.seat in outcome.winners:
        own = tr("**You won!**")
    elif place is None:
        own = tr("You never took up your seat, so this game does not count for you.")
    elif hand.seat in dict(outcome.forfeits):
        own = tr("A computer played your cards, so this counts as a loss.")
    else:
        own = tr(
            "**Your place: {place} of {size}.**",
            place=place,
            size=table.game.sides_at(len(table.seats)) or len(table.seats),
        )
    lines = [own, *reasons(table, outcome, voice), *standings(table, outcome, voice, {}), *more]
    return Panel(trophy_line(table, outcome, voice.seats), lines, Colour.GOLD)


def _notes(hand: HandView, asides: Asides, is_awaited: bool) -> list[str]:
    table, seat, notes = hand.table, hand.table.seats[hand.seat], []
    if asides.is_dm_blocked:
        notes.append(small(tr("Parlour can't send you DMs, so your hand is here.")))
    if seat.is_new and hand.is_in and hand.cards.number <= COACHED_DEALS:
        notes.append(_tip(table.game.wording, tuple(hand.cards.options.items())))
    if asides.obstacle:
        notes.append(layout("⏸️ {} {}", tr("The clock is stopped."), asides.obstacle))
    elif is_awaited:
        notes.append(turn_ends(table.awaited[hand.seat]))
    if is_awaited and hand.shortened_to:
        time = duration(hand.shortened_to)
        notes.append(
            tr("You keep running the clock down, so you have {time}. More of it will cost the seat.", time=time)
        )
    if seat.timeouts and not is_awaited:
        notes.append(tr("Your time ran out, so a computer moved for you."))
    return list(filter(None, notes))


@lru_cache(maxsize=64)
def _tip(wording: Wording[Any], options: tuple[tuple[str, Value], ...]) -> str:
    return small(layout("**{}** {}", tr("New to this?"), wording.lesson_for(dict(options)).first_time))


def _move_buttons(hand: HandView, text: HandText, emoji: EmojiIds) -> list[Json]:
    table = hand.table
    legal = table.game.moves(hand.cards) if hand.seat in table.awaited else ()
    # A face is not shown twice, nor where it would make the buttons too wide for three to a row.
    is_crowded = any(key.card and len(key.label) > BARE_LABEL for key in text.keys)
    shown = "".join(line for line in text.lines if line.startswith("#"))
    buttons = []
    for key in text.keys:
        # A dead button carries no number, so that a waiting hand is the same from move to move.
        number, style = (hand.decision, Style.BLUE) if key.move in legal else (-1, Style.GREY)
        buttons.append(button(key.label, "move", table.id, number, key.move, style=style, enabled=key.move in legal))
        if key.card and key.card in emoji and not is_crowded and f":{emoji_name(key.card)}:" not in shown:
            buttons[-1]["emoji"] = {"id": str(emoji[key.card]), "name": emoji_name(key.card)}
    return buttons


def _early_buttons(hand: HandView, text: HandText) -> list[Json]:
    table_id = hand.table.id
    if hand.seat in hand.table.awaited:
        return []
    if hand.preset:
        return [button(tr("Take it back"), "unearly", table_id)]
    return [button(key.label, "early", table_id, hand.early_stamp, key.move) for key in text.early]


def _aids(hand: HandView) -> list[Json]:
    if not hand.is_casual:
        return []
    table_id = hand.table.id
    speed = button(tr("Slower"), "speed", table_id, 0) if hand.is_quick else button(tr("Faster"), "speed", table_id, 1)
    return [button(tr("Hint"), "hint", table_id, hand.decision), speed] if hand.seat in hand.table.awaited else [speed]


def _table_buttons(hand: HandView) -> list[Json]:
    """For a table that has no message but this one."""
    table = hand.table
    leaving = [] if table.event else [button(tr("Leave"), "leave", table.id)]
    return [rules_button(table.id, table.game.key), *leaving, fairness_button(table.id)] if table.is_private else []


def _rows(keys: Sequence[Json], controls: Sequence[Json]) -> list[Sequence[Json]]:
    """As near as Discord's five rows allow to three buttons a row, which is what a phone shows without wrapping."""
    for width in range(PHONE_WIDTH, ROW_WIDTH + 1):
        *full, last = in_rows(keys, width) or [[]]
        if len(full) + 2 <= MOST_ROWS:
            return [*full, last, controls]
        if len(full) + 1 == MOST_ROWS and len(last) + len(controls) <= ROW_WIDTH:
            return [*full, [*last, *controls]]
    return in_rows([*keys, *controls])[:MOST_ROWS]
