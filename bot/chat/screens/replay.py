"""Stepping through a finished game with every hand open. A long deal takes several pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.chat.screens.history import VOID, forfeits_in, names_at
from bot.chat.screens.layout import Panel, Screen, paged
from bot.chat.screens.outcome import BANK_WON
from bot.chat.screens.parts import Style, button, shown_value
from bot.chat.screens.scores import page_label
from bot.chat.screens.voice import ChatVoice
from bot.store.games import PastGame
from bot.tables.model import Person
from rules import verify
from rules.cards import PACK
from rules.game import AnyGame
from rules.phrases import small
from rules.record import Record
from rules.state import Deal, State, Step
from rules.text import joined, labelled, layout, listed, tr
from rules.voice import voiced
from rules.wording import spread

LAST = -1


class Bookmark(NamedTuple):
    deal: int  # from 0, or LAST
    page: int  # of that deal, likewise
    listed_on: int  # the page of the history to go back to


class _Move(NamedTuple):
    before: State
    step: Step[Any]
    is_by_stand_in: bool


def replay_screen(past: PastGame, people: Mapping[int, Person], record: Record, mark: Bookmark) -> Screen:
    """Replays the record as far as the deal, so it belongs on a thread."""
    game, count, voice = verify.game_of(record), len(record["deals"]), ChatVoice(names_at(past, people))
    index = _within(mark.deal, count)
    moves = list(_moves_of(record, index))
    end = moves[-1].step
    assert end.ended
    pages = paged(
        [_options(game, record), *_dealt(game, end.ended, voice)],
        [layout("**{}**", tr("Moves")), *_commentary(game, moves, voice)],
        _ending(game, end, voice),
        _result(past, record, voice) if index + 1 == count else [],
    )
    page = _within(mark.page, len(pages))
    title = layout("{} · {}", game.title, tr("Deal {number} of {deals}", number=index + 1, deals=count))
    footer = joined(" · ", (page_label(page, len(pages)), VOID if past.row.is_void else ""))

    game_id, is_end = past.row.id, (index + 1, page + 1) == (count, len(pages))
    back = (index, page - 1) if page else (index - 1, LAST)
    onward = (index, page + 1) if page + 1 < len(pages) else (index + 1, 0)
    paging = [
        button(tr("Previous"), "replaypage", game_id, *back, mark.listed_on, enabled=bool(index or page)),
        button(tr("Next"), "replaypage", game_id, *onward, mark.listed_on, style=Style.BLUE, enabled=not is_end),
        # Translators: goes to the last page of a replay.
        button(tr("Result"), "replay", game_id, LAST, mark.listed_on, enabled=not is_end),
    ]
    others = [
        button(tr("Record"), "record", game_id),
        button(tr("Review"), "review", game_id),
        button(tr("All games"), "history", mark.listed_on),
    ]
    return Screen(panels=[Panel(title, pages[page], footer=footer)], rows=[paging, others])


def _within(number: int, count: int) -> int:
    return number if 0 <= number < count else count - 1


def _moves_of(record: Record, index: int) -> Iterator[_Move]:
    by_stand_in = set(record.get("stand_in_moves", ()))
    for number, (state, _, step) in enumerate(verify.replay(record)):
        if state.number == index + 1:
            yield _Move(state, step, number in by_stand_in)
            if step.ended:
                return


def _options(game: AnyGame, record: Record) -> str:
    chosen = record["options"]  # an older record lacks the newer options
    return small(
        joined(" · ", (layout("`{}` {}", o.name, shown_value(chosen.get(o.name, o.default))) for o in game.options))
    )


def _dealt(game: AnyGame, deal: Deal, voice: ChatVoice) -> Iterator[str]:
    yield layout("**{}**", tr("As dealt"))
    for seat, hand in enumerate(deal.hands):
        role = layout("(*{}*)", game.wording.dealer_word) if seat == deal.dealer and deal.hands[1:] else ""
        if hand:
            yield joined(" ", (voice.seat(seat), role, spread(sorted(hand, key=PACK.index), voice)))


def _commentary(game: AnyGame, moves: Sequence[_Move], voice: ChatVoice) -> Iterator[str]:
    """One line may tell of several moves, so stand-ins are owned up to beneath the next line that there is."""
    covered: dict[int, str] = {}
    for before, step, is_by_stand_in in moves:
        seat = step.played.seat
        if is_by_stand_in:
            covered[seat] = voice.seat(seat)
        line = game.wording.commentary(game.view(before, seat), step.played, game.view(step.state, seat), voice)
        if covered and (line or step.ended):
            line = joined("\n", (line, small(tr("A computer moved for {names}.", names=listed([*covered.values()])))))
            covered.clear()
        yield line


def _ending(game: AnyGame, end: Step[Any], voice: ChatVoice) -> list[str]:
    view, sides = game.view(end.state), dict[int, list[int]]()
    assert end.ended
    for seat in range(view.size):
        sides.setdefault(game.side_of(seat, view.size), []).append(seat)
    scores = [
        small(labelled(listed([*map(voice.seat, seats)]), game.wording.score(end.ended.scores[seats[0]])))
        for seats in sides.values()
    ]
    recap = game.scene(view).showdown
    return [
        layout("**{}**", tr("How it ended")),
        *(voiced(line, voice) for line in (recap.lines if recap else ())),
        *scores,
    ]


def _result(past: PastGame, record: Record, voice: ChatVoice) -> Iterator[str]:
    by_cards = record["winners"]
    # A record from the first release knows nothing of forfeits, but the stored results do.
    humans = [result.seat for result in past.results if result.won]
    winners = record["outcome"]["winners"] if "outcome" in record else humans or by_cards
    verdict = tr("Won by {names}", names=listed([*map(voice.seat, winners)])) if winners else tr("Nobody stayed to win")
    yield layout("🏆 **{}**", verdict if by_cards else BANK_WON)
    if not set(winners) <= set(by_cards):
        best = listed([*map(voice.seat, by_cards)])
        yield tr("Won by forfeit: the best cards were those played for {names}.", names=best)
    yield from forfeits_in(past, voice.seats)
