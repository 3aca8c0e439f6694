"""The score sheet, deal by deal, with every move and the small print that a hand has no room for."""

from collections.abc import Iterator, Sequence

from bot.chat.screens.grid import all_voiced
from bot.chat.screens.layout import Panel, Screen, paged
from bot.chat.screens.lobby import fairness_button, rules_button
from bot.chat.screens.parts import Json, button
from bot.chat.screens.scores import page_label
from bot.chat.screens.telling import untold_by_recap
from bot.chat.screens.voice import ChatVoice
from bot.tables.views import TableView
from rules.phrases import small
from rules.scene import Scene
from rules.text import labelled, layout, listed, series, tr

DEALS_A_PAGE = 5  # as many columns as a phone shows beside a name
Scores = Sequence[Sequence[int]]  # each seat's, after each finished deal


def sheet_button(table_id: int) -> Json:
    # Translators: a button that opens the score sheet, and the list of moves so far.
    return button(tr("Scores"), "sheet", table_id)


def sheet_screen(table: TableView, scene: Scene, scores: Scores, back: int, *, wants_words: bool) -> Screen:
    """`back` counts pages from the last, which has the latest deals' scores and all since the reader's last turn."""
    voice = ChatVoice.of(table.seats)
    ends = range(len(scores), 0, -DEALS_A_PAGE)
    windows = [range(max(end - DEALS_A_PAGE, 0), end) for end in reversed(ends)]
    *older, newest = [[*_sheet(table, scores, deals, voice, wants_words)] for deals in windows] or [[]]
    earlier, latest = (all_voiced(lines, voice) for lines in _story(scene))
    small_print = all_voiced([small(*scene.notes, *scene.reminders)], voice)
    last = [*latest, *small_print, "", *(newest or [tr("No deal has been scored yet.")])]
    pages = [*older, *(paged(earlier) if earlier else ()), last]
    back = min(max(back, 0), len(pages) - 1)
    paging = [
        button(tr("Previous"), "sheetpage", table.id, back + 1, enabled=back + 1 < len(pages)),
        button(tr("Next"), "sheetpage", table.id, back - 1, enabled=back > 0),
    ]
    title = layout("{} · {}", table.game.title, scene.heading)
    panel = Panel(title, pages[-1 - back], footer=page_label(len(pages) - 1 - back, len(pages)))
    return Screen(panels=[panel], rows=[paging if pages[1:] else [], _table_buttons(table)])


def _table_buttons(table: TableView) -> list[Json]:
    """For a table that has no message but the hand, whose one row cannot hold them all."""
    if table.venue.is_public:
        return []
    leaving = [button(tr("Leave"), "giveup", table.id)] if table.terms.can_be_left else []
    return [rules_button(table.id, table.game.key), *leaving, fairness_button(table.id)]


def _sheet(table: TableView, scores: Scores, deals: range, voice: ChatVoice, wants_words: bool) -> Iterator[str]:
    """A line for each side. Its figures come first, so that they stay in columns whatever the names."""
    size, wording, sides = len(table.seats), table.game.wording, dict[int, list[int]]()
    for seat in range(size):
        sides.setdefault(table.game.side_of(seat, size), []).append(seat)
    rows: list[tuple[str, list[str]]] = [(wording.deal_word, [str(deal + 1) for deal in deals])]
    for seats in sides.values():
        figures = [str(scores[deal][seats[0]]).replace("-", "−") for deal in deals]
        rows.append((listed([*map(voice.seat, seats)]), figures))
    width = max(len(figure) for _, figures in rows for figure in figures)
    yield layout("**{}**", wording.chart_title())
    for label, figures in rows:
        cells = " │ ".join(figure.rjust(width, "\N{NO-BREAK SPACE}") for figure in figures)
        yield labelled(label, series(figures)) if wants_words else layout("`{}` {}", cells, label)


def _story(scene: Scene) -> tuple[list[str], list[str]]:
    """The last deal and this one: before the reader's last turn, and from it on."""
    news, recap = scene.news_after(0), scene.showdown
    since = scene.news_since_turn() if scene.reader is not None else news[-len(scene.seats) :]
    start = since[0].number if since else 0
    present = [item for item in news if item.deal == scene.deal]
    lines = [(item.number, item.text) for item in present]
    if recap:
        last = [(item.number, item.text) for item in untold_by_recap(scene) if item in news]
        end = max((item.number for item in news if item.deal == recap.deal), default=start)
        ending = [(end, line) for line in (layout("**{}**", recap.title), *recap.lines, *recap.own)]
        lines = [*last, *ending, *(lines if recap.deal != scene.deal else ())]
    earlier = [text for number, text in lines if number < start]
    return earlier, [text for number, text in lines if number >= start]
