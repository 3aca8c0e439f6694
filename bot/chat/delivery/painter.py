"""Draws on a thread of its own, where Pillow is loaded only once it is needed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.art.subjects import Subject
from bot.chat.screens.layout import MOST_ALT_TEXT, Attachment, Picture
from bot.runtime.gate import Gate
from rules.cards import Card

ANSWER = -1  # ahead of every urgency


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._places = Gate(2)  # so that the thread has its next picture ready

    @property
    def backlog(self) -> int:
        return self._places.waiting

    @property
    def answers_waiting(self) -> int:
        return self._places.waiting_at(ANSWER)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def draw(self, picture: Picture, rank: int = ANSWER) -> Attachment:
        """The lowest rank is drawn first."""
        async with self._places.place(rank):
            png = await asyncio.get_running_loop().run_in_executor(self._thread, _picture, picture.subject)
        return Attachment(picture.filename, png, picture.alt_text[:MOST_ALT_TEXT])

    async def face(self, card: Card) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _face, card)


def _picture(subject: Subject) -> bytes:
    from bot.art import pictures

    return pictures.draw(subject)


def _face(card: Card) -> bytes:
    from bot.art import faces

    return faces.emoji_png(card)
