"""The public table: the last showdown above, and the deal in progress below, next to its buttons."""

from bot.art.subjects import OpenHand, Showdown
from bot.chat.screens.lobby import commitment_footer, lobby_screen, stop_line
from bot.chat.screens.parts import Colour, Json, Picture, Screen, Style, button, countdown, embed, link, mention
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
    text, recap = wording.table(view, voice), wording.recap(view, voice)
    seats = [_seat_line(table, index, voice, standing) for index, standing in enumerate(text.standing)]
    if table.ending:
        lines = [f"**{ENDINGS[table.ending]}**", "", *seats]
    else:
        blocks = ([_whose_turn(table, voice)], text.centre, seats, text.news, _asides(table, notice))
        lines = ["\n".join(block) + "\n" for block in blocks if block]
    title = f"{table.game.title} · {wording.heading(view)}"
    embeds = [embed(recap.title, recap.lines, Colour.QUIET)] if recap else []
    embeds.append(embed(title, lines, Colour.QUIET if table.ending else Colour.FELT, commitment_footer(table)))
    picture = _picture(table, recap) if recap and recap.shown else None
    return Screen(embeds=embeds, rows=[] if table.ending else [_controls(table)], picture=picture)


def nudge_screen(table: Table, user_id: int) -> Screen:
    """Plain content, since neither edits nor embeds notify anyone."""
    deadline = turns.deadline(table)
    hurry = f" Time is up {countdown(deadline)}." if deadline else ""
    return Screen(
        f"{mention(user_id)}, it's your turn in {table.game.title}.{hurry} `/hand` shows your cards.", ping=user_id
    )


def closed_dms_screen(table: Table, user_id: int, is_private: bool) -> Screen:
    advice = f"Parlour can't send you DMs. Press **My hand** on [the table](<{link(table.place)}>) to play from here."
    return Screen(advice) if is_private else Screen(f"{mention(user_id)} {advice}", ping=user_id)


def _whose_turn(table: Table, voice: ChatVoice) -> str:
    who = voice.seat(table.state.turn)
    if turns.awaited_seat(table) is None:
        if not table.seats[table.state.turn].person:
            return f"### {who} is playing…"
        return f"### {who}'s last card…" if turns.automatic_move(table) else f"### A computer plays for {who}…"
    deadline = turns.deadline(table)
    return f"### {who} to play" + (f"\nTime is up {countdown(deadline)}." if deadline else "")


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


def _picture(table: Table, recap: Recap) -> Picture:
    names = picture_names(table)
    hands = tuple(OpenHand(names[shown.seat], shown.cards, shown.caption, shown.mark) for shown in recap.shown)
    said = (" ".join((f"Seat {shown.seat + 1}:", *map(name, shown.cards), shown.caption)) for shown in recap.shown)
    return Picture(Showdown(recap.title, hands), f"{recap.title}. {'; '.join(map(str.strip, said))}.")
