"""All the messages of one table, and what each of them should be showing."""

import json
import secrets
from dataclasses import dataclass, field

from bot.chat.delivery.pacer import Urgency
from bot.chat.delivery.slot import Kind, Slot
from bot.chat.screens.hand import hand_screen
from bot.chat.screens.layout import Screen
from bot.chat.screens.result import result_screen
from bot.chat.screens.table import closed_dms_screen, nudge_screen, table_screen
from bot.chat.screens.voice import EmojiIds
from bot.clock import Timer
from bot.tables import turns
from bot.tables.model import Table
from bot.tables.scoring import Summary


@dataclass(eq=False, repr=False)
class Display:
    table: Table
    slots: list[Slot] = field(default_factory=list)
    are_hands_sent: bool = False
    advised: list[int] = field(default_factory=list)  # of their closed DMs
    last_nudge: int = -1  # the first move of the latest turn that had one

    is_restored: bool = False  # so an earlier process may have posted messages that it never noted
    deal: int = 0
    emoji: EmojiIds = field(default_factory=dict)  # changed only between deals, so that waiting hands stay still
    takes_pictures: bool = True
    chatter: int = 0  # messages posted below the table
    notice: str = ""
    hint: tuple[int, str] = (-1, "")  # with the number of the move it is for
    reach: dict[int, tuple[str, float]] = field(default_factory=dict)  # a token for each person, and its expiry
    summary: Summary | None = None
    is_channel_gone: bool = False
    chores: set[str] = field(default_factory=set)  # background steps under way
    saved_outline: object = None
    saved_revision: int | None = None
    save_timer: Timer | None = None

    def find(self, kind: Kind, user: int | None = None) -> Slot | None:
        return next((slot for slot in self.slots if slot.kind == kind and slot.user == user), None)

    def add(self, slot: Slot) -> Slot:
        self.slots.append(slot)
        return slot

    def add_public(self, kind: Kind, user: int | None = None, serial: int = 0) -> Slot:
        return self.add(Slot(kind, user, self.table.place.channel_id, serial=serial))

    def add_follow_up(self, kind: Kind, user: int, now: float) -> Slot | None:
        """An ephemeral message, if the person has pressed something recently enough to be sent one."""
        token, expires = self.reach.get(user, ("", 0.0))
        return self.add(Slot(kind, user, is_ephemeral=True, token=token, expires=expires)) if now < expires else None

    def adopt(self, kind: Kind, user: int, channel: int, message: int | None) -> Slot:
        """The slot of a hand that was pressed, or with no `message`, of a new one. Any other of its kind is retired."""
        slot = self.find(kind, user)
        # A press can arrive before the reply that tells the message's id.
        if slot is None or message is None or slot.message not in (None, message):
            if slot:
                self.retire(slot)
            self.slots = [other for other in self.slots if message is None or other.message != message]
            slot = self.add(Slot(kind, user, is_ephemeral=kind == "private"))
        slot.channel, slot.message = channel if kind == "dm" else None, message
        return slot

    def erase(self, user: int) -> bool:
        """Whether there was anything of the person's to erase."""
        theirs, was_advised = [slot for slot in self.slots if slot.user == user], user in self.advised
        for slot in theirs:
            self.retire(slot)
        self.reach.pop(user, None)
        self.advised = [other for other in self.advised if other != user]
        return bool(theirs) or was_advised

    def retire(self, slot: Slot) -> None:
        slot.kind, slot.user, slot.is_stale = "old", None, True
        slot.stop_waiting()

    def replace(self, slot: Slot) -> Slot:
        """A slot for a new message that takes over from this one's."""
        serial = slot.message or secrets.randbits(63)
        successor = self.add(Slot(slot.kind, slot.user, slot.channel, serial=serial, is_ephemeral=slot.is_ephemeral))
        if slot.kind == "table":
            self.chatter = 0
        self.retire(slot)
        return successor

    def wanted(self, slot: Slot) -> Screen | None:
        """None if the message should not exist."""
        screen = self._screen(slot)
        if screen and not self.takes_pictures:
            screen = screen.without_picture()
        slot.laid_out = (self._basis(slot), screen.digest) if screen else None
        return screen

    def is_current(self, slot: Slot) -> bool:
        """Whether the slot is known to be right without laying it out again, which is most of a move's CPU."""
        return slot.kind in ("table", "dm", "private") and slot.laid_out == (self._basis(slot), slot.shown)

    def _basis(self, slot: Slot) -> object:
        table = self.table
        index = table.seat_of(slot.user) if slot.user else None
        if table.is_playing and index is not None and index != table.state.turn:
            # The games promise that a waiting hand changes only with its own cards.
            own = table.state.number, table.state.hands[index], table.seats[index]
            return own, table.paused, len(table.people), self.emoji
        return table.revision, self.hint, self.notice, self.takes_pictures, self.emoji

    def _screen(self, slot: Slot) -> Screen | None:
        table = self.table
        if slot.kind == "table":
            return table_screen(table, self.emoji, self.notice)
        if slot.kind == "result":
            return result_screen(table, self.summary) if self.summary else None
        if slot.user is None or (index := table.seat_of(slot.user)) is None:
            return None
        if slot.kind == "nudge":
            is_current = slot.serial == table.turn.first_move and turns.awaited_seat(table) == index
            return nudge_screen(table, slot.user) if is_current else None
        if slot.kind == "advice":
            is_needed = not table.ending and (slot.is_ephemeral or not self.find("private", slot.user))
            return closed_dms_screen(table, slot.user, slot.is_ephemeral) if is_needed else None
        if table.state is None or (table.ending and not slot.exists):
            return None
        hint = self.hint[1] if self.hint[0] == table.moves else ""
        return hand_screen(table, index, self.emoji, is_dm=slot.kind == "dm", hint=hint)

    def must_wait(self, slot: Slot) -> bool:
        """Whether the slot's turn comes only after other messages are written."""
        if slot.kind == "result" and self.summary is None:
            return True
        if slot.exists:
            return False
        earlier: tuple[Kind, ...] = ()
        if slot.kind == "result":
            earlier = ("table", "dm", "private")  # so that no live button outlasts the game
        elif slot.kind == "table":
            earlier = ("old",)  # so that there are never two live copies
        elif slot.is_ephemeral:
            earlier = ("table",)  # a token can send nothing more until its press is answered
        return any(other.is_under_way for other in self.slots if other.kind in earlier)

    def urgency(self, slot: Slot, screen: Screen | None) -> Urgency:
        table = self.table
        if screen is None:
            return Urgency.TIDYING
        if slot.kind in ("dm", "private") and table.is_playing and table.seat_of(slot.user or 0) == table.state.turn:
            return Urgency.AWAITED_HAND
        return Urgency.NEW_MESSAGE if not slot.exists or table.ending else Urgency.TABLE

    @property
    def is_settled(self) -> bool:
        return self.is_painted and not self.chores

    @property
    def is_painted(self) -> bool:
        return "refresh" not in self.chores and not any(slot.is_stale or slot.writers for slot in self.slots)

    @property
    def outline(self) -> object:
        """What must be saved at once, because a restart could not find it out again."""
        places = [(slot.kind, slot.channel, slot.message, slot.kind != "dm" and slot.token) for slot in self.slots]
        return self.are_hands_sent, self.last_nudge, tuple(self.advised), places

    def dump(self, revision: int | None) -> str:
        """`revision` is the table's, if every message is known to show it."""
        slots = [slot.stored() for slot in self.slots]
        kept = {"are_hands_sent": self.are_hands_sent, "advised": self.advised, "last_nudge": self.last_nudge}
        return json.dumps({"revision": revision, "slots": slots, **kept})

    @classmethod
    def load(cls, table: Table, text: bytes | None) -> "Display":
        stored = json.loads(text) if text else {"revision": None, "slots": []}
        revision, slots = stored.pop("revision"), [Slot(**slot) for slot in stored.pop("slots")]
        display = cls(table, slots, **stored, is_restored=True, saved_revision=revision)
        if not display.find("table"):
            display.add_public("table")
        if revision != table.revision:
            for slot in display.slots:
                slot.shown, slot.picture = None, None
        display.saved_outline = display.outline
        return display
