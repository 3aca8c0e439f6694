"""A player's hand, by DM or as an ephemeral message. It tells the whole game to someone who sees nothing else."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.chat.screens.controls import ask_rows
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.lobby import fairness_button, rules_button
from bot.chat.screens.outcome import closing_buttons, ending_line, left_line, reasons, standings, trophy_line
from bot.chat.screens.parts import ROW_WIDTH, Json, Style, button, duration, escaped, link, place_name
from bot.chat.screens.table import clock_line, race_picture, seat_lines, showdown_panel, whose_turn
from bot.chat.screens.telling import centre_lines, hand_lines, large_cards, news_lines, note_lines
from bot.chat.screens.voice import ChatVoice, EmojiIds
from bot.tables.model import Outcome
from bot.tables.views import HandView
from rules.ask import Ask, OneOf
from rules.options import Value
from rules.phrases import small
from rules.scene import Scene
from rules.text import joined, layout, tr
from rules.wording import SceneWording

COACHED_DEALS = 2
_ABSENT = {
    "away": tr("You were away, so a computer has your seat. If it takes most of your turns, you lose."),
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
    scene = table.game.scene(hand.cards)
    above: list[Panel] = []
    rows: list[Sequence[Json]] = []
    controls = [] if is_dm else [button(tr("Refresh"), "refresh", table.id)]
    if table.outcome:
        panels, controls = [_ending(hand, table.outcome, voice, [*asides.ending, where])], closing_buttons(table)
    elif presence != "here":
        absence = left_line(table.terms, hand.seat in dict(table.forfeits)) if presence == "left" else _ABSENT[presence]
        panels = [Panel("", [where, absence], Colour.QUIET)]
        if presence != "removed":
            rows = [[button(tr("Come back"), "back", table.id, style=Style.GREEN)], controls]
    else:
        ask = table.game.wording.ask(hand.cards)
        above = [] if table.venue.is_public else [_table_panel(hand, voice)]
        lines = hand_lines(scene, ask, voice, with_standings=not above)
        panels = [_hand_panel(hand, lines, ask, asides, where)]
        if hand.is_in:
            controls = [*_aids(hand), *controls, *_table_buttons(hand)][:ROW_WIDTH]
            rows = ask_rows(hand, ask, controls, emoji, large_cards(lines))
    is_plain = is_dm and table.venue.is_public
    return Screen(
        panels=[*above, *_showdowns(hand, scene, voice.plain()), *panels], rows=rows or [controls], is_plain=is_plain
    )


def _showdowns(hand: HandView, scene: Scene, voice: ChatVoice) -> list[Panel]:
    """A deal's end stays until the player has acted on the next, so that no computer's move can hurry it away."""
    table, is_finished = hand.table, hand.table.ending == "finished"
    if not scene.showdown or (hand.has_moved and hand.is_in and not is_finished):
        return []
    panels = [showdown_panel(scene, voice)]
    if is_finished and not hand.is_in:
        public = table.game.scene(table.cards)
        if public.showdown and public.showdown.title != scene.showdown.title:
            panels.append(showdown_panel(public, voice))
    return panels


def _where(hand: HandView, is_dm: bool) -> str:
    table = hand.table
    if not table.venue.is_public:
        return ""
    heading = table.game.wording.heading(hand.cards) if hand.is_in and not table.ending else ""
    back = layout("[{}](<{}>)", tr("Back to the table"), link(table.place)) if is_dm else ""
    return small(joined(" · ", (table.game.title, heading, escaped(place_name(table.place)), back)))


def _hand_panel(hand: HandView, told: Sequence[str], ask: Ask, asides: Asides, where: str) -> Panel:
    """The game's own lines come last, directly above the buttons."""
    is_awaited = hand.seat in hand.table.awaited
    lines = [*filter(None, [where]), *_notes(hand, asides, is_awaited), *told]
    lines += [layout("💡 {}", asides.hint)] if asides.hint else []
    early = ask.early if isinstance(ask, OneOf) else ()
    lines += [tr("✅ Chosen: {move}", move=key.label) for key in early if key.move == hand.preset]
    if is_awaited:
        return Panel(tr("▶️ Your turn"), lines, Colour.GOLD)
    return Panel(tr("Your hand") if hand.is_in else "", lines, Colour.QUIET)


def _table_panel(hand: HandView, voice: ChatVoice) -> Panel:
    """For a table that has no message but this one. On turn, the hand itself tells what has happened."""
    table, scene = hand.table, hand.table.game.scene(hand.table.cards)
    heading = layout("{} · {}", table.game.title, scene.heading)
    heading = joined(" · ", (table.terms.words.title, heading))
    lines = [small(heading), *seat_lines(table, scene, voice)]
    if not table.awaited:
        lines += [
            *centre_lines(scene, voice),
            *note_lines(scene, voice),
            *news_lines(scene, voice),
            *whose_turn(table, voice),
        ]
    return Panel("", lines, Colour.FELT, picture=race_picture(table, scene.track) if scene.track else None)


def _ending(hand: HandView, outcome: Outcome, voice: ChatVoice, more: Sequence[str]) -> Panel:
    table, place = hand.table, outcome.places[hand.seat]
    if table.ending != "finished":
        return Panel("", [ending_line(table), *reasons(table, outcome, voice), *more], Colour.QUIET)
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
        notes.append(clock_line(table, hand.seat))
    if is_awaited and hand.shortened_to:
        time = duration(hand.shortened_to)
        notes.append(
            tr("You keep running the clock down, so you have {time}. More of it will cost the seat.", time=time)
        )
    if seat.timeouts and not is_awaited:
        notes.append(tr("Your time ran out, so a computer moved for you."))
    return list(filter(None, notes))


@lru_cache(maxsize=64)
def _tip(wording: SceneWording[Any], options: tuple[tuple[str, Value], ...]) -> str:
    return small(layout("**{}** {}", tr("New to this?"), wording.lesson_for(dict(options)).first_time))


def _aids(hand: HandView) -> list[Json]:
    if not hand.is_casual:
        return []
    table_id = hand.table.id
    speed = button(tr("Slower"), "speed", table_id, 0) if hand.is_quick else button(tr("Faster"), "speed", table_id, 1)
    return [button(tr("Hint"), "hint", table_id, hand.decision), speed] if hand.seat in hand.table.awaited else [speed]


def _table_buttons(hand: HandView) -> list[Json]:
    """For a table that has no message but this one."""
    table = hand.table
    if table.venue.is_public:
        return []
    leaving = [button(tr("Leave"), "leave", table.id)] if table.terms.can_be_left else []
    return [rules_button(table.id, table.game.key), *leaving, fairness_button(table.id)]
