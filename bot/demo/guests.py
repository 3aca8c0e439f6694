"""Simulated members who make up the numbers in a tournament. They see and press only what a person could."""

import random

from simcord import ResponseMessage
from simcord.backend.models import Message

from bot.demo.world import DemoChannel, World, live_buttons

# With the person at the page, enough for two tables of four.
GUESTS = tuple(f"Guest {number} (computer)" for number in range(2, 9))


class Guest:
    """Enters each tournament once, and plays at random."""

    def __init__(self, world: World, name: str, pause: float) -> None:
        self._world, self._pause = world, pause
        self.member = world.server.add_member(world.env.create_user(name))
        self._entered: set[int] = set()
        self._due: float | None = None

    def look(self) -> None:
        """Call when the bot has posted or changed something."""
        if self._due is None and self._offer():
            self._due = self._world.env.now().timestamp() + self._pause * random.uniform(0.5, 1.5)

    async def act(self) -> None:
        if self._due is None or self._world.env.now().timestamp() < self._due:
            return
        self._due = None
        if offer := self._offer():
            place, message, buttons = offer
            if live_buttons(message, "enter:"):
                self._entered.add(message.id)
            await place.actor.click(ResponseMessage(self._world.env, message), custom_id=random.choice(buttons))

    def _offer(self) -> tuple[DemoChannel, Message, list[str]] | None:
        for place in self._world.places(self.member):
            for message in reversed(self._world.messages(place)):
                entries = [] if message.id in self._entered else live_buttons(message, "enter:")
                if buttons := entries or live_buttons(message, "move:"):
                    return place, message, buttons
        return None
