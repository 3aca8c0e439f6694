"""Keeps one tournament moving. It does whatever the stored tournament says is due, so a restart needs no path."""

from collections.abc import Iterator
from contextlib import suppress

from bot.chat.context import Context
from bot.chat.event import Task
from bot.events.tournaments import rounds, schedule
from bot.events.tournaments.board import TournamentBoard
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.service import STUCK_SECONDS, TournamentService
from bot.events.tournaments.threads import Threads
from bot.tables.model import RefusedError


class Director:
    def __init__(self, context: Context, service: TournamentService, tournament: Tournament) -> None:
        self._context, self._service = context, service
        self.board = TournamentBoard(context, service, tournament)
        self._threads = Threads(context, tournament.place, self.board.count_thread)
        self._hurried_at = 0.0

    def show(self, tournament: Tournament) -> None:
        self.board.tournament = tournament
        self.board.refresh()

    def agenda(self) -> Iterator[Task]:
        """The most pressing first. They share a name, so they are done one at a time."""
        tournament, client, service = self.board.tournament, self._context.client, self._service
        name = str(tournament.id)
        if tournament.ending:
            if service.live_tables(tournament.id):
                yield Task(0, name, lambda: service.stop_tables(tournament))
            return
        if client.is_ready() and client.get_guild(tournament.place.server_id) is None:
            yield Task(0, name, lambda: service.end(tournament.id, "gone"))
        if service.has_tables_to_open(tournament):
            yield Task(0, name, lambda: service.open_tables(tournament, self._threads.place))
        step = schedule.next_step(tournament, self._context.settings.pace)
        at = max(step.at, self._hurried_at + STUCK_SECONDS) if step.what == "hurry" else step.at
        yield Task(at, name, lambda: self._take(step, tournament))
        if (retry_at := self._threads.due(self._threads_wanted())) is not None:
            at = max(schedule.prepares_from(tournament), retry_at)
            yield Task(at, name, lambda: self._threads.prepare(self._threads_wanted))

    async def _take(self, step: schedule.Step, tournament: Tournament) -> None:
        service = self._service
        if step.what == "lapse":
            await service.end(tournament.id, "deserted")
        elif step.what == "begin":
            await service.begin_on_time(tournament)
        elif step.what == "seat":
            threads = await self._threads.for_round(self._threads_wanted)
            with suppress(RefusedError):
                await service.change(tournament.id, rounds.seat, threads)
        else:
            await service.hurry(tournament)
            self._hurried_at = self._context.clock.now()

    def _threads_wanted(self) -> int:
        return len(schedule.next_sizes(self.board.tournament))
