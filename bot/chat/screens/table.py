"""The public table: the last showdown above, and the deal in progress below, next to its buttons."""

from bot.art.subjects import Lane, OpenHand, PeggingBoard, Showdown
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.lobby import fairness_button, names_of, rules_button, stop_line
from bot.chat.screens.outcome import ENDINGS, absence
from bot.chat.screens.parts import Json, Style, button, countdown, in_rows
from bot.chat.screens.voice import ChatVoice, EmojiIds, picture_names, seat_label, side_label
from bot.tables import stalling
from bot.tables.views import TableView
from rules.cards import name
from rules.phrases import small
from rules.text import joined, labelled, layout, listed, tr
from rules.wording import Race, Recap


def table_screen(table: TableView, emoji: EmojiIds, past_obstacle: str = "") -> Screen:
    wording, voice = table.game.wording, ChatVoice.of(table.seats, emoji)
    text, heading = wording.table(table.cards, voice), layout("{} · {}", table.game.title, wording.heading(table.cards))
    seats, race = seat_lines(table, voice, text.standing), race_picture(table, text.race) if text.race else None
    # The picture shows the faces, so the recap's text does without. A message has one picture.
    recap = wording.recap(table.cards, voice.plain())
    panels = [recap_panel(recap, None if race else _showdown_picture(table, recap))] if recap else []
    if table.ending:
        return Screen(panels=[*panels, Panel(heading, [ENDINGS[table.ending], "", *seats], Colour.QUIET, picture=race)])
    lines = [
        small(heading),
        *whose_turn(table, voice),
        *text.news,
        "",
        *text.centre,
        "",
        *seats,
        *stop_line(table.votes),
    ]
    if table.queue:
        lines.append(small(tr("Queued for the next game: {names}", names=names_of(table.queue))))
    if past_obstacle:
        lines.append(layout("⚠️ {} {}", tr("The clock was stopped for a while."), past_obstacle))
    return Screen(panels=[*panels, Panel("", lines, Colour.FELT, picture=race)], rows=in_rows(_controls(table)))


def turn_ends(deadline: float | None) -> str:
    return tr("⏱️ The turn ends {when}.", when=countdown(deadline)) if deadline else ""


def whose_turn(table: TableView, voice: ChatVoice) -> list[str]:
    if table.awaited:
        who = listed([voice.seat(index) for index in table.awaited])
        ends = turn_ends(min(deadline or 0 for deadline in table.awaited.values()))
        return [layout("### {}", tr("To play: {names}", names=who)), *filter(None, [ends])]
    index = table.cards.acting[0]
    seat, who = table.seats[index], voice.seat(index)
    is_covered = seat.is_human and (not seat.is_attended or seat.timeouts)
    doing = tr("A computer plays for {name}…", name=who) if is_covered else tr("{name} is playing…", name=who)
    return [layout("### {}", doing)]


def seat_lines(table: TableView, voice: ChatVoice, standing: tuple[str, ...]) -> list[str]:
    """Partners stand together, under their side's score."""
    size = len(table.seats)
    if not (sides := table.game.sides_at(size)):
        return [_seat_line(table, index, voice, standing[index]) for index in range(size)]
    lines = []
    for side in range(sides):
        lines.append(layout("**{}** · {}", side_label(side), standing[side]))
        lines += [_seat_line(table, index, voice, "") for index in range(side, size, sides)]
    return lines


def _seat_line(table: TableView, index: int, voice: ChatVoice, standing: str) -> str:
    is_live, seat = not table.ending, table.seats[index]
    notes = (
        table.game.wording.dealer_word if is_live and index == table.cards.dealer else "",
        absence(table, index) or (tr("missed a turn") if is_live and seat.timeouts else ""),
        tr("on a shorter clock") if is_live and seat.is_attended and seat.stalls >= stalling.HALVED_AT else "",
    )
    marker = "▶️" if is_live and index in table.cards.acting else "▫️"
    return joined(
        " · ", (layout("{} {}", marker, voice.seat(index)), standing, *(layout("*{}*", n) for n in notes if n))
    )


def _controls(table: TableView) -> list[Json]:
    controls = [
        button(tr("My hand"), "hand", table.id, style=Style.BLUE),
        rules_button(table.id, table.game.key),
        button(tr("Leave"), "leave", table.id),
        *([] if table.event else [button(tr("Join next game"), "queue", table.id)]),
        fairness_button(table.id),
    ]
    if any(seat.person and seat.presence in ("away", "left") for seat in table.seats):
        controls.append(button(tr("Come back"), "return", table.id, style=Style.GREEN))
    if table.can_be_covered:
        controls.append(button(tr("Let a computer take over"), "cover", table.id))
    if table.is_slow and not table.event and not table.place.parent_id:
        controls.append(button(tr("New table"), "new", table.game.key, "-"))
    return controls


def recap_panel(recap: Recap, picture: Picture | None = None) -> Panel:
    return Panel("", [layout("-# **{}**", recap.title), *recap.lines, *recap.own], Colour.QUIET, picture=picture)


def _showdown_picture(table: TableView, recap: Recap) -> Picture | None:
    if not recap.shown:
        return None
    names = picture_names(table.seats)
    hands = tuple(OpenHand(names[shown.seat], shown.cards, shown.caption, shown.mark) for shown in recap.shown)
    said = (joined(" ", (layout("{}:", seat_label(s.seat)), *map(name, s.cards), s.caption)) for s in recap.shown)
    return Picture(Showdown(recap.title, hands), layout("{}. {}.", recap.title, joined("; ", said)))


def race_picture(table: TableView, race: Race) -> Picture:
    title, names = tr("First to {target}", target=race.target), picture_names(table.seats)
    label = side_label if table.game.sides_at(len(table.seats)) else seat_label
    lanes = tuple(
        Lane((label(lane), str(lane + 1)) if label is side_label else names[lane], peg, back_peg)
        for lane, (peg, back_peg) in enumerate(zip(race.pegs, race.back_pegs, strict=True))
    )
    said = joined("; ", (labelled(label(lane), peg) for lane, peg in enumerate(race.pegs)))
    return Picture(PeggingBoard(title, race.target, lanes), layout("{}. {}.", title, said))
