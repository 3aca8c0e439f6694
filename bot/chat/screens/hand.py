"""A player's hand, by DM or as an ephemeral message: a picture of the table, a few words, and buttons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot import locales
from bot.chat.screens.controls import ask_rows
from bot.chat.screens.grid import all_voiced, grid_lines, sentence_lines
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.lobby import fairness_button, rules_button
from bot.chat.screens.outcome import closing_buttons, ending_line, left_line, reasons, standings, trophy_line
from bot.chat.screens.parts import Json, Style, button, duration, escaped, link, place_name
from bot.chat.screens.picking import picked_cards
from bot.chat.screens.pictures import showdown_picture, table_picture
from bot.chat.screens.sheet import sheet_button
from bot.chat.screens.table import brief_voice, clipped, clock_line, showdown_panel, whose_turn
from bot.chat.screens.telling import Need, Passage, fitted, in_full, news_passages, showdown_passages
from bot.chat.screens.voice import ChatVoice, EmojiIds
from bot.tables.model import Outcome
from bot.tables.views import HandView, TableView
from rules.ask import Ask, OneOf
from rules.cards import name
from rules.options import Value
from rules.phrases import small
from rules.scene import Scene
from rules.text import joined, layout, listed, tr
from rules.voice import voiced
from rules.wording import SceneWording

COACHED_DEALS, COACHED_MOVES = 2, 2  # a newcomer's first, and the first in each of those
MOST_CONTROLS = 4  # which a phone shows in one row
LONGEST_PLACE = 18  # of a server's name, and of a channel's
_ABSENT = {
    "away": tr("You were away, so a computer has your seat. If it takes most of your turns, you lose."),
    "removed": tr("You were removed from this game, so a computer has your seat."),
}


class Asides(NamedTuple):
    hint: str = ""
    obstacle: str = ""  # what has stopped the clock
    is_dm_blocked: bool = False
    ending: Sequence[str] = ()  # from the table's event
    language: str | locales.Blend = locales.ENGLISH  # that it will be read in, on which depends how much fits
    wants_words: bool = False  # and no picture


def hand_screen(hand: HandView, emoji: EmojiIds, asides: Asides, *, is_dm: bool, has_picture: bool = True) -> Screen:
    """`has_picture` is false only to save the making of one that will be dropped."""
    table, presence = hand.table, hand.table.seats[hand.seat].presence
    scene, where = table.game.scene(hand.cards), _where(table, is_dm)
    refresh = [] if is_dm else [button(tr("Refresh"), "refresh", table.id)]
    rows: list[Sequence[Json]] = [refresh]
    if table.outcome:
        ending = _ending(hand, table.outcome, ChatVoice.of(table.seats), [*asides.ending, *filter(None, [where])])
        panels, rows = [*_last_showdowns(hand, scene), ending], [closing_buttons(table)]
    elif presence != "here":
        absence = left_line(table.terms, hand.seat in dict(table.forfeits)) if presence == "left" else _ABSENT[presence]
        panels = [Panel("", [where, absence], Colour.QUIET)]
        if presence != "removed":
            rows = [[button(tr("Come back"), "back", table.id, style=Style.GREEN)], refresh]
    elif not hand.is_in:
        lines = [*filter(None, [where]), *all_voiced([scene.prompt], ChatVoice.of(table.seats))]
        panels = [_knockout(table, scene, lines)]
        rows = [[*refresh, sheet_button(table.id)]]
    else:
        ask = table.game.wording.ask(hand.cards)
        panels = [_playing(hand, scene, ask, emoji, asides, where, has_picture=has_picture)]
        rows = ask_rows(hand, ask, [*_aids(hand), *refresh, *_table_buttons(table)][:MOST_CONTROLS])
    return Screen(panels=panels, rows=rows, is_plain=is_dm and table.venue.is_public)


def _playing(
    hand: HandView, scene: Scene, ask: Ask, emoji: EmojiIds, asides: Asides, where: str, *, has_picture: bool
) -> Panel:
    """What is asked comes last, and the picture stands between it and the buttons."""
    table, is_awaited = hand.table, hand.seat in hand.table.awaited
    voice = ChatVoice.of(table.seats) if asides.wants_words else brief_voice(table)
    # A deal's end stays until the player has acted on the next, so that no computer's move can hurry it away.
    has_showdown = scene.showdown is not None and not hand.has_moved
    showdown, news = showdown_passages(scene, voice) if has_showdown else [], news_passages(scene, voice)
    title = joined(" · ", ("" if where else table.game.title, scene.heading))
    heading = Passage("" if hand.has_moved else layout("-# **{}**", title), Need.SPARE)
    story = [Passage(where, Need.FIRST), *showdown, heading, *news]
    asked = [*_small_print(hand, scene, voice, asides), *_asked(hand, scene, ask, voice, asides)]
    colour = Colour.GOLD if is_awaited else Colour.QUIET
    if asides.wants_words:
        facts = [*sentence_lines(scene, voice), *all_voiced(scene.notes, voice)]
        return Panel("", [*in_full(story), *facts, *in_full(asked)], colour)
    lines = fitted(story, asked, asides.language)
    picture = table_picture(table, scene, picked_cards(hand, ask), with_showdown=has_showdown) if has_picture else None

    def grid() -> list[str]:
        untold = in_full(passage for passage in showdown if not passage.runs_on and passage.text not in lines)
        return [*untold, *grid_lines(scene, ChatVoice(voice.seats, emoji))]

    return Panel("", lines, colour, picture=picture, is_picture_beneath=True, grid=grid)


def _where(table: TableView, is_dm: bool) -> str:
    if not table.venue.is_public:
        return small(layout("{} · {}", event, table.game.title)) if (event := table.terms.words.title) else ""
    title = layout("[{}](<{}>)", table.game.title, link(table.place)) if is_dm else table.game.title
    server, channel = (clipped(each, LONGEST_PLACE) for each in (table.place.server_name, table.place.channel_name))
    place = place_name(replace(table.place, server_name=server, channel_name=channel))
    return small(layout("{} · {}", title, escaped(place)))


def _small_print(hand: HandView, scene: Scene, voice: ChatVoice, asides: Asides) -> Iterator[Passage]:
    """None of it is repeated turn after turn: it stays on the score sheet."""
    news = {item.text for item in scene.news if item.deal == scene.deal}
    if not hand.has_moved and asides.is_dm_blocked:
        yield Passage(small(tr("Parlour can't send you DMs, so your hand is here.")), Need.COACHING)
    moves = sum(item.by == hand.seat and item.deal == scene.deal for item in scene.news)
    if hand.table.seats[hand.seat].is_new and hand.cards.number <= COACHED_DEALS and moves < COACHED_MOVES:
        need = Need.COACHING if hand.cards.number == 1 and not hand.has_moved else Need.SPARE
        yield Passage(_tip(hand.table.game.wording, tuple(hand.cards.options.items())), need)
    if not (hand.has_moved and news):
        yield from (Passage(voiced(small(each), voice), Need.REST) for each in scene.reminders if each not in news)


def _asked(hand: HandView, scene: Scene, ask: Ask, voice: ChatVoice, asides: Asides) -> Iterator[Passage]:
    table, is_awaited = hand.table, hand.seat in hand.table.awaited
    if table.seats[hand.seat].timeouts and not is_awaited:
        yield Passage(tr("Your time ran out, so a computer moved for you."))
    if is_awaited and hand.shortened_to:
        time = duration(hand.shortened_to)
        yield Passage(
            tr("You keep running the clock down, so you have {time}. More of it will cost the seat.", time=time)
        )
    clock = clock_line(table, hand.seat) if is_awaited else ""
    if asides.obstacle:
        clock = layout("⏸️ {} {}", tr("The clock is stopped."), asides.obstacle)
    yield Passage(
        joined(" · ", (layout("**{}**", tr("▶️ Your turn") if is_awaited else whose_turn(table, voice)), clock))
    )
    if len(scene.hand) == 1 and scene.hand[0].caption and not asides.wants_words:
        yield Passage(voiced(layout("**{}**", scene.hand[0].caption), voice), Need.FIRST)
    yield Passage(voiced(scene.prompt, voice), Need.FIRST if asides.hint else Need.ALWAYS)
    if asides.hint:
        yield Passage(layout("💡 {}", asides.hint))
    early = ask.early if isinstance(ask, OneOf) else ()
    if chosen := [*map(name, picked_cards(hand, ask)), *(key.label for key in early if key.move == hand.preset)]:
        yield Passage(tr("✅ Chosen: {move}", move=listed(chosen)))


def _knockout(table: TableView, scene: Scene, below: Sequence[str]) -> Panel:
    if not scene.showdown:
        return Panel("", below, Colour.QUIET)
    panel = showdown_panel(scene, ChatVoice.of(table.seats))
    return replace(panel, lines=[*panel.lines, *below], picture=showdown_picture(table, scene), is_picture_beneath=True)


def _last_showdowns(hand: HandView, scene: Scene) -> list[Panel]:
    """The deal that ended the game, after any that put the reader out."""
    table, is_finished = hand.table, hand.table.ending == "finished"
    if not scene.showdown or (hand.has_moved and hand.is_in and not is_finished):
        return []
    panels, public = [_knockout(table, scene, ())], table.game.scene(table.cards)
    if is_finished and public.showdown and public.showdown.title != scene.showdown.title:
        panels.append(showdown_panel(public, ChatVoice.of(table.seats)))
    return panels


def _ending(hand: HandView, outcome: Outcome, voice: ChatVoice, more: Sequence[str]) -> Panel:
    """The verdict comes last, where a phone shows it however long the standings are."""
    table, place = hand.table, outcome.places[hand.seat]
    if table.ending != "finished":
        return Panel("", [ending_line(table), *reasons(table, outcome, voice), *more], Colour.QUIET)
    if hand.seat in outcome.winners:
        own = tr("**You won!**")
    elif place is None:
        own = tr("You never took up your seat, so this game does not count for you.")
    elif hand.seat in dict(outcome.forfeits):
        own = tr("A computer played your cards, so this counts as a loss.")
    elif not outcome.by_cards:
        own = tr("To win alone, you must end with more chips than you began with.")
    else:
        own = tr(
            "**Your place: {place} of {size}.**",
            place=place,
            size=table.game.sides_at(len(table.seats)) or len(table.seats),
        )
    trophy = layout("### {}", trophy_line(table, outcome, voice.seats))
    lines = [*standings(table, outcome, voice, {}), trophy, own, *reasons(table, outcome, voice), *more]
    return Panel("", lines, Colour.GOLD)


@lru_cache(maxsize=64)
def _tip(wording: SceneWording[Any], options: tuple[tuple[str, Value], ...]) -> str:
    return small(layout("**{}** {}", tr("New to this?"), wording.lesson_for(dict(options)).first_time))


def _aids(hand: HandView) -> list[Json]:
    """Hint keeps its place between turns, so that the buttons beside it stay still."""
    if not hand.is_casual:
        return []
    table_id, is_awaited = hand.table.id, hand.seat in hand.table.awaited
    speed = button(tr("Slower"), "speed", table_id, 0) if hand.is_quick else button(tr("Faster"), "speed", table_id, 1)
    return [button(tr("Hint"), "hint", table_id, hand.decision if is_awaited else -1, enabled=is_awaited), speed]


def _table_buttons(table: TableView) -> list[Json]:
    """A table that has no message but this one has more. What the row cannot hold is on the score sheet too."""
    buttons = [sheet_button(table.id), rules_button(table.id, table.game.key)]
    if table.venue.is_public:
        return buttons
    leaving = [button(tr("Leave"), "leave", table.id)] if table.terms.can_be_left else []
    return [*buttons, *leaving, fairness_button(table.id)]
