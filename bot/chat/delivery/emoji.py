"""Card faces as application emoji. Until every one is there, text serves."""

import asyncio
import logging

from bot.chat.delivery.api import Api, DiscordError
from bot.chat.delivery.pacer import Pacer, Urgency
from bot.chat.screens.voice import EmojiIds, emoji_name
from bot.clock import Background, Clock
from rules.cards import PACK, Card

log = logging.getLogger(__name__)
MOST_FAILURES = 10  # in a row, over about half an hour; the next start tries again


class CardEmoji:
    def __init__(self, api: Api, pacer: Pacer, clock: Clock, background: Background) -> None:
        self.ids: EmojiIds = {}
        self._api, self._pacer, self._clock, self._background = api, pacer, clock, background
        self._failures = 0

    def start(self) -> None:
        self._background.spawn(self._upload_missing(), "uploading card faces", is_optional=True)

    async def _upload_missing(self) -> None:
        # Discord's own list says how far an earlier attempt got, so nothing is stored or uploaded twice.
        try:
            await self._pacer.turn(Urgency.AWAITED_HAND)
            uploaded = await self._api.emoji()
            for card in PACK:
                if emoji_name(card) not in uploaded:
                    png = await asyncio.get_running_loop().run_in_executor(self._api.easel, _draw, card)
                    await self._pacer.turn(Urgency.ARTWORK)
                    uploaded[emoji_name(card)] = await self._api.add_emoji(emoji_name(card), png)
                    self._failures = 0
            self.ids = {card: uploaded[emoji_name(card)] for card in PACK}
        except DiscordError as error:
            self._failures += 1
            log.warning("card faces are not uploaded yet, so text serves: %s", error)
            if self._failures < MOST_FAILURES:
                self._clock.call_later(2**self._failures, self.start)


def _draw(card: Card) -> bytes:
    from bot.art import faces  # Pillow loads on the drawing thread, and only once it is needed

    return faces.emoji_png(card)
