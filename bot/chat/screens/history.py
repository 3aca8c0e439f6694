"""Finished games, and stepping through one with every hand open."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.screens.layout import Colour, Panel, Screen, notice
from bot.chat.screens.parts import Style, button, countdown, mention
from bot.chat.screens.voice import ChatVoice
from bot.store.games import PastGame
from bot.tables.model import Person, Seat
from rules import verify
from rules.cards import PACK, name
from rules.record import Record
from rules.registry import GAMES
from rules.state import Deal, Played
from rules.wording import listed, move_name, spread

PAGE_SIZE = 5


def history_screen(found: Sequence[PastGame], page: int) -> Screen:
    """`found` has one game more than a page holds, if there is another page."""
    if not found:
        return notice("There are no finished games here that you can see. `/play` starts one.")
    lines, openers = [], []
    for number, past in enumerate(found[:PAGE_SIZE], page * PAGE_SIZE + 1):
        row, winners = past.row, [mention(r.user_id) if r.user_id else "a former player" for r in past.results if r.won]
        lines.append(f"**{number}. {GAMES[row.game].title}**, won by {listed(winners) or 'a computer'}")
        lines.append(
            f"-# {countdown(row.ended_at or 0)} in <#{row.channel_id}> · {len(past.results) + row.computers} players"
        )
        openers.append(button(f"Game {number}", "replay", row.id, 0, page, style=Style.BLUE))
    paging = [
        button("Newer", "history", page - 1, enabled=page > 0),
        button("Older", "history", page + 1, enabled=len(found) > PAGE_SIZE),
    ]
    return Screen(panels=[Panel("Recent games", lines)], rows=[openers, paging])


def replay_screen(past: PastGame, record: Record, index: int, page: int) -> Screen:
    """Replays the record as far as the deal, so it belongs on a thread."""
    game, count = verify.game_of(record), len(record["deals"])
    index, voice = min(max(index, 0), count - 1), _voice(past, len(record["seats"]))
    step = next(step for state, _, step in verify.replay(record) if step.ended and state.number == index + 1)
    assert step.ended
    deal, wording = step.ended, game.wording
    recap = wording.recap(game.view(step.state), voice)
    hands = [
        f"{voice.seat(seat)}{f' (*{wording.dealer_word}*)' * (seat == deal.dealer)} "
        + spread(sorted(hand, key=PACK.index), voice)
        for seat, hand in enumerate(deal.hands)
        if hand
    ]
    scores = " · ".join(f"{voice.seat(seat)} {score}" for seat, score in enumerate(deal.scores))
    outcome = [*(recap.lines if recap else ()), "", f"**{wording.units[1].capitalize()}:** {scores}"]
    panels = [
        Panel(
            f"{game.title} · {wording.deal_word} {index + 1} of {count}",
            ["**As dealt**", *hands, "", *_moves(deal, voice)],
        ),
        Panel("How it ended", outcome, Colour.QUIET),
    ]
    game_id = past.row.id
    controls = [
        button("Previous", "replay", game_id, index - 1, page, enabled=index > 0),
        button("Next", "replay", game_id, index + 1, page, style=Style.BLUE, enabled=index + 1 < count),
        button("All games", "history", page),
    ]
    return Screen(
        panels=panels,
        rows=[controls, [button("Record", "record", game_id), button("Review", "review", game_id)]],
    )


def record_screen(record: Record) -> Screen:
    command = f"parlour verify FILE --commitment {record['shuffle']['commitment']}"
    return Screen(
        f"The record of the game. With the commitment that the lobby showed, anyone can check it:\n`{command}`"
    )


def _voice(past: PastGame, size: int) -> ChatVoice:
    people = {r.seat: Seat(Person(r.user_id)) if r.user_id else Seat(is_erased=True) for r in past.results}
    return ChatVoice.of([people.get(seat, Seat()) for seat in range(size)])


def _moves(deal: Deal, voice: ChatVoice) -> list[str]:
    def said(played: Played) -> str:
        return move_name(played.move).removeprefix("Play ") + (f" → {name(played.card)}" if played.card else "")

    turns = groupby(deal.moves, key=lambda played: played.seat)
    text = " · ".join(f"{voice.seat(seat)} {', '.join(map(said, moves))}" for seat, moves in turns)
    return ["**Moves**", text]
