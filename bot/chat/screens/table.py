"""The public table: its picture, the latest news, and whose turn it is."""

from dataclasses import replace
from functools import partial

from bot import locales
from bot.chat.screens.controls import PHONE_WIDTH, even_rows
from bot.chat.screens.grid import grid_lines
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.lobby import fairness_button, names_of, rules_button, stop_line
from bot.chat.screens.outcome import absence, ending_line
from bot.chat.screens.parts import Json, Style, button, countdown
from bot.chat.screens.pictures import table_picture
from bot.chat.screens.sheet import sheet_button
from bot.chat.screens.telling import Need, Passage, fitted, in_full, news_passages, showdown_passages
from bot.chat.screens.voice import ChatVoice, EmojiIds, side_label
from bot.tables import stalling
from bot.tables.views import TableView
from rules.phrases import small
from rules.scene import Scene
from rules.text import joined, labelled, layout, listed, noted, series, tr
from rules.voice import voiced

LONGEST_NAME = 20  # in running text


def table_screen(table: TableView, emoji: EmojiIds, past_obstacle: str = "", *, has_picture: bool = True) -> Screen:
    scene, voice = table.game.scene(table.cards), brief_voice(table)
    # The last deal's end stays for one round of the next.
    moves = sum(item.deal == scene.deal and item.by is not None for item in scene.news_after(0))
    has_showdown = scene.showdown is not None and (moves < len(scene.seats) or table.ending == "finished")
    showdown = showdown_passages(scene, voice) if has_showdown else []
    picture = table_picture(table, scene, with_showdown=has_showdown) if has_picture else None
    grid, roster = partial(grid_lines, scene, ChatVoice(voice.seats, emoji)), _roster(table)
    heading = small(layout("**{}** · {}", table.game.title, scene.heading))
    if table.ending:
        lines = [heading, roster, *in_full(showdown), ending_line(table)]
        return Screen(panels=[Panel("", lines, Colour.QUIET, picture=picture, is_picture_beneath=True, grid=grid)])
    notes = Passage(voiced(small(*scene.notes), voice), Need.SPARE)
    lines = [
        heading,
        roster,
        *fitted([notes, *showdown, *news_passages(scene, voice)], [], locales.ENGLISH),
        layout("**{}**", whose_turn(table, voice)),
        *filter(None, [_first_clock(table)]),
        *stop_line(table.votes),
    ]
    if table.queue:
        lines.append(small(tr("Queued for the next game: {names}", names=names_of(table.queue))))
    if past_obstacle:
        lines.append(layout("⚠️ {} {}", tr("The clock was stopped for a while."), past_obstacle))
    panel = Panel("", lines, Colour.FELT, picture=picture, is_picture_beneath=True, grid=grid)
    return Screen(panels=[panel], rows=even_rows(_controls(table), PHONE_WIDTH))


def brief_voice(table: TableView) -> ChatVoice:
    """With long names cut short, so that they leave room for what happened."""
    return ChatVoice.of(
        [
            replace(seat, person=replace(seat.person, names=tuple(map(clipped, seat.person.names))))
            if seat.person and any(len(name) > LONGEST_NAME for name in seat.person.names)
            else seat
            for seat in table.seats
        ]
    )


def clipped(name: str, longest: int = LONGEST_NAME) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def turn_ends(deadline: float | None) -> str:
    return tr("⏱️ The turn ends {when}.", when=countdown(deadline)) if deadline else ""


def clock_line(table: TableView, index: int) -> str:
    """For a seat that is awaited."""
    if not table.is_paused:
        return turn_ends(table.awaited[index])
    return tr(
        "⏸️ Parlour was away, so the clock is off until everyone is playing again. "
        "Without a move, the game closes {when}, and nobody loses by that.",
        when=countdown(table.closes),
    )


def whose_turn(table: TableView, voice: ChatVoice) -> str:
    if table.awaited:
        return tr("To play: {names}", names=listed([voice.seat(index) for index in table.awaited]))
    index = table.cards.acting[0]
    seat, who = table.seats[index], voice.seat(index)
    is_covered = seat.is_human and (not seat.is_attended or seat.timeouts)
    return tr("A computer plays for {name}…", name=who) if is_covered else tr("{name} is playing…", name=who)


def showdown_panel(scene: Scene, voice: ChatVoice) -> Panel:
    return Panel("", in_full(showdown_passages(scene, voice)), Colour.QUIET)


def _first_clock(table: TableView) -> str:
    return clock_line(table, min(table.awaited, key=lambda index: table.awaited[index] or 0)) if table.awaited else ""


def _roster(table: TableView) -> str:
    """Everyone by their whole name, which the picture may have no room or letters for."""
    size, names = len(table.seats), ChatVoice.of(table.seats).seats
    notes = (_attendance(table, index) for index in range(size))
    people = [noted(name, note) if note else name for name, note in zip(names, notes, strict=True)]
    if sides := table.game.sides_at(size):
        people = [labelled(side_label(side), listed(people[side::sides])) for side in range(sides)]
    return small(joined(" · ", people))


def _attendance(table: TableView, index: int) -> str:
    is_live, seat = not table.ending, table.seats[index]
    missed = tr("missed a turn") if is_live and seat.timeouts else ""
    is_hurried = is_live and seat.is_attended and seat.stalls >= stalling.HALVED_AT
    return series((absence(table, index) or missed, tr("on a shorter clock") if is_hurried else ""))


def _controls(table: TableView) -> list[Json]:
    controls = [
        button(tr("My hand"), "hand", table.id, style=Style.BLUE),
        sheet_button(table.id),
        rules_button(table.id, table.game.key),
        button(tr("Leave"), "leave", table.id),
        *([button(tr("Join next game"), "queue", table.id)] if table.terms.has_next_game else []),
        fairness_button(table.id),
    ]
    if any(seat.person and seat.presence in ("away", "left") for seat in table.seats):
        controls.append(button(tr("Come back"), "return", table.id, style=Style.GREEN))
    if table.can_be_covered:
        controls.append(button(tr("Let a computer take over"), "cover", table.id))
    if table.is_slow and table.terms.has_next_game and table.venue.kind == "channel":
        controls.append(button(tr("New table"), "new", table.game.key, "-"))
    return controls
