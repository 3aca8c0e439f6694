"""The demo's server: who is on it, where they can go, and the language that it speaks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from simcord import ChannelHandle, Env, MemberActor, UserHandle
from simcord.backend.models import Message
from simcord.components import walk_components

LANGUAGES = {
    "en-US": "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "pt-BR": "Português",
    "ru": "Русский",
    "tr": "Türkçe",
    "ja": "日本語",
}


@dataclass(frozen=True)
class DemoChannel:
    """A channel, thread or DM, as one person finds it. `actor` is who SimCord lets act there."""

    key: str
    name: str
    channel: ChannelHandle
    actor: MemberActor | UserHandle


class World:
    def __init__(self, env: Env) -> None:
        self.env, self.language = env, "en-US"
        users = [env.create_user(name) for name in ("Player", "Guest")]
        self.server = env.create_guild("Parlour demo", owner=users[0])
        self.channel = self.server.create_text_channel("card-table")
        self.people = {user.name: self.server.add_member(user) for user in users}
        env.backend.subscribers.insert(0, self._stamp_language)

    def places(self, person: MemberActor) -> list[DemoChannel]:
        """The channel, their DM with the bot, and then the threads, newest first."""
        threads = sorted(self.channel.threads, key=lambda thread: -thread.id)
        return [
            DemoChannel("channel", f"#{self.channel.name}", self.channel, person),
            DemoChannel("dm", f"@{self.env.backend.bot_user.name}", person.user.dm_channel, person.user),
            *(DemoChannel(str(thread.id), f"#{thread.name}", thread, person) for thread in threads),
        ]

    def find(self, query: Mapping[str, str]) -> DemoChannel:
        """The place that an address names. One left over from an earlier demo leads to the channel."""
        places = self.places(self.people.get(query.get("as", ""), self.people["Player"]))
        return next((place for place in places if place.key == query.get("in")), places[0])

    def messages(self, place: DemoChannel) -> list[Message]:
        posted = self.env.backend.messages.get(place.channel.id, {}).values()
        return [message for message in posted if message.visible_to(place.actor.id)]

    def overview(self, name: str) -> dict[str, Any]:
        """What the bar above the messages shows to this person."""
        places = [self._news(place) for place in self.places(self.people[name])]
        return {"person": name, "people": list(self.people), "languages": LANGUAGES, "places": places}

    def _news(self, place: DemoChannel) -> dict[str, Any]:
        messages = self.messages(place)
        return {
            "key": place.key,
            "id": str(place.channel.id),
            "name": place.name,
            "newest": str(messages[-1].id) if messages else None,
            "hands": [str(message.id) for message in messages if live_buttons(message, "move:")],
            "isInvited": place.channel.is_thread and any(place.actor.id in each.ping_user_ids for each in messages),
        }

    def _stamp_language(self, event: str, payload: Mapping[str, Any]) -> None:
        # SimCord sends every interaction as en-US. This listener hears it before the bot does.
        if event == "INTERACTION_CREATE":
            for field in payload.keys() & {"locale", "guild_locale"}:
                cast(dict[str, Any], payload)[field] = self.language


def live_buttons(message: Message, prefix: str) -> list[str]:
    enabled = (part for part in walk_components(message.components) if not part.get("disabled"))
    return [part["custom_id"] for part in enabled if "custom_id" in part and part["custom_id"].startswith(prefix)]
