"""Every tournament's director, and what the rest of the bot has to tell them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.plan import Finale
from bot.chat.delivery.reply import Reply
from bot.chat.event import Event, Gathering, Leader, SignUp, Task
from bot.chat.screens.parts import link
from bot.chat.screens.result import result_screen
from bot.events.tournaments import delays, entries, opening, records, restoring, saving, screens, store
from bot.events.tournaments.crown import Crowns
from bot.events.tournaments.director import Director
from bot.events.tournaments.listing import Listings
from bot.events.tournaments.model import KIND, MIXED, Tournament
from bot.events.tournaments.service import TournamentService
from bot.store import servers
from bot.store.seasons import Season
from bot.tables import scoring, views
from bot.tables.model import RefusedError, Table
from bot.tables.venue import Place
from rules.state import Deal
from rules.text import tr, trn

TIED_LEADERS = 5


class Tournaments(Event):
    kind = KIND
    commands = ("tournament",)
    stored = (tr("your entries, points and places in tournaments"),)
    reset_warning = tr("The league starts again too. Past champions and titles stay.")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.service = TournamentService(context.database, context.tables, context.clock, context.background, self)
        self.directors: dict[int, Director] = {}
        self._listings, self._crowns = Listings(context, self.service), Crowns(context)
        self._answering: set[int] = set()  # tournaments whose first message is the answer to a command

    async def load(self) -> None:
        await self.service.load()
        await self._listings.load()
        await self._crowns.load()
        displays = await self.context.database.read(store.displays)
        for tournament in self.service.all():
            self.directors[tournament.id] = Director(self.context, self.service, tournament)
            self.directors[tournament.id].board.restore(displays[tournament.id], tournament.opened)

    def table_changed(self, table: Table) -> None:
        self.service.table_changed(table)

    def restored(self, db: Connection, later: Connection, played_on: Collection[str], now: float) -> None:
        restoring.close_overtaken(db, later, set(map(int, played_on)), now)

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        saving.keep_score(db, table, deals, now)

    def game_voided(self, db: Connection, game_id: int) -> None:
        saving.void(db, game_id, self.context.clock.now())

    async def server_changed(self, server_id: int) -> None:
        self._doubt_crown(server_id)
        settings = await self.context.database.read(servers.settings, server_id)
        for tournament in self.service.live_on(server_id):
            with suppress(RefusedError):
                await self.service.change(tournament.id, opening.review, settings)

    def warnings(self, server_id: int) -> list[str]:
        to_come = (each for each in self.service.live_on(server_id) if each.began is None or each.is_weekly)
        return [screens.obstacle_warning(each) for each in to_come if each.obstacle]

    def agenda(self) -> Iterator[Task]:
        for director in self.directors.values():
            yield from director.agenda()
        yield from self._listings.agenda()
        yield from self._crowns.agenda()

    async def resume(self, since: float) -> None:
        for tournament in self.service.all():
            with suppress(RefusedError):
                undealt = self.service.undealt(tournament)
                await self.service.change(tournament.id, delays.resume, since, self.context.settings.pace, undealt)

    def gatherings(self, server_id: int) -> list[Gathering]:
        return [
            Gathering(
                each.place,
                screens.title(each.game_key),
                len(each.active),
                each.has_rounds_to_seat,
                self.directors[each.id].board,
            )
            for each in self.service.live_on(server_id)
        ]

    def sign_ups(self) -> list[SignUp]:
        return [_sign_up(each) for each in self.service.all() if each.began is None and not each.ending]

    def boards(self) -> list[tuple[Place, Board]]:
        return [(each.board.tournament.place, each.board) for each in self.directors.values()]

    def honours(self, db: Connection, server_id: int, user_id: int) -> list[str]:
        titles = store.titles(db, user_id, server_id)
        return [trn("👑 {count} tournament title", "👑 {count} tournament titles", titles)] if titles else []

    async def leaders(self, season: Season) -> list[Leader]:
        first = (each for each in await records.league(self.context, season, TIED_LEADERS) if each.place == 1)
        return [Leader(tr("League"), each.person, screens.points_text(each.points)) for each in first if each.person]

    async def open(self, tournament: Tournament, reply: Reply) -> None:
        self._answering.add(tournament.id)
        try:
            await self.service.open(tournament)
        finally:
            self._answering.discard(tournament.id)
        director = self.directors[tournament.id]
        async with director.board.answering("table", reply, is_new=True):
            self.context.events.wake(self)

    def opened(self, tournament: Tournament) -> None:
        self.directors[tournament.id] = Director(self.context, self.service, tournament)
        if tournament.id not in self._answering:
            self.changed(tournament)
        for event in self.context.events:
            event.sign_up_opened(_sign_up(tournament))

    def changed(self, tournament: Tournament) -> None:
        self.directors[tournament.id].show(tournament)
        if tournament.ending == "finished":
            self._crowns.doubt(tournament.place.server_id)
        self.context.events.wake(self)
        for event in self.context.events:
            event.sign_up_changed(tournament.id)

    def forgotten(self, tournament_id: int) -> None:
        self.directors.pop(tournament_id).clear_up()

    async def export(self, user_id: int) -> dict[str, Any]:
        live = [_exported(each, user_id) for each in self.service.all() if entries.mentions(each, user_id)]
        crowns = await self.context.database.read(store.crowns_of, user_id)
        return {
            "tournaments": live,
            "placings": await self.context.database.read(store.export, user_id),
            "champion_roles": [{"server_id": str(each.server_id), "role_id": str(each.role_id)} for each in crowns],
        }

    async def erase(self, user_id: int) -> None:
        await self.service.erase(user_id)
        await self._crowns.erase(user_id)

    async def expel(self, server_id: int, channel_id: int | None, user_id: int) -> list[str]:
        self._doubt_crown(server_id)
        titles = []
        for tournament in self.service.live_on(server_id):
            is_here = channel_id is None or tournament.is_in_channel(channel_id)
            if is_here and entries.mentions(tournament, user_id) and tournament.status_of(user_id) != "removed":
                with suppress(RefusedError):
                    await self.service.remove(tournament, user_id)
                    titles.append(screens.title(tournament.game_key))
        return titles

    async def readmit(self, server_id: int, user_id: int) -> bool:
        was_removed = False
        for tournament in self.service.live_on(server_id):
            if await self.context.database.write(saving.readmit, tournament.id, user_id, self.context.clock.now()):
                was_removed = True
                await self.service.reload(tournament.id)
        return was_removed

    async def shut_out(self, server_id: int, user_id: int) -> None:
        for tournament in self.service.live_on(server_id):
            with suppress(RefusedError):
                await self.service.change(tournament.id, entries.shut_out, [user_id])

    def _doubt_crown(self, server_id: int) -> None:
        self._crowns.doubt(server_id)
        self.context.events.wake(self)

    def place_gone(self, place_id: int) -> None:
        for director in self.directors.values():
            if place_id in (director.board.tournament.place.server_id, director.board.tournament.place.channel_id):
                director.board.give_up()

    async def finale(self, table: Table) -> Finale:
        assert table.origin
        tournament = await self.service.reload(int(table.origin.key))
        summary = await self.context.database.read(scoring.summarise, table)
        public, private = screens.after_table(tournament, table) if tournament else ([], {})
        # Where Discord would make no thread, the channel's only trophy is still the champion's.
        return Finale(result_screen(views.of_table(table), summary, public) if table.place.parent_id else None, private)


def _sign_up(tournament: Tournament) -> SignUp:
    game_key = None if tournament.game_key == MIXED else tournament.game_key
    present = (tournament.organiser or 0, *(person.id for person in tournament.people(tournament.active)))
    return SignUp(tournament.id, tournament.place, present, game_key, link(tournament.place))


def _exported(tournament: Tournament, user_id: int) -> dict[str, Any]:
    exported: dict[str, Any] = {
        "tournament_id": str(tournament.id),
        "server_id": str(tournament.place.server_id),
        "is_organiser": tournament.organiser == user_id,
    }
    if (number := tournament.number_of(user_id)) is None:
        return exported
    (person,), status = tournament.people([number]), tournament.entrants[number].status
    points = [match.points_of(number) for match in tournament.all_matches() if match.points and number in match.seats]
    return exported | {"names": person.names, "locale": person.locale, "status": status, "points": points}
