"""Which language each of the bot's messages is in, so that the page can word its countdowns to match."""

from collections.abc import Iterable
from typing import cast

from simcord.backend.models import Message

from bot.chat.client import Parlour
from bot.demo.world import World, live_buttons
from bot.tables.model import Person
from bot.tables.venue import Place


class MessageLanguages:
    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[int, tuple[object, str]] = {}  # by message: what it showed, and in which language

    def of(self, messages: Iterable[Message], reader_id: int) -> dict[str, str]:
        """By message, as a browser names languages. Each keeps its own until the bot writes it again."""
        found = {}
        for message in messages:
            shown = hash(repr((message.content, message.components)))
            if message.id not in self._known or self._known[message.id][0] != shown:
                self._known[message.id] = shown, self._written_in(message, reader_id).replace("_", "-")
            found[str(message.id)] = self._known[message.id][1]
        return found

    def _written_in(self, message: Message, reader_id: int) -> str:
        """A table remembers the language in which it was opened, and that of each player's last press."""
        world, context = self._world, cast(Parlour, self._world.env.bot).context
        named = (part for custom_id in live_buttons(message, "") for part in custom_id.split(":")[1:2])
        table = next(filter(None, (context.tables.get(int(part)) for part in named if part.isdecimal())), None)
        if message.is_ephemeral or not world.env.backend.get_channel(message.channel_id).guild_id:
            seated = (person for person in (table.people if table else ()) if person.id == reader_id)
            return context.languages.of_person(next(seated, Person(reader_id, (), world.language)))
        place = table.place if table else Place(world.server.id, message.channel_id, locale=world.language)
        return context.languages.of_place(place)
