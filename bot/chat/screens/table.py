"""The public table: the last showdown above, and the deal in progress below, next to its buttons."""

from bot.art.subjects import OpenHand, Showdown
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.lobby import commitment_footer, lobby_screen, stop_line
from bot.chat.screens.parts import Json, Style, button, countdown, link, mention
from bot.chat.screens.voice import ChatVoice, EmojiIds, picture_names
from bot.tables import turns
from bot.tables.model import Seat, Table
from rules.cards import name
from rules.wording import Recap

ENDINGS = {
    "finished": "The game is over.",
    "stopped": "The game was stopped, and is unscored.",
    "deserted": "Everyone left or was away, so the game is closed unscored.",
    "expired": "Nobody moved for a long time, so the game is closed unscored.",
    "gone": "Parlour can no longer reach the channel, so the game is closed unscored.",
}


def table_screen(table: Table, emoji: EmojiIds, notice: str = "") -> Screen:
    if table.state is None:
        return lobby_screen(table)
    wording, view, voice = table.game.wording, table.game.view(table.state), ChatVoice.of(table, emoji)
    text, heading = wording.table(view, voice), f"{table.game.title} · {wording.heading(view)}"
    seats = [_seat_line(table, index, voice, standing) for index, standing in enumerate(text.standing)]
    # The picture shows the faces, so the recap's text does without.
    recap = wording.recap(view, ChatVoice.of(table))
    panels = [_recap_panel(table, recap)] if recap else []
    if table.ending:
        panels.append(Panel(heading, [ENDINGS[table.ending], "", *seats], Colour.QUIET, commitment_footer(table)))
        return Screen(panels=panels)
    lines = [
        f"-# {heading}",
        *_whose_turn(table, voice),
        *text.news,
        "",
        *text.centre,
        "",
        *seats,
        *_asides(table, notice),
    ]
    return Screen(panels=[*panels, Panel("", lines, Colour.FELT, commitment_footer(table))], rows=[_controls(table)])


def nudge_screen(table: Table, user_id: int) -> Screen:
    """Plain content, since nothing else notifies anyone."""
    deadline = turns.deadline(table)
    hurry = f" Time is up {countdown(deadline)}." if deadline else ""
    return Screen(
        f"{mention(user_id)}, it's your turn in {table.game.title}.{hurry} `/hand` shows your cards.", ping=user_id
    )


def closed_dms_screen(table: Table, user_id: int, is_private: bool) -> Screen:
    advice = f"Parlour can't send you DMs. Press **My hand** on [the table](<{link(table.place)}>) to play from here."
    return Screen(advice) if is_private else Screen(f"{mention(user_id)} {advice}", ping=user_id)


def _whose_turn(table: Table, voice: ChatVoice) -> list[str]:
    who = voice.seat(table.state.turn)
    if turns.awaited_seat(table) is None:
        if not table.seats[table.state.turn].person:
            return [f"### {who} is playing…"]
        return [f"### Last card for {who}…" if turns.automatic_move(table) else f"### A computer plays for {who}…"]
    deadline = turns.deadline(table)
    return [f"### {who} to play", *([f"⏱️ Time is up {countdown(deadline)}."] if deadline else [])]


def _seat_line(table: Table, index: int, voice: ChatVoice, standing: str) -> str:
    game, is_live = table.game, not table.ending
    notes = [
        f"side {game.side_of(index) + 1}" if game.sides else "",
        game.wording.dealer_word if is_live and index == table.state.dealer else "",
        _absence(table.seats[index]),
    ]
    marker = "▶️" if is_live and index == table.state.turn else "▫️"
    return " · ".join(
        filter(None, (f"{marker} {voice.seat(index)}", standing, *(f"*{note}*" for note in notes if note)))
    )


def _absence(seat: Seat) -> str:
    return seat.presence if seat.presence != "here" else "missed a turn" if seat.timeouts else ""


def _asides(table: Table, notice: str) -> list[str]:
    queue = [f"-# Playing next: {' '.join(mention(person.id) for person in table.queue)}"] if table.queue else []
    return [*stop_line(table), *queue, *([f"⚠️ {notice}"] if notice else [])]


def _controls(table: Table) -> list[Json]:
    controls = [
        button("My hand", "hand", table.id, style=Style.BLUE),
        button("Rules", "rules", table.id, table.game_key),
        button("Leave", "leave", table.id),
        button("Play next", "queue", table.id),
    ]
    if len(table.attending) < len(table.people):
        controls.append(button("Come back", "return", table.id, style=Style.GREEN))
    return controls


def _recap_panel(table: Table, recap: Recap) -> Panel:
    lines = [f"-# **{recap.title}**", *recap.lines]
    if not recap.shown:
        return Panel("", lines, Colour.QUIET)
    names = picture_names(table)
    hands = tuple(OpenHand(names[shown.seat], shown.cards, shown.caption, shown.mark) for shown in recap.shown)
    said = (" ".join((f"Seat {shown.seat + 1}:", *map(name, shown.cards), shown.caption)) for shown in recap.shown)
    picture = Picture(Showdown(recap.title, hands), f"{recap.title}. {'; '.join(map(str.strip, said))}.")
    return Panel("", lines, Colour.QUIET, picture=picture)
