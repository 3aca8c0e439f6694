"""A tournament's messages: the live one, a call to each table, and the last, which says how it ended."""

from collections.abc import Sequence

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.boards import BURIED_UNDER
from bot.chat.delivery.messages import MAIN, Message, Urgency, Wanted
from bot.events.tournaments import live, screens, store
from bot.events.tournaments.model import Match, Tournament
from bot.events.tournaments.service import TournamentService

REMINDED_AT_ONCE = 60  # a message holds no more mentions


class TournamentBoard(Board):
    def __init__(self, context: Context, service: TournamentService, tournament: Tournament) -> None:
        super().__init__(tournament.id, context.sender, context.clock, context.background)
        self._context, self._service, self.tournament = context, service, tournament
        self._threads_made = 0

    def count_thread(self) -> None:
        """Discord announces each in the channel, which would bury the sign-up."""
        self._threads_made += 1
        if self._threads_made % BURIED_UNDER == 0:
            self.move_down()
            self.refresh()

    def plan(self) -> Sequence[Wanted]:
        tournament, pace = self.tournament, self._context.settings.pace
        channel, language = tournament.place.channel_id, self._context.languages.of_place(tournament.place)
        if tournament.ending == "gone":
            self.let_go()  # there is nothing left to delete
            return []
        basis = tournament.revision, language
        wanted = [
            Wanted(
                MAIN,
                basis,
                lambda: live.live_screen(tournament, pace).translated(language),
                Urgency.NEW_MESSAGE,
                Message("table", channel=channel),
                mark=f"terms:{tournament.id}",
            )
        ]
        if not tournament.ending:
            undealt = self._service.undealt(tournament)
            wanted += [self._call(match, language) for match in tournament.matches if match not in undealt]
            if tournament.began is None and tournament.reminded:
                parts = range(0, len(tournament.reminded), REMINDED_AT_ONCE)
                wanted += [self._reminder(first, language) for first in parts]
        elif tournament.ending in ("finished", "missed", "called_off", "restored") or tournament.is_weekly:
            last = screens.champion_screen if tournament.ending == "finished" else screens.closing_screen
            wanted.append(
                Wanted(
                    ("result", None),
                    basis,
                    lambda: last(tournament).translated(language),
                    Urgency.NEW_MESSAGE,
                    Message("result", channel=channel, kind="lasting"),
                    after=("table",),
                    mark=f"(ranking|closed):{tournament.id}",
                )
            )
        return wanted

    def progress(self) -> tuple[int, bool]:
        is_over = self.tournament.ending is not None and not self._service.live_tables(self.tournament.id)
        return self.tournament.revision, is_over

    async def store(self, text: str | None) -> None:
        if text:
            await self._context.database.write(store.save_display, self.owner, text)
        else:
            await self._service.forget(self.owner)

    def heard(self, message: Message) -> None:
        if message.role == "table" and message.trouble.fault == "channel_gone":
            self.give_up()

    def give_up(self) -> None:
        """The channel is no more."""
        self.chore("closing", lambda: self._service.end(self.owner, "gone"))

    def _reminder(self, first: int, language: str) -> Wanted:
        tournament = self.tournament
        people = tournament.people(list(tournament.reminded or ())[first : first + REMINDED_AT_ONCE])
        opening = Message(
            "reminder", first, tournament.place.channel_id, kind="ping", serial=int(tournament.starts or 0)
        )
        return Wanted(
            opening.key,
            (people, language),
            lambda: live.reminder_screen(tournament, people, first).translated(language),
            Urgency.NEW_MESSAGE,
            opening,
            mark=f'"excuse:{tournament.id}:{first}"',
        )

    def _call(self, match: Match, language: str) -> Wanted:
        tournament = self.tournament
        players, round_number = tournament.people(match.players), len(tournament.rounds)
        return Wanted(
            ("advice", match.table_id),
            (players, language),
            lambda: screens.call_screen(tournament, match.table_id, players).translated(language),
            Urgency.AWAITED_HAND,
            Message("advice", match.table_id, match.channel_id, kind="ping"),
            mark=f"rank:{tournament.id}:{round_number}",
        )
