"""Draws in a process of its own: on a thread, a hundred busy tables would leave no time for their hands' pictures."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.art.subjects import Subject
from bot.chat.screens.layout import MOST_ALT_TEXT, Attachment, Picture
from bot.runtime.gate import Gate
from bot.runtime.workers import WorkerError, Workers
from rules.cards import PACK, Card

T = TypeVar("T")
ANSWER, LAST = -1, 100  # ahead of every urgency, and behind


class Painter:
    def __init__(self, *, has_worker: bool) -> None:
        """Where there is no crowd, as in the demo, a thread will do."""
        self._worker = Workers(1, is_background=False) if has_worker else None
        self._places = Gate(3 if has_worker else 1)  # so that the worker has its next picture ready

    @property
    def backlog(self) -> int:
        return self._places.waiting

    @property
    def answers_waiting(self) -> int:
        return self._places.waiting_at(ANSWER)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    async def warm_up(self) -> None:
        """So that no press waits for the worker to start."""
        if self._worker:
            with suppress(WorkerError):
                await self._worker.run(_face, PACK[0], tries=1)

    async def draw(self, picture: Picture, rank: int = ANSWER) -> Attachment:
        """The lowest rank is drawn first."""
        png = await self._in_turn(rank, _picture, picture.subject)
        return Attachment(picture.filename, png, picture.alt_text[:MOST_ALT_TEXT])

    async def face(self, card: Card) -> bytes:
        return await self._in_turn(LAST, _face, card)

    async def _in_turn(self, rank: int, job: Callable[[T], bytes], subject: T) -> bytes:
        async with self._places.place(rank):
            return await (self._worker.run(job, subject) if self._worker else asyncio.to_thread(job, subject))


def _picture(subject: Subject) -> bytes:
    from bot.art import pictures  # Pillow is loaded only where the drawing is done

    return pictures.draw(subject)


def _face(card: Card) -> bytes:
    from bot.art import faces

    return faces.emoji_png(card)
