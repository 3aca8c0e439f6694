"""One "looking for players" ping, which stands for as long as players are looked for."""

from collections.abc import Callable, Sequence

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import Message, Urgency, Wanted
from bot.chat.event import SignUp
from bot.events.notify import screens, store
from bot.events.notify.store import Call


class CallBoard(Board):
    def __init__(self, context: Context, call: Call, on_done: Callable[[], object]) -> None:
        super().__init__(call.id, context.sender, context.clock, context.background)
        self._context, self.call, self._on_done = context, call, on_done
        self._sign_up: SignUp | None = None
        self._is_over = False

    def follow(self, sign_up: SignUp | None) -> None:
        """None ends the call for good: a seat that comes free again pings nobody a second time."""
        self._is_over = self._is_over or sign_up is None
        self._sign_up = None if self._is_over else sign_up

    def leave_out(self, user_id: int) -> None:
        self.call = self.call._replace(user_ids=[each for each in self.call.user_ids if each != user_id])
        self.refresh()

    def plan(self) -> Sequence[Wanted]:
        if (sign_up := self._sign_up) is None:
            return []
        call, language = self.call, self._context.languages.of_place(self.call.place)
        mark = f'"{screens.stop_button(call.id)["custom_id"]}"'
        message = Message("call", channel=call.place.channel_id, kind="ping")
        return [
            Wanted(
                message.key,
                (sign_up.link, call.user_ids, language),
                lambda: screens.ping_screen(sign_up, call.user_ids).translated(language),
                Urgency.SPARE,
                message,
                mark=mark,
            )
        ]

    def progress(self) -> tuple[int, bool]:
        return 0, self._is_over

    async def store(self, text: str | None) -> None:
        if text:
            await self._context.database.write(store.save_display, self.call.id, text)
        else:
            await self._context.database.write(store.end_call, self.call)
            self._on_done()
