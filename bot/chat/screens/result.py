"""The result that is posted when a game ends."""

from bot.art.subjects import Chart, Line
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.parts import Style, button, mention
from bot.chat.screens.table import ENDINGS
from bot.chat.screens.voice import ChatVoice, picture_names
from bot.store.games import Tally
from bot.tables import scoring
from bot.tables.model import Table
from rules.shuffle import commitment
from rules.wording import counted, listed, signed

TALLY_NAMES = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def result_screen(table: Table, summary: scoring.Summary) -> Screen:
    game, rematch = table.game, button("Rematch", "rematch", table.id, style=Style.GREEN)
    queued = [f"Seated in the next game: {' '.join(mention(p.id) for p in table.queue)}"] if table.queue else []
    proof = f"Seed {table.seed}\n-# Public input {table.public_input}\n-# Commitment {commitment(table.seed)}"
    if table.ending != "finished":
        lines = [ENDINGS[table.ending or "stopped"], *queued]
        return Screen(panels=[Panel(game.title, lines, Colour.QUIET, proof)], rows=[[rematch]])
    voice = ChatVoice.of(table)
    lines = [*_standings(table, summary, voice), "", *_tonight(summary.tonight), *queued]
    if table.hinted:
        lines.append("-# Played with hints.")
    return Screen(
        panels=[
            Panel(
                _trophy_line(table, scoring.winners(table, summary.places), voice),
                lines,
                Colour.GOLD,
                proof,
                _chart(table, summary),
            )
        ],
        rows=[[rematch, button("Review", "review", table.id), button("Record", "record", table.id)]],
    )


def _trophy_line(table: Table, seats: list[int], voice: ChatVoice) -> str:
    names = [voice.seat(seat) for seat in seats] or ["Nobody"]
    is_shared = len({table.game.side_of(seat) for seat in seats}) > 1
    verb = "share the win in" if is_shared else "win" if len(seats) > 1 else "wins"
    return f"🏆 {listed(names)} {verb} {table.game.title}!"


def _standings(table: Table, summary: scoring.Summary, voice: ChatVoice) -> list[str]:
    results, lines = {result.seat: result for result in summary.results}, []
    for index in sorted(range(len(table.seats)), key=summary.places.__getitem__):
        place, result = summary.places[index], results.get(index)
        facts = [f"{_MEDALS.get(place, f'**{place}th**')} {voice.seat(index)}"]
        facts.append("left" if table.seats[index].forfeits else table.game.wording.score(table.state.scores[index]))
        lines.append(" · ".join(facts))
        if result and result.rating is not None:
            lines.append(f"-# rating {result.rating} ({signed(result.rating_change or 0)})")
    return lines


def _tonight(tally: Tally) -> list[str]:
    wins = " · ".join(f"{mention(user_id)} **{won}**" for user_id, won in tally.wins[:TALLY_NAMES])
    return [f"-# Wins tonight, after {counted(tally.games, 'game')}", wins] if wins else []


def _chart(table: Table, summary: scoring.Summary) -> Picture:
    game, names, winners = table.game, picture_names(table), scoring.winners(table, summary.places)
    courses = list(zip(*summary.course, strict=True))[: game.sides or None]
    labels = [f"Side {seat + 1}" if game.sides else f"Seat {seat + 1}" for seat in range(len(courses))]
    lines = tuple(
        Line((labels[seat],) if game.sides else names[seat], course, seat in winners)
        for seat, course in enumerate(courses)
    )
    title = f"{game.wording.units[1].capitalize()} after each {game.wording.deal_word.lower()}"
    ends = "; ".join(
        f"{label}: from {course[0]} to {course[-1]}" for label, course in zip(labels, courses, strict=True)
    )
    return Picture(Chart(title, game.wording.deal_word, lines), f"A chart. {title}. {ends}.")
