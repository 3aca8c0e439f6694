"""Opens entrants' DM channels ahead of their first hands, since Discord throttles a burst of them."""

from collections.abc import Iterable
from contextlib import suppress

from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.store import people
from bot.store.database import StorageError

THROTTLED_SECONDS = 30


class Greeter:
    """One at a time, and once each: where it fails, the hand's own delivery tries again."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: list[int] = []  # the first is being seen to
        self._is_working = False

    def expect(self, user_ids: Iterable[int]) -> None:
        self._waiting = [*dict.fromkeys((*self._waiting, *user_ids))]
        if self._waiting and not self._is_working:
            self._is_working = True
            self._context.background.spawn(self._work(), "opening DMs", is_optional=True)

    def forget(self, user_id: int) -> None:
        self._waiting = [other for other in self._waiting if other != user_id]

    async def _work(self) -> None:
        try:
            while self._waiting:
                user_id = self._waiting[0]
                with suppress(StorageError):
                    await self._open(user_id)
                self.forget(user_id)
        finally:
            self._is_working = False

    async def _open(self, user_id: int) -> None:
        context = self._context
        contact = (await context.database.read(people.contacts, [user_id]))[user_id]
        if contact.dm_channel_id or not contact.takes_dms(context.clock.now()):
            return
        try:
            body = {"recipient_id": str(user_id)}
            opened = await context.sender.call(Urgency.SPARE, "POST", "/users/@me/channels", body)
        except DiscordError as error:
            if error.fault in (*PASSING, "dms_throttled"):
                await context.clock.sleep(max(THROTTLED_SECONDS, error.wait))
            return
        if user_id in self._waiting:  # or they have just had their data erased
            await context.database.write(people.remember_dms, user_id, int(opened["id"]), 0)
