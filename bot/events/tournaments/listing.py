"""Tournaments in a server's list of scheduled events. Each is looked for there by its number, so none is made twice."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from bot import locales
from bot.chat import roles
from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.event import Task
from bot.chat.screens.parts import Json, link
from bot.events.tournaments import schedule, screens, store
from bot.events.tournaments.model import Tournament
from bot.events.tournaments.service import TournamentService
from bot.events.tournaments.store import Listed

log = logging.getLogger(__name__)
SCHEDULED, ACTIVE, COMPLETED, CANCELLED = 1, 2, 3, 4
_EXTERNAL, _SERVER_ONLY = 3, 2
_EVENTS = "/guilds/{guild_id}/scheduled-events"


class Billing(NamedTuple):
    """What a tournament's scheduled event should say."""

    status: int
    name: str
    starts: int
    ends: int


class Listings:
    def __init__(self, context: Context, service: TournamentService) -> None:
        self._context, self._service = context, service
        self._listed: dict[int, Listed] = {}  # by tournament

    async def load(self) -> None:
        self._listed = await self._context.database.read(store.listed)

    def agenda(self) -> Iterator[Task]:
        live = {each.id: each for each in self._service.all() if each.starts and not each.ending}
        for tournament_id in self._listed.keys() - live.keys():
            yield Task(0, f"listing {tournament_id}", partial(self._take_down, tournament_id))
        for tournament in live.values():
            if listed := self._listed.get(tournament.id):
                is_due = listed.shown != repr(self._billing(tournament))
            else:
                is_due = self._is_to_come(tournament) and roles.can_schedule(self._context.client, tournament.place)
            if is_due:
                yield Task(0, f"listing {tournament.id}", partial(self._keep_true, tournament))

    def _is_to_come(self, tournament: Tournament) -> bool:
        return tournament.began is None and (tournament.starts or 0) > self._context.clock.now()

    def _billing(self, tournament: Tournament) -> Billing:
        assert tournament.starts
        name = locales.say(screens.title(tournament.game_key), self._context.languages.of_place(tournament.place))
        status = SCHEDULED if tournament.began is None else ACTIVE
        return Billing(status, name, int(tournament.starts), int(schedule.likely_end(tournament)))

    async def _keep_true(self, tournament: Tournament) -> None:
        server_id, billing = tournament.place.server_id, self._billing(tournament)
        if tournament.id not in self._listed:
            await self._note(tournament.id, Listed(server_id, ""))  # first, so that a crash leaves no orphan
        fields = {"name": billing.name, "scheduled_end_time": _moment(billing.ends)}
        if self._is_to_come(tournament):
            fields["scheduled_start_time"] = _moment(billing.starts)
        try:
            event, is_new = await self._find(server_id, tournament.id), not self._listed[tournament.id].shown
            if event and event["status"] == ACTIVE and self._is_to_come(tournament):
                # Discord starts an event at its time, and cannot take that back when the tournament is put off.
                await self._note(tournament.id, Listed(server_id, ""))
                await self._edit(event, {"status": COMPLETED})
                event, is_new = None, True
            if event:
                if billing.status == ACTIVE and event["status"] == SCHEDULED:
                    await self._edit(event, {"status": ACTIVE})
                await self._edit(event, fields)
            # One that was there, and is no longer, has been deleted on purpose.
            elif is_new and self._is_to_come(tournament):
                fields["description"] = _mark(tournament.id)
                where = {"entity_type": _EXTERNAL, "entity_metadata": {"location": link(tournament.place)}}
                await self._call("POST", _EVENTS, fields | where | {"privacy_level": _SERVER_ONLY}, guild_id=server_id)
        except DiscordError as error:
            _pass_over(error, tournament.id)
        await self._note(tournament.id, Listed(server_id, repr(billing)))

    async def _take_down(self, tournament_id: int) -> None:
        try:
            if event := await self._find(self._listed[tournament_id].server_id, tournament_id):
                await self._edit(event, {"status": COMPLETED if event["status"] == ACTIVE else CANCELLED})
        except DiscordError as error:
            _pass_over(error, tournament_id)
        await self._context.database.write(store.unlist, tournament_id)
        del self._listed[tournament_id]

    async def _find(self, server_id: int, tournament_id: int) -> Json | None:
        ours = str(self._context.sender.api.user_id), _mark(tournament_id)
        events: list[Json] = await self._call("GET", _EVENTS, None, guild_id=server_id)
        for event in events:
            if (event.get("creator_id"), event.get("description")) == ours and event["status"] in (SCHEDULED, ACTIVE):
                return event
        return None

    async def _edit(self, event: Json, fields: Json) -> None:
        await self._call("PATCH", _EVENTS + "/{event_id}", fields, guild_id=event["guild_id"], event_id=event["id"])

    async def _call(self, method: str, path: str, body: Json | None, **ids: Any) -> Any:
        return await self._context.sender.call(Urgency.SPARE, method, path, body, **ids)

    async def _note(self, tournament_id: int, listed: Listed) -> None:
        await self._context.database.write(store.note_listed, tournament_id, listed)
        self._listed[tournament_id] = listed


def _pass_over(error: DiscordError, tournament_id: int) -> None:
    """Unless trying again may help."""
    if error.fault in PASSING:
        raise error
    log.warning("tournament %d: Discord refuses its scheduled event: %s", tournament_id, error)


def _mark(tournament_id: int) -> str:
    return f"Parlour #{tournament_id}"


def _moment(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat()
