"""The public table: the last showdown above, and the deal in progress below, next to its buttons."""

from bot.art.subjects import Lane, OpenHand, PeggingBoard, Showdown
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.lobby import fairness_button, names_of, rules_button, stop_line
from bot.chat.screens.outcome import absence, ending_line
from bot.chat.screens.parts import Json, Style, button, countdown, in_rows
from bot.chat.screens.telling import centre_lines, news_lines, note_lines, showdown_lines, side_standing, standing
from bot.chat.screens.voice import ChatVoice, EmojiIds, picture_names, seat_label, side_label
from bot.tables import stalling
from bot.tables.views import TableView
from rules.cards import name
from rules.phrases import small
from rules.scene import Race, Recap, Scene
from rules.text import joined, labelled, layout, listed, tr
from rules.voice import voiced


def table_screen(table: TableView, emoji: EmojiIds, past_obstacle: str = "") -> Screen:
    scene, voice = table.game.scene(table.cards), ChatVoice.of(table.seats, emoji)
    heading = layout("{} · {}", table.game.title, scene.heading)
    seats, race = seat_lines(table, scene, voice), race_picture(table, scene.track) if scene.track else None
    panels = []
    if scene.showdown:
        # The picture shows the faces, so the text does without. A message has one picture.
        picture = None if race else _showdown_picture(table, scene.showdown, voice.plain())
        panels.append(showdown_panel(scene, voice.plain(), picture))
    if table.ending:
        return Screen(panels=[*panels, Panel(heading, [ending_line(table), "", *seats], Colour.QUIET, picture=race)])
    lines = [
        small(heading),
        *whose_turn(table, voice),
        *news_lines(scene, voice),
        "",
        *centre_lines(scene, voice),
        *note_lines(scene, voice),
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


def clock_line(table: TableView, index: int) -> str:
    """For a seat that is awaited."""
    if not table.is_paused:
        return turn_ends(table.awaited[index])
    return tr(
        "⏸️ Parlour was away, so the clock is off until everyone is playing again. "
        "Without a move, the game closes {when}, and nobody loses by that.",
        when=countdown(table.closes),
    )


def whose_turn(table: TableView, voice: ChatVoice) -> list[str]:
    if table.awaited:
        who = listed([voice.seat(index) for index in table.awaited])
        ends = clock_line(table, min(table.awaited, key=lambda index: table.awaited[index] or 0))
        return [layout("### {}", tr("To play: {names}", names=who)), *filter(None, [ends])]
    index = table.cards.acting[0]
    seat, who = table.seats[index], voice.seat(index)
    is_covered = seat.is_human and (not seat.is_attended or seat.timeouts)
    doing = tr("A computer plays for {name}…", name=who) if is_covered else tr("{name} is playing…", name=who)
    return [layout("### {}", doing)]


def seat_lines(table: TableView, scene: Scene, voice: ChatVoice) -> list[str]:
    """Partners stand together, under their side's score."""
    lines = []
    for side in dict.fromkeys(seat.side for seat in scene.seats):
        together = [index for index, seat in enumerate(scene.seats) if seat.side == side]
        if side is not None:
            score = voiced(side_standing(scene.seats[together[0]]), voice.plain())
            lines.append(layout("**{}** · {}", side_label(side), score))
        lines += [_seat_line(table, scene, index, voice) for index in together]
    return lines


def _seat_line(table: TableView, scene: Scene, index: int, voice: ChatVoice) -> str:
    own = voiced(standing(scene.seats[index]), voice.plain())
    is_live, seat = not table.ending, table.seats[index]
    notes = (
        scene.dealer_word if is_live and index == scene.dealer else "",
        absence(table, index) or (tr("missed a turn") if is_live and seat.timeouts else ""),
        tr("on a shorter clock") if is_live and seat.is_attended and seat.stalls >= stalling.HALVED_AT else "",
    )
    marker = "▶️" if is_live and index in scene.acting else "▫️"
    return joined(" · ", (layout("{} {}", marker, voice.seat(index)), own, *(layout("*{}*", n) for n in notes if n)))


def _controls(table: TableView) -> list[Json]:
    controls = [
        button(tr("My hand"), "hand", table.id, style=Style.BLUE),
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


def showdown_panel(scene: Scene, voice: ChatVoice, picture: Picture | None = None) -> Panel:
    return Panel("", showdown_lines(scene, voice), Colour.QUIET, picture=picture)


def _showdown_picture(table: TableView, recap: Recap, voice: ChatVoice) -> Picture | None:
    if not recap.shown:
        return None
    names, title = picture_names(table.seats), voiced(recap.title, voice)
    captioned = [(shown, voiced(shown.caption, voice)) for shown in recap.shown]
    hands = tuple(OpenHand(names[shown.seat], shown.cards, caption, shown.mark) for shown, caption in captioned)
    said = (joined(" ", (layout("{}:", seat_label(s.seat)), *map(name, s.cards), caption)) for s, caption in captioned)
    return Picture(Showdown(title, hands), layout("{}. {}.", title, joined("; ", said)))


def race_picture(table: TableView, race: Race) -> Picture:
    title, names = tr("First to {target}", target=race.target), picture_names(table.seats)
    label = side_label if table.game.sides_at(len(table.seats)) else seat_label
    lanes = tuple(
        Lane((label(lane), str(lane + 1)) if label is side_label else names[lane], peg, back_peg)
        for lane, (peg, back_peg) in enumerate(zip(race.pegs, race.back_pegs, strict=True))
    )
    said = joined("; ", (labelled(label(lane), peg) for lane, peg in enumerate(race.pegs)))
    return Picture(PeggingBoard(title, race.target, lanes), layout("{}. {}.", title, said))
