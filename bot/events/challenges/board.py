"""One challenge, and the message that shows it."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import MAIN, Message, Urgency, Wanted
from bot.events.challenges import model, screens, store
from bot.events.challenges.model import Challenge


class ChallengeBoard(Board):
    def __init__(self, context: Context, challenge: Challenge, on_change: Callable[["ChallengeBoard"], None]) -> None:
        super().__init__(challenge.id, context.sender, context.clock, context.background)
        self._context, self.challenge, self._on_change = context, challenge, on_change
        self._changing = asyncio.Lock()
        self._is_shown = True  # until its message or its channel is deleted
        self.is_settled = False

    async def change(self, change: Callable[[Challenge], Challenge]) -> None:
        """It is on the disk before it is shown."""
        async with self._changing:
            if (after := change(self.challenge)) is self.challenge:
                return
            after = replace(after, revision=after.revision + 1)
            await self._context.database.write(store.save, after)
            self.challenge = after
        self.refresh()
        self._on_change(self)

    def give_up(self) -> None:
        """Its message is gone. Posting it again would be a second ping."""
        self._is_shown = False
        self.let_go()
        self.chore("closing", lambda: self.change(lambda it: model.close(it) if it.stage == "open" else it))

    def deleted(self, message_ids: Collection[int]) -> None:
        if (main := self.messages.get(MAIN)) and main.id in message_ids:
            self.give_up()

    def heard(self, message: Message) -> None:
        if message.trouble.fault == "channel_gone":
            self.chore("letting go", self._let_go)

    def plan(self) -> Sequence[Wanted]:
        if not self._is_shown:
            return []
        challenge = self.challenge
        language = self._context.languages.of_place(challenge.place)
        post = Message("table", channel=challenge.place.channel_id) if challenge.stage == "open" else None
        return [
            Wanted(
                MAIN,
                (challenge.revision, language),
                lambda: screens.challenge_screen(challenge).translated(language),
                Urgency.NEW_MESSAGE,
                post,
                mark=f'"accept:{challenge.id}"',
            )
        ]

    def progress(self) -> tuple[int, bool]:
        return self.challenge.revision, self.challenge.is_over

    async def store(self, text: str | None) -> None:
        if text:
            await self._context.database.write(store.save_display, self.owner, text)
        else:
            await self._context.database.write(store.forget, self.owner)
            self.is_settled = True
            self._on_change(self)

    async def _let_go(self) -> None:
        self.give_up()
