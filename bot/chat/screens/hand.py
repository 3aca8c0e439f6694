"""A player's private hand, by DM or as an ephemeral message."""

from collections.abc import Sequence

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Json, Style, button, countdown, escaped, in_rows, link, place_name, readable
from bot.chat.screens.table import ENDINGS
from bot.chat.screens.voice import ChatVoice, EmojiIds, emoji_name
from bot.tables import turns
from bot.tables.model import Table
from rules.state import leaders
from rules.wording import Key

COACHED_DEALS = 2
_ABSENT = {
    "away": "You missed two turns in a row, so a computer has your seat. Take it back whenever you like.",
    "left": "You left, so a computer has your seat. If you stay away to the end, it counts as last place.",
}


def hand_screen(table: Table, index: int, emoji: EmojiIds, *, is_dm: bool, hint: str = "") -> Screen:
    game, seat = table.game, table.seats[index]
    place = escaped(place_name(table.place)) + (f" · [Back to the table](<{link(table.place)}>)" if is_dm else "")
    refresh = [] if is_dm else [button("Refresh", "refresh", table.id)]

    def screen(
        title: str, lines: list[str], rows: list[Sequence[Json]], where: str = place, colour: Colour = Colour.QUIET
    ) -> Screen:
        main, small = ([line for line in lines if line.startswith("-#") == is_small] for is_small in (False, True))
        return Screen(panels=[Panel(title, [*main, "", *small, f"-# {where}"], colour)], rows=rows, is_plain=is_dm)

    if table.ending:
        has_won = table.ending == "finished" and index in leaders(table.state.scores) and not seat.forfeits
        return screen(game.title, [ENDINGS[table.ending] + (" **You won!**" if has_won else "")], [])
    if seat.presence != "here":
        come_back = button("Come back", "back", table.id, style=Style.GREEN)
        return screen(game.title, [_ABSENT[seat.presence]], [[come_back, *refresh]])

    view = game.view(table.state, index)
    text = game.wording.hand(view, ChatVoice.of(table, emoji))
    if not game.play.is_in(table.state, index):
        return screen(game.title, list(text.lines), [refresh])
    is_awaited = view.on_turn and turns.awaited_seat(table) == index
    legal = game.moves(view) if is_awaited else ()
    buttons = [_move_button(table, key, key.move in legal, emoji) for key in text.keys]
    buttons += [button("Hint", "hint", table.id, table.moves)] if is_awaited and table.is_solo else []
    lines, rows = [*text.lines, *_notes(table, index, is_awaited, hint)], in_rows([*buttons, *refresh])
    where = f"{game.title} · {game.wording.heading(view)} · {place}"
    if is_awaited:
        return screen("▶️ Your turn", lines, rows, where, Colour.GOLD)
    return screen("Your hand", lines, rows, where)


def _notes(table: Table, index: int, is_awaited: bool, hint: str) -> list[str]:
    seat, deadline = table.seats[index], turns.deadline(table)
    notes = [
        f"💡 {hint}" if hint and is_awaited else "",
        f"⏱️ Time is up {countdown(deadline)}." if deadline and is_awaited else "",
        f"⏸️ The clock is stopped by {table.paused}." if table.paused else "",
        "Your time ran out, so a computer moved for you." if seat.timeouts else "",
        f"-# **New to this?** {table.game.wording.lesson.first_time}"
        if seat.is_new and table.state.number <= COACHED_DEALS
        else "",
    ]
    return list(filter(None, notes))


def _move_button(table: Table, key: Key, is_live: bool, emoji: EmojiIds) -> Json:
    # A dead button carries no move number, so that a waiting hand is the same from move to move.
    number, style = (table.moves, Style.BLUE) if is_live else (-1, Style.GREY)
    built = button(readable(key.label), "move", table.id, number, key.move, style=style, enabled=is_live)
    if key.card and key.card in emoji:
        built["emoji"] = {"id": str(emoji[key.card]), "name": emoji_name(key.card)}
    return built
