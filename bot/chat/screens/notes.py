"""Short messages that call someone to their hand. They are plain content, since nothing else notifies anyone."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json, Style, button, countdown, mention
from bot.chat.screens.table import clock_line
from bot.chat.screens.voice import ChatVoice
from bot.tables import deadlines
from bot.tables.views import TableView
from rules.text import joined, layout, listed, tr
from rules.voice import voiced

MOST_NEWS = 6


def hand_button(table_id: int) -> Json:
    return button(tr("Open my hand"), "hand", table_id, style=Style.BLUE)


def nudge_screen(table: TableView, seats: Sequence[int]) -> Screen:
    users = [person.id for index in seats if (person := table.seats[index].person)]
    index = min(seats, key=lambda index: table.awaited[index] or 0)
    if users[1:]:
        call = layout("{} · {}.", table.game.title, tr("To play: {names}", names=listed([*map(mention, users)])))
    else:
        call = tr("{name}, it's your turn in {game}.", name=mention(users[0]), game=table.game.title)
    if table.alarms >= deadlines.WARNED:
        urgency = tr("Without a move, the game closes {when}, as a loss for you.", when=countdown(table.closes))
    elif table.can_be_covered:
        urgency = tr("The others can now let a computer take over for you.")
    else:
        urgency = clock_line(table, index)
    text = joined("\n", (joined(" ", (call, urgency)), _since_turn(table, index) if table.tells_turns else ""))
    return Screen(text, rows=[[hand_button(table.id)]], pings=users, is_plain=True)


def _since_turn(table: TableView, index: int) -> str:
    """From the public scene, since the whole channel reads it."""
    news, voice = replace(table.game.scene(table.cards), reader=index).news_since_turn(), ChatVoice.of(table.seats)
    return layout("> {}", joined(" ", (voiced(item.text, voice) for item in news[-MOST_NEWS:]))) if news else ""


def advice_screen(table_id: int, user_id: int, is_dm_blocked: bool) -> Screen:
    name = mention(user_id)
    text = (
        tr("{name}, Parlour can't send you DMs, so play from here.", name=name)
        if is_dm_blocked
        else tr("{name}, your cards are dealt.", name=name)
    )
    return Screen(text, rows=[[hand_button(table_id)]], pings=[user_id], is_plain=True)
