"""Keeps one tournament moving. It does whatever the stored tournament says is due, so a restart needs no path."""

from collections.abc import Iterator
from contextlib import suppress

from bot.chat.context import Context
from bot.chat.event import Task
from bot.events.tournaments import entries, points, rounds, schedule
from bot.events.tournaments.board import TournamentBoard
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.service import STUCK_SECONDS, TournamentService
from bot.events.tournaments.threads import Threads
from bot.tables.model import RefusedError

ROLL_CALL_SECONDS = 10


class Director:
    def __init__(self, context: Context, service: TournamentService, tournament: Tournament) -> None:
        self._context, self._service = context, service
        self.board = TournamentBoard(context, service, tournament)
        self._threads = Threads(context, tournament.place, self.board.count_thread)
        self._hurried_at = 0.0

    def show(self, tournament: Tournament) -> None:
        if tournament.paused_until and not self.board.tournament.paused_until:
            self.board.move_down()  # it asks everyone a question, and nobody sees an edit
        self.board.tournament = tournament
        self.board.refresh()

    def agenda(self) -> Iterator[Task]:
        """The most pressing first. They share a name, so they are done one at a time."""
        tournament, client, service = self.board.tournament, self._context.client, self._service
        name = str(tournament.id)
        if tournament.ending:
            if service.live_tables(tournament.id):
                yield Task(0, name, lambda: self._stop_tables(tournament))
            return
        if client.is_ready() and client.get_guild(tournament.place.server_id) is None:
            yield Task(0, name, lambda: service.end(tournament.id, "gone"))
        if service.undealt(tournament):
            yield Task(0, name, lambda: self._deal(tournament))
        if (reminder_at := schedule.reminder_due(tournament)) is not None:
            yield Task(reminder_at, name, lambda: self._remind(tournament))
        step = schedule.next_step(tournament, self._context.settings.pace)
        at = max(step.at, self._hurried_at + STUCK_SECONDS) if step.what == "hurry" else step.at
        yield Task(at, name, lambda: self._take(step, tournament))
        wanted = len(schedule.next_sizes(tournament))
        if (retry_at := self._threads.due(wanted)) is not None:
            yield Task(retry_at, name, lambda: self._threads.prepare(wanted))

    def clear_up(self) -> None:
        """Once everything is shown. People get a break's length to read their last table's result."""
        tournament, context = self.board.tournament, self._context

        def is_wanted_again() -> bool:
            following = self._service.at(tournament.place)
            return following is not None and following.began is not None

        if tournament.ending != "gone":
            archiving = self._threads.archive(context.settings.pace * schedule.BREAK_PACES, is_wanted_again)
            context.background.spawn(archiving, f"{tournament.id}: archiving threads", is_optional=True)

    async def _remind(self, tournament: Tournament) -> None:
        with suppress(RefusedError):
            await self._service.change(tournament.id, entries.remind)

    async def _take(self, step: schedule.DueStep, tournament: Tournament) -> None:
        service = self._service
        with suppress(RefusedError):
            match step.what:
                case "lapse":
                    await service.end(tournament.id, "called_off" if tournament.obstacle else "deserted")
                case "begin":
                    await service.begin(tournament.id)
                case "seat":
                    await self._seat(await self._call_the_roll(tournament))
                case "hurry":
                    await service.hurry(tournament)
                    self._hurried_at = self._context.clock.now()
                case "crown":
                    await self._call_the_roll(tournament)
                    await service.change(tournament.id, rounds.finish)

    async def _call_the_roll(self, tournament: Tournament) -> Tournament:
        """Discord announces no ban, timeout or departure. The leaders are first, in case time runs out."""
        people = tournament.people([*dict.fromkeys((*points.placed(tournament), *tournament.active))])
        absent = await self._context.membership.absent(tournament.place, [p.id for p in people], ROLL_CALL_SECONDS)
        return await self._service.change(tournament.id, entries.shut_out, absent)

    async def _seat(self, tournament: Tournament) -> None:
        threads = await self._threads.for_round(len(schedule.next_sizes(tournament)))
        latest = self._service.require(tournament.id)
        if threads is None:
            await self._service.change(tournament.id, rounds.postpone, self._threads.resting_until)
        # Someone may have entered meanwhile, or an outage begun. Then the step is taken again.
        elif schedule.next_sizes(latest) == schedule.next_sizes(tournament) and not self._context.outages.is_on:
            await self._service.change(tournament.id, rounds.seat, threads)

    async def _deal(self, tournament: Tournament) -> None:
        try:
            await self._service.open_tables(tournament, self._threads.place)
        finally:
            self.board.refresh()  # which calls the players, now that there are hands to open

    async def _stop_tables(self, tournament: Tournament) -> None:
        await self._service.stop_tables(tournament)
        self.board.refresh()
