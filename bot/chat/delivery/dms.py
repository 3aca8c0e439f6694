"""Who may be sent a new DM. Discord quarantines a bot that writes to many new people at once."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from bot.runtime import metrics
from bot.runtime.clock import Clock
from bot.store import dms
from bot.store.database import Database, StorageError
from bot.store.people import Contact

log = logging.getLogger(__name__)
WINDOW_SECONDS = 60
TRIAL_SECONDS = 3600


def warning(quarantine: dms.Quarantine) -> str:
    """For the operator."""
    since = datetime.fromtimestamp(quarantine.since, UTC)
    return (
        f"Discord has quarantined the bot (20026, since {since:%Y-%m-%d %H:%M} UTC), so it sends no DMs, and hands "
        "appear in the channel. Appeal at https://dis.gd/contact; Parlour then goes back to DMs by itself."
    )


class DmGate:
    """The one owner of the rate of first DMs, and of the quarantine. Nobody waits at it: the answer is yes or no."""

    def __init__(self, database: Database, clock: Clock, most_a_minute: int) -> None:
        self._database, self._clock, self._most = database, clock, most_a_minute
        self._recent: dict[int, float] = {}  # when each newcomer's DM arrived, or until then, was allowed
        self._quarantine: dms.Quarantine | None = None
        self._on_trial: int | None = None  # the person whose DM is testing the quarantine

    @property
    def warning(self) -> str | None:
        """None unless the bot is quarantined."""
        return warning(self._quarantine) if self._quarantine else None

    async def load(self) -> None:
        self._recent = await self._database.read(dms.first_since, self._clock.now() - WINDOW_SECONDS)
        self._quarantine = await self._database.read(dms.quarantine)
        metrics.QUARANTINED.set_function(lambda: 1 if self._quarantine else 0)
        if self._quarantine:
            log.warning("%s", self.warning)

    async def admit(self, contacts: Mapping[int, Contact]) -> dict[int, Contact]:
        """Those who may be sent a DM now, and how. Tell `arrived` or `refused` what comes of it."""
        now = self._clock.now()
        self._recent = {user_id: at for user_id, at in self._recent.items() if abs(now - at) < WINDOW_SECONDS}
        if self._quarantine:
            return await self._admit_trial(self._quarantine, contacts, now)
        admitted, newcomers = {}, []
        for user_id, contact in contacts.items():
            if contact.has_had_dm or user_id in self._recent or not self._most:
                admitted[user_id] = contact
            elif contact.takes_dms(now) and len(self._recent) < self._most:
                admitted[user_id], self._recent[user_id] = contact, now
                newcomers.append(user_id)
        if newcomers:
            await self._store(dms.note_first, newcomers, now, False)
        return {} if self._quarantine else admitted  # which may have begun meanwhile

    async def arrived(self, user_id: int, contact: Contact) -> None:
        """A DM that was admitted."""
        if not contact.has_had_dm:
            # Counted from now, so that DMs which were held up on the way cannot bunch with the next minute's.
            now = self._recent[user_id] = self._clock.now()
            await self._store(dms.note_first, [user_id], now, True)
        if self._quarantine and user_id == self._on_trial:
            self._quarantine = self._on_trial = None
            log.warning("Discord has lifted the quarantine, so hands go by DM again")
            await self._store(dms.set_quarantine, None)

    def refused(self) -> bool:
        """Discord answered a DM with 20026. Whether that is news. Follow it with `save`."""
        is_news, now = self._quarantine is None, self._clock.now()
        self._quarantine = dms.Quarantine(self._quarantine.since if self._quarantine else now, tried_at=now)
        self._on_trial = None
        if is_news:
            log.warning("%s", self.warning)
        return is_news

    async def save(self) -> None:
        await self._database.write(dms.set_quarantine, self._quarantine)

    async def _admit_trial(
        self, quarantine: dms.Quarantine, contacts: Mapping[int, Contact], now: float
    ) -> dict[int, Contact]:
        """Discord does not announce that an appeal has succeeded, so now and then one DM finds out."""
        user_id = next((user_id for user_id, contact in contacts.items() if contact.takes_dms(now)), None)
        if user_id is None or abs(now - quarantine.tried_at) < TRIAL_SECONDS:
            return {}
        self._quarantine, self._on_trial = quarantine._replace(tried_at=now), user_id
        await self._store(dms.set_quarantine, self._quarantine)
        return {user_id: replace(contacts[user_id], dm_channel_id=None)}  # opening one may be all that is refused

    async def _store(self, write: Callable[..., None], *arguments: Any) -> None:
        """Only a restart would miss it, so no hand waits for a failing disk."""
        with suppress(StorageError):
            await self._database.write(write, *arguments)
