"""Whether moves get dearer as a game goes on. Run as `python -m benchmarks.long_game`.

Ten people play Sweet Sixteen, each giving up their highest card for as long as the rules allow, so that the state grows
large. A move is timed in CPU through the rules and the commit to SQLite, and then through the layout of the table and
the mover's hand. There is no Discord, whose share hardly changes. Early moves are those of the first two turns of the
first deal, and late ones those of the last two turns of the last.
"""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.common import show_spread
from bot.chat.screens.hand import Asides, hand_screen
from bot.chat.screens.table import table_screen
from bot.tables import turns, views
from rules.cards import RANK
from tests.tables.parlour import Parlour

PEOPLE, GAMES = 10, 25
STAGES = ("made and saved", "made, saved and laid out")


async def late_against_early(parlour: Parlour) -> list[float]:
    """For each of the stages."""
    table, costs = await parlour.start("sixteen", PEOPLE, timer=0), defaultdict(list)
    while table.is_playing:
        seat, turn = table.cards.turn, (table.cards.number, len(table.cards.turns))
        exchange = f"exchange:{max(table.cards.hands[seat], key=RANK.get)}"
        move = exchange if exchange in table.game.moves(table.game.view(table.cards, seat)) else "stand"
        began = time.process_time()
        table = await parlour.service.move(table.id, table.seats[seat].person.id, turns.decision(table, seat), move)
        saved = time.process_time()
        assert table_screen(views.of_table(table), {}).digest
        assert hand_screen(views.of_hand(table, seat), {}, Asides(), is_dm=True).digest
        costs[turn].append((saved - began, time.process_time() - began))
    first, second, *_, last_but_one, last = costs.values()
    early, late = (map(statistics.median, zip(*moves, strict=True)) for moves in (first + second, last_but_one + last))
    return [after / before for before, after in zip(early, late, strict=True)]


async def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Parlour(Path(folder) / "parlour.db") as parlour:
            _, *games = [await late_against_early(parlour) for _ in range(GAMES + 1)]
    print(f"A late move against an early one, median of {GAMES} games")
    for stage, ratios in zip(STAGES, zip(*games, strict=True), strict=True):
        show_spread(stage, list(ratios), "×", 1.2)


if __name__ == "__main__":
    asyncio.run(measure())
