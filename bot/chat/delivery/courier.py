"""Brings one message into line with what it should show, one request at a time, whatever Discord answers."""

import logging
import random
from typing import Protocol

from bot import metrics
from bot.chat.delivery.api import Api, DiscordError, Fault
from bot.chat.delivery.display import Display
from bot.chat.delivery.pacer import Backlog, Pacer, Urgency
from bot.chat.delivery.slot import Slot
from bot.chat.screens.layout import Screen, Upload
from bot.clock import Background, Clock

log = logging.getLogger(__name__)
UNKNOWN_PICTURE = "?"  # after an upload that failed, and may yet have replaced the old one
# Token routes have no global limit, but a restart's thousands of repaints would use up sockets and starve the answers.
MOST_IN_FLIGHT = 64
FAILURES_UNTIL_PAUSE = 4
FAILURES_UNTIL_GIVING_UP = 300  # about a day; only for a table that has ended


class Listener(Protocol):
    """What the courier cannot decide by itself."""

    def slot_done(self, display: Display, slot: Slot) -> None: ...

    def dm_channel_changed(self, user_id: int, channel_id: int | None) -> None: ...

    def dms_failed(self, display: Display, user_id: int, fault: Fault) -> None: ...

    def table_failed(self, display: Display, error: DiscordError) -> None: ...

    def channel_gone(self, display: Display) -> None: ...


def backoff(failures: int, is_barred: bool) -> float:
    # Refusals count towards a ban, so a channel that bars the bot is tried far less often.
    if is_barred:
        return min(2.5 * 2.0 ** min(failures, 10), 600)
    return min(0.25 * 2.0 ** min(failures, 10), 10) * random.uniform(0.8, 1) if failures < 30 else 120


class Courier:
    def __init__(self, api: Api, pacer: Pacer, clock: Clock, background: Background, listener: Listener) -> None:
        self._api, self._pacer, self._clock, self._background, self._listener = api, pacer, clock, background, listener
        self._in_flight, self._crowded_out = 0, Backlog()

    def sync(self, display: Display, slot: Slot, *, has_turn: bool = False) -> None:
        """Starts or queues the slot's next request, if it needs one. Changes that overtake each other cost only one."""
        if slot.writers or slot.retry or slot not in display.slots:
            return
        if display.is_current(slot):
            slot.is_stale = False
            return
        if display.must_wait(slot):
            slot.is_stale = True
            return
        try:
            screen, token = display.wanted(slot), slot.live_token(self._clock.now())
        except Exception:
            # Callers are looping over other messages and other tables, which must not share this one's fate.
            metrics.ERRORS.labels("bug").inc()
            log.exception("table %d: its %s message cannot be written", display.table.id, slot.kind)
            self._retry_later(display, slot, is_barred=True)
            return
        is_unreachable = not token and (slot.is_ephemeral or (screen is None and slot.message is None))
        if is_unreachable or (screen is None and not slot.exists):
            self.drop(display, slot)
            return
        slot.is_stale = screen is None or slot.shown != screen.digest
        if not slot.is_stale:
            self._withdraw(slot)
            return
        urgency = display.urgency(slot, screen)
        if not token and not has_turn:
            self._crowded_out.withdraw(slot)
            self._pacer.ask(slot, urgency, lambda: self._take_turn(display, slot))
        elif token and self._in_flight >= MOST_IN_FLIGHT * (2 if urgency is Urgency.AWAITED_HAND else 1):
            self._pacer.withdraw(slot)
            self._crowded_out.add(slot, urgency, lambda: self._listener.slot_done(display, slot))
        else:
            self._withdraw(slot)
            slot.writers += 1  # until the task takes over
            self._in_flight += bool(token)
            self._background.spawn(self._deliver(display, slot, screen, token), f"table {display.table.id}: delivery")

    def drop(self, display: Display, slot: Slot) -> None:
        slot.stop_waiting()
        self._withdraw(slot)
        if slot in display.slots:
            display.slots.remove(slot)

    def _withdraw(self, slot: Slot) -> None:
        self._pacer.withdraw(slot)
        self._crowded_out.withdraw(slot)

    def _take_turn(self, display: Display, slot: Slot) -> None:
        self.sync(display, slot, has_turn=True)
        if not slot.writers:
            self._listener.slot_done(display, slot)

    async def _deliver(self, display: Display, slot: Slot, screen: Screen | None, token: str | None) -> None:
        slot.writers -= 1
        try:
            with slot.writing():
                await (self._write(display, slot, screen, token) if screen else self._delete(display, slot, token))
        except DiscordError as error:
            log.info("table %d: its %s message failed: %s", display.table.id, slot.kind, error)
            self._recover(display, slot, error, token, screen)
        except Exception:
            self._retry_later(display, slot, is_barred=True)
            raise
        finally:
            self._in_flight -= bool(token)
        self._listener.slot_done(display, slot)
        while self._crowded_out and self._in_flight < MOST_IN_FLIGHT:
            self._crowded_out.start_next()

    async def _write(self, display: Display, slot: Slot, screen: Screen, token: str | None) -> None:
        api, shown = self._api, screen.digest
        if slot.channel is None and not slot.is_ephemeral and not token:
            assert slot.user
            slot.channel = await api.open_dm(slot.user)
            self._listener.dm_channel_changed(slot.user, slot.channel)
            return
        uploads: list[Upload] | None = None
        if screen.picture_name != slot.picture:
            try:
                uploads = [await api.draw(screen.picture)] if screen.picture else []
            except Exception:
                display.takes_pictures = False
                metrics.ERRORS.labels("bug").inc()
                log.exception("table %d: a picture could not be drawn, so text goes alone", display.table.id)
                return
            slot.picture = UNKNOWN_PICTURE
        if token and slot.target:
            slot.message = await api.edit_by_token(token, slot.target, screen.body, uploads)
        elif token:
            slot.message = await api.follow_up(token, screen.body)
            slot.target = slot.target or str(slot.message)
        elif slot.channel and slot.message:
            await api.edit(slot.channel, slot.message, screen.body, uploads)
        elif slot.channel:
            # Discord answers a repeated nonce with the first message, which may show something older.
            if (slot.may_be_posted or display.is_restored) and slot.kind in ("table", "dm"):
                shown = ""
            slot.may_be_posted = True
            slot.message = await api.post(slot.channel, screen.body, uploads, slot.nonce(display.table.id))
        slot.shown, slot.failures, slot.is_barred = shown, 0, False
        slot.picture = screen.picture_name if shown else None

    async def _delete(self, display: Display, slot: Slot, token: str | None) -> None:
        if token and slot.target:
            await self._api.delete_by_token(token, slot.target)
        elif slot.channel and slot.message:
            await self._api.delete(slot.channel, slot.message)
        self.drop(display, slot)

    def _recover(
        self, display: Display, slot: Slot, error: DiscordError, token: str | None, screen: Screen | None
    ) -> None:
        fault = error.fault
        if fault is Fault.PASSING:
            if screen and slot.is_ephemeral and not slot.exists:
                slot.shown = screen.digest  # a follow-up takes no nonce, so only something new is worth another
            else:
                self._retry_later(display, slot, is_barred=False, error=error)
        elif fault is Fault.MALFORMED and screen:
            self._simplify(display, slot, screen, error)
        elif token and fault is not Fault.POST_ANEW:
            # Whatever went wrong, the channel's own route will say so more reliably. A newer token may have come since.
            if slot.token == token:
                slot.drop_token()
        elif screen is None or slot.kind not in ("table", "result", "dm") or slot.is_ephemeral:
            self.drop(display, slot)
        elif fault in (Fault.MESSAGE_GONE, Fault.POST_ANEW) and slot.exists:
            display.replace(slot)
            if fault is Fault.MESSAGE_GONE:
                self.drop(display, slot)
        elif slot.kind == "dm":
            self._recover_dm(display, slot, fault)
        elif fault is Fault.CHANNEL_GONE:
            self._listener.channel_gone(display)
        else:
            self._retry_later(display, slot, is_barred=True, error=error)

    def _recover_dm(self, display: Display, slot: Slot, fault: Fault) -> None:
        assert slot.user
        if fault is Fault.CHANNEL_GONE and not slot.failures:
            slot.channel, slot.message, slot.serial, slot.failures = None, None, slot.channel or 0, 1
            self._listener.dm_channel_changed(slot.user, None)
        else:
            self.drop(display, slot)
            self._listener.dms_failed(display, slot.user, fault)

    def _simplify(self, display: Display, slot: Slot, screen: Screen, error: DiscordError) -> None:
        """Rules out the likely causes one by one: a lost picture, a deleted emoji, a refused picture."""
        if screen.picture and slot.picture == screen.picture_name:
            slot.picture = UNKNOWN_PICTURE
        elif display.emoji:
            display.emoji = {}
        elif screen.picture and display.takes_pictures:
            display.takes_pictures = False
        else:
            log.error("table %d: Discord refuses its %s message: %s", display.table.id, slot.kind, error)
            self._retry_later(display, slot, is_barred=True)

    def _retry_later(self, display: Display, slot: Slot, *, is_barred: bool, error: DiscordError | None = None) -> None:
        slot.failures, slot.is_barred, slot.is_stale = slot.failures + 1, is_barred, True
        if display.table.ending and slot.failures > FAILURES_UNTIL_GIVING_UP:
            log.warning("table %d: its %s message is given up", display.table.id, slot.kind)
            self.drop(display, slot)
            return
        if error and slot.kind == "table" and (is_barred or slot.failures >= FAILURES_UNTIL_PAUSE):
            self._listener.table_failed(display, error)

        def again() -> None:
            slot.retry = None
            self._listener.slot_done(display, slot)

        slot.stop_waiting()
        slot.retry = self._clock.call_later(backoff(slot.failures, is_barred), again)
