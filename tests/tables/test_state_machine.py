"""Any mix of joining, queueing, leaving, voting, moving, timing out and restarting keeps the books straight."""

import asyncio
import json
import random
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.tables import lobby, presence, snapshots, turns
from bot.tables.model import Person, RefusedError
from rules.registry import GAMES
from rules.verify import verify
from tests.tables.parlour import Parlour

people = st.integers(1, 4)


class Night(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        # Hypothesis replays its steps, so the deals must come out the same each time.
        dice = random.Random(0)
        self.seeds = patch("secrets.token_hex", lambda size: dice.randbytes(size).hex())
        self.seeds.start()
        self.parlour = Parlour(Path(self.folder.name, "parlour.db"))
        self.runner.run(self.parlour.__aenter__())
        self.walked_out, self.promised = set(), set()  # tables with seats, and people who queued

    def teardown(self):
        self.runner.run(self.parlour.__aexit__())
        self.runner.close()
        self.folder.cleanup()
        self.seeds.stop()

    @property
    def table(self):
        return self.parlour.service.in_channel(1)

    def attempt(self, work):
        async def settled():
            with suppress(RefusedError):
                await work
            await self.parlour.settle()

        self.runner.run(settled())

    @precondition(lambda self: not self.table)
    @rule(game=st.sampled_from(["sixteen", *GAMES]), host=people)
    def open(self, game, host):
        self.attempt(self.parlour.open(game, host, timer=60))

    @precondition(lambda self: self.table)
    @rule(user_id=people)
    def join(self, user_id):
        change, who = (lobby.join, Person(user_id)) if self.table.is_lobby else (presence.come_back, user_id)
        table = self.table
        self.attempt(self.parlour.service.change(table.id, change, who))
        if table.is_playing and (index := table.seat_of(user_id)) is not None and table.is_in(index):
            self.walked_out -= {(table.id, index)} if table.seats[index].presence == "left" else set()

    @precondition(lambda self: self.table)
    @rule(user_id=people, way=st.sampled_from([presence.leave, presence.leave, presence.remove, presence.erase]))
    def leave(self, user_id, way):
        table, index = self.table, self.table.seat_of(user_id)
        if table.is_playing and index is not None and table.is_in(index) and not table.seats[index].is_promised:
            self.walked_out.add((table.id, index))
        self.promised.discard(user_id)
        self.attempt(self.parlour.service.change(table.id, way, user_id))

    @precondition(lambda self: self.table)
    @rule(user_id=people)
    def vote(self, user_id):
        self.attempt(self.parlour.service.change(self.table.id, presence.stop, user_id, False))

    @precondition(lambda self: self.table and self.table.is_playing)
    @rule(user_id=st.integers(5, 9))
    def queue(self, user_id):
        if self.table.seat_of(user_id) is None:
            self.promised.add(user_id)
        self.attempt(self.parlour.service.change(self.table.id, presence.queue, Person(user_id)))

    @precondition(lambda self: self.table and self.table.is_lobby)
    @rule()
    def start(self):
        self.promised -= {person.id for person in self.table.people}
        self.attempt(self.parlour.service.start(self.table.id, self.table.host, "start"))

    @precondition(lambda self: self.table and self.table.is_playing)
    @rule(choices=st.lists(st.integers(0, 3), min_size=1, max_size=12))
    def move_twice_over(self, choices):
        for choice in choices:
            if table := self.table:
                self.attempt(self.parlour.press(table, choice))
                after = self.parlour.service.get(table.id)
                assert after.moves > table.moves
                self.attempt(self.parlour.press(table, choice))
                assert self.parlour.service.get(table.id) is after

    @rule(seconds=st.sampled_from([30, 61, 1801]))
    def time_passes(self, seconds):
        self.attempt(self.parlour.wait(seconds))
        if not self.table:
            self.promised.clear()  # between tables, a queue is kept only for a while

    @rule()
    def restart(self):
        before = self.table
        self.attempt(self.parlour.restart())
        assert (self.table and (self.table.state, self.table.seats)) == (before and (before.state, before.seats))

    @invariant()
    def the_ledger_balances(self):
        assert self.parlour.query("SELECT 1 FROM ledger GROUP BY game_id, deal HAVING sum(chips)") == []
        for table in self.parlour.service.all():
            if table.state is not None and table.game.banked:
                chips = "SELECT sum(chips) FROM ledger WHERE game_id = ? AND seat >= 0 GROUP BY seat ORDER BY seat"
                assert tuple(held for (held,) in self.parlour.query(chips, table.id)) == table.state.scores

    @invariant()
    def the_disk_has_what_memory_has(self):
        stored = [snapshots.load(text) for (text,) in self.parlour.query("SELECT snapshot FROM tables ORDER BY id")]
        assert stored == self.parlour.service.all()

    @invariant()
    def no_table_is_stuck(self):
        if table := self.table:
            assert table.is_lobby or turns.awaited(table)
            assert self.parlour.clock.pending

    @invariant()
    def whoever_walked_out_has_lost(self):
        for table_id, index in self.walked_out:
            stored = "SELECT place > 0, won, forfeit IS NOT NULL FROM results WHERE game_id = ? AND seat = ?"
            if self.parlour.service.get(table_id).ending:
                assert self.parlour.query(stored, table_id, index) == [(1, 0, 1)]

    @invariant()
    def no_winner_left_most_of_the_game_to_a_computer(self):
        for table in self.parlour.service.all():
            winners = [table.seats[index] for index in (table.outcome.winners if table.outcome else ())]
            assert all(seat.covered_turns <= seat.own_turns for seat in winners)

    @invariant()
    def no_live_table_has_the_votes_to_stop(self):
        if table := self.table:
            still_in = [s.person.id for i, s in enumerate(table.seats) if s.is_attended and table.is_in(i)]
            assert 2 * sum(vote.user_id in still_in for vote in table.votes) <= len(still_in)
            assert all(vote.lapses > self.parlour.clock.now() for vote in table.votes)

    @invariant()
    def a_promised_seat_is_kept(self):
        if table := self.table:
            assert all(presence.has_place(table, user_id) for user_id in self.promised)

    @invariant()
    def each_finished_game_counts_once(self):
        query = self.parlour.query
        assert query("SELECT total(played) FROM totals") == query("SELECT count(place) FROM results WHERE user_id")
        for (record,) in query("SELECT record FROM records ORDER BY game_id DESC LIMIT 1"):
            verify(json.loads(record))


TestNight = Night.TestCase
TestNight.settings = settings(
    max_examples=15, stateful_step_count=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
