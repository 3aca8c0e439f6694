"""A post that a server is owed until it is there. A restart looks for it before making it, so it is made once."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import Message, Urgency, Wanted
from bot.chat.screens.layout import Screen
from bot.chat.screens.parts import Json
from bot.tables.venue import Place


class Draft(NamedTuple):
    channel_id: int
    screen: Screen
    button: Json  # which is on this post and no other
    serial: int  # tells it from others in its channel


class OwedBoard(Board):
    def __init__(self, context: Context, server_id: int, on_done: Callable[[], object]) -> None:
        super().__init__(server_id, context.sender, context.clock, context.background)
        self.context, self._on_done = context, on_done
        self.place = Place(server_id, 0)
        self._draft: Draft | None = None
        self._is_read = False

    @abstractmethod
    async def draft(self) -> Draft | None:
        """None if there is nothing to post, or nowhere."""

    @abstractmethod
    async def settle(self) -> None:
        """Stores that it is owed no longer."""

    def read_again(self) -> None:
        """While a post is held up, the channel may be changed, and people barred or erased."""
        self._draft, self._is_read = None, False
        self.chore("reading", self._read)

    def plan(self) -> Sequence[Wanted]:
        if self._draft is None:
            return []
        (channel, screen, button, serial), language = self._draft, self.context.languages.of_place(self.place)
        message = Message("result", channel, channel, kind="lasting", serial=serial)  # another channel, another key
        mark, basis = f'"{button["custom_id"]}"', (screen, language)
        return [Wanted(message.key, basis, lambda: screen.translated(language), Urgency.SPARE, message, mark=mark)]

    def progress(self) -> tuple[int, bool]:
        return 0, self._is_read

    async def store(self, text: str | None) -> None:
        if text is None:
            await self.settle()
            self._on_done()

    def heard(self, message: Message) -> None:
        if message.trouble.fault:
            self.chore("reading", self._read)

    async def _read(self) -> None:
        draft, guild = await self.draft(), self.context.client.get_guild(self.owner)
        locale = guild.preferred_locale.value if guild else ""
        self.place = Place(self.owner, draft.channel_id if draft else 0, locale=locale)
        self._draft, self._is_read = draft, True
