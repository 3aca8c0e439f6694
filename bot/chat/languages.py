"""Which language each reader gets (the one that they chose, or else Discord's guess), and who wants plain words."""

from bot import locales
from bot.store import people, servers
from bot.store.database import Database
from bot.tables.model import Person
from bot.tables.venue import Place


class Languages:
    """The few choices are kept in memory, since every answer needs them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_person: dict[int, str] = {}
        self._by_server: dict[int, str] = {}
        self._wanting_words: set[int] = set()

    async def load(self) -> None:
        """At the start, and after any change to what is stored."""
        self._by_person = await self._database.read(people.languages)
        self._by_server = await self._database.read(servers.languages)
        self._wanting_words = await self._database.read(people.wanting_words)

    def wants_words(self, user_id: int) -> bool:
        return user_id in self._wanting_words

    def of_person(self, person: Person) -> str:
        return self._by_person.get(person.id) or locales.language_of(person.locale)

    def of_place(self, place: Place) -> str:
        return self._by_server.get(place.server_id) or locales.language_of(place.locale)

    def of_private_message(self, person: Person, place: Place) -> str | locales.Blend:
        """One in a channel stands beside the public ones, so it calls each game what they do.

        Discord says English for most servers, whatever they speak, so English counts only where it was chosen.
        """
        own, spoken = self.of_person(person), self.of_place(place)
        is_known = spoken != locales.ENGLISH or place.server_id in self._by_server
        return locales.Blend(own, titles=spoken) if is_known and own != spoken else own
