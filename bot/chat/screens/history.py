"""Lists of finished games, and a game's record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.chat.screens.fairness import seed_lines
from bot.chat.screens.layout import Colour, Panel, Screen, notice
from bot.chat.screens.outcome import BANK_WON, FORFEITS
from bot.chat.screens.parts import Json, Style, button, countdown, menu
from bot.chat.screens.voice import seat_names
from bot.store.games import PastGame
from bot.tables.model import Person, Seat
from bot.tables.venue import NO_SERVER
from rules.phrases import small
from rules.record import Record
from rules.registry import GAMES
from rules.text import joined, labelled, layout, listed, tr, trn

PAGE_SIZE = 5
MOST_NAMES = 3  # in a game's lines; its replay has them all
VOID = tr("Voided by a moderator")
_NO_GAMES = tr("No finished games here yet. `/play` starts one.")


@dataclass(frozen=True)
class HistoryPage:
    games: Sequence[PastGame]
    people: Mapping[int, Person]
    page: int
    has_more: bool

    @property
    def numbered(self) -> list[tuple[int, PastGame]]:
        return list(enumerate(self.games, self.page * PAGE_SIZE + 1))


def history_screen(listing: HistoryPage) -> Screen:
    openers = [
        button(_label(number), "replay", past.row.id, 0, listing.page, style=Style.BLUE)
        if past.row.game in GAMES
        else button(_label(number), "record", past.row.id)
        for number, past in listing.numbered
    ]
    return _list_screen(tr("Recent games"), listing, openers, "history")


def voiding_screen(listing: HistoryPage) -> Screen:
    question = tr("Void which game?")
    choices = {
        str(past.row.id): layout("{} · {}", _label(number), title_of(past))
        for number, past in listing.numbered
        if not past.row.is_void
    }
    return _list_screen(question, listing, [menu(question, "voiding", choices)] if choices else [], "voids")


def void_question(past: PastGame, people: Mapping[int, Person]) -> Screen:
    warning = tr("It will no longer count towards ratings, totals or tonight's wins. This can't be undone.")
    answers = [button(tr("Void this game"), "void", past.row.id, style=Style.RED), button(tr("All games"), "voids", 0)]
    return Screen(panels=[Panel(title_of(past), [*_summary(past, people), "", warning], Colour.QUIET)], rows=[answers])


def record_screen(record: Record) -> Screen:
    """Plain, since a message of components shows no file that it does not place."""
    shuffle = record["shuffle"]
    lines = [
        tr("The record of the game. With the commitment shown before play, anyone can check it:"),
        f"`parlour verify FILE --commitment {shuffle['commitment']}`",
        *map(small, seed_lines(shuffle["seed"], shuffle["public_input"])),
    ]
    return Screen(joined("\n", lines))


def title_of(past: PastGame) -> str:
    """A game that is no longer installed goes by its key."""
    return GAMES[past.row.game].title if past.row.game in GAMES else past.row.game


def names_at(past: PastGame, people: Mapping[int, Person]) -> list[str]:
    """By seat, as the table had them."""
    humans = {r.seat: Seat(people[r.user_id]) if r.user_id else Seat(is_erased=True) for r in past.results}
    return seat_names([humans.get(seat, Seat()) for seat in range(len(past.results) + past.row.computers)])


def forfeits_in(past: PastGame, names: Sequence[str]) -> list[str]:
    return [labelled(names[result.seat], FORFEITS[result.forfeit]) for result in past.results if result.forfeit]


def _label(number: int) -> str:
    return tr("Game {number}", number=number)


def _list_screen(title: str, listing: HistoryPage, controls: Sequence[Json], action: str) -> Screen:
    if not listing.games:
        return notice(_NO_GAMES)
    lines = []
    for number, past in listing.numbered:
        lines += ["", layout("**{}. {}**", number, title_of(past)), *_summary(past, listing.people)]
    paging = [
        button(tr("Newer"), action, listing.page - 1, enabled=listing.page > 0),
        button(tr("Older"), action, listing.page + 1, enabled=listing.has_more),
    ]
    return Screen(panels=[Panel(title, lines[1:])], rows=[controls, paging if listing.page or listing.has_more else []])


def _summary(past: PastGame, people: Mapping[int, Person]) -> list[str]:
    row, names = past.row, names_at(past, people)
    winners = [names[result.seat] for result in past.results if result.won]
    if winners:
        verdict = tr("Won by {names}", names=listed(_few(winners)))
    else:
        unbeaten = tr("Nobody stayed to win") if all(result.forfeit for result in past.results) else BANK_WON
        verdict = tr("Won by a computer") if row.computers else unbeaten
    details = [
        countdown(row.ended_at or 0),
        "" if row.server_id == NO_SERVER else f"<#{row.channel_id}>",
        trn("{count} player", "{count} players", len(names)),
        *_few(forfeits_in(past, names)),
    ]
    return [layout("~~{}~~ · {}", verdict, VOID) if row.is_void else verdict, small(joined(" · ", details))]


def _few(items: Sequence[str]) -> Sequence[str]:
    return items if len(items) <= MOST_NAMES else [*items[: MOST_NAMES - 1], f"+{len(items) - MOST_NAMES + 1}"]
