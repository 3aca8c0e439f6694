"""The result that is posted when a game ends."""

from collections.abc import Sequence

from bot.art.subjects import Chart, Series
from bot.chat.screens.layout import MOST_ALT_TEXT, Colour, Panel, Picture, Screen
from bot.chat.screens.lobby import names_of
from bot.chat.screens.outcome import closing_buttons, ending_line, reasons, standings, trophy_line
from bot.chat.screens.parts import mention
from bot.chat.screens.voice import ChatVoice, people_names, picture_names, plain_names, side_label
from bot.tables.model import Outcome, Person
from bot.tables.scoring import Summary
from bot.tables.views import TableView
from rules.phrases import small
from rules.text import joined, labelled, layout, tr, trn
from rules.wording import signed

TALLY_NAMES = 10


def result_screen(table: TableView, summary: Summary, more: Sequence[str] = ()) -> Screen:
    """`more` lines stand at its foot."""
    assert table.outcome
    outcome, voice, rows = table.outcome, ChatVoice.of(table.seats), [closing_buttons(table)]
    queued = [tr("Queued for the next game: {names}", names=names_of(table.queue))] if table.queue else []
    if table.ending != "finished":
        lines = [ending_line(table), *reasons(table, outcome, voice), *queued, *more]
        return Screen(panels=[Panel(table.game.title, lines, Colour.QUIET)], rows=rows)
    ratings = {
        result.seat: tr("rating {rating} ({change})", rating=result.rating, change=signed(result.rating_change or 0))
        for result in summary.results
        if result.rating is not None
    }
    lines = [
        *reasons(table, outcome, voice),
        *standings(table, outcome, voice, ratings),
        "",
        *_tonight(summary),
        *queued,
    ]
    if ratings:
        lines.append(small(tr("A rating starts at 1000 and follows your results against people.")))
    if table.hinted:
        lines.append(small(tr("Played with hints.")))
    pinged = {index: person.id for index in outcome.winners if (person := table.seats[index].person)}
    names = [mention(pinged[index]) if index in pinged else name for index, name in enumerate(voice.seats)]
    picture = _chart(table, outcome, summary) if summary.course else None
    panel = Panel(trophy_line(table, outcome, names), [*lines, *more], Colour.GOLD, picture=picture)
    return Screen(panels=[panel], rows=rows, pings=list(pinged.values()))


def _tonight(summary: Summary) -> list[str]:
    tally = summary.tonight
    leaders = [(user_id, won) for user_id, won in tally.wins[:TALLY_NAMES] if won]
    names = people_names(Person(user_id, summary.names[user_id]) for user_id, _ in leaders)
    wins = joined(" · ", (f"{names[user_id]} **{won}**" for user_id, won in leaders))
    heading = trn("Wins tonight, after {count} game", "Wins tonight, after {count} games", tally.games)
    return [small(heading), wins] if wins else []


def _chart(table: TableView, outcome: Outcome, summary: Summary) -> Picture:
    game, names, sides = table.game, picture_names(table.seats), table.game.sides_at(len(table.seats))
    courses = list(zip(*summary.course, strict=True))[: sides or None]
    plain = plain_names(table.seats, MOST_ALT_TEXT // (2 * len(table.seats)))
    labels = [joined(" + ", plain[index::sides]) if sides else plain[index] for index in range(len(courses))]
    lines = tuple(
        Series((labels[index], side_label(index)) if sides else names[index], course, index in outcome.winners)
        for index, course in enumerate(courses)
    )
    title = game.wording.chart_title()
    ends = (
        labelled(label, layout("{} → {}", course[0], course[-1])) for label, course in zip(labels, courses, strict=True)
    )
    chart = Chart(title, game.wording.deal_word, lines, game.lowest_wins)
    return Picture(chart, layout("{}. {}.", title, joined("; ", ends)))
