"""Keeps one tournament moving. It does whatever the stored tournament says is due, so a restart needs no path."""

from contextlib import suppress

from bot.chat.context import Context
from bot.events.tournaments import rounds, schedule
from bot.events.tournaments.board import TournamentBoard
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.service import STUCK_SECONDS, TournamentService
from bot.events.tournaments.threads import Threads
from bot.runtime.clock import Timer
from bot.tables.model import RefusedError


class Director:
    def __init__(self, context: Context, service: TournamentService, tournament: Tournament) -> None:
        self._context, self._service = context, service
        self.board = TournamentBoard(context, service, tournament)
        self._threads = Threads(context, tournament.place, self.board.count_thread)
        self._timer: Timer | None = None
        self._has_news = False

    def show(self, tournament: Tournament) -> None:
        self.board.tournament = tournament
        self.look()
        self.board.refresh()

    def look(self) -> None:
        self._has_news = True
        self.board.chore("next step", self._catch_up)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _catch_up(self) -> None:
        while True:
            self._has_news = False
            self.stop()
            await self._step(self.board.tournament)
            if not self._has_news:
                return

    async def _step(self, tournament: Tournament) -> None:
        client, service, now = self._context.client, self._service, self._context.clock.now()
        if tournament.ending:
            await service.stop_tables(tournament)
        elif client.is_ready() and client.get_guild(tournament.place.server_id) is None:
            await service.end(tournament.id, "gone")
        elif (step := schedule.next_step(tournament, self._context.settings.pace)).at <= now + 0.001:
            await self._take(step, tournament)
        else:
            prepares = schedule.prepares_from(tournament)
            self._timer = self._context.clock.call_later((prepares if prepares > now else step.at) - now, self.look)
            await service.open_tables(tournament, self._threads.place)
            if prepares <= now:
                await self._threads.prepare(self._threads_wanted)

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
            await service.open_tables(tournament, self._threads.place)
            await service.hurry(tournament)
            self._timer = self._context.clock.call_later(STUCK_SECONDS, self.look)

    def _threads_wanted(self) -> int:
        return len(schedule.next_sizes(self.board.tournament))
