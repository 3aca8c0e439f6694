import json
import re
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import closing
from itertools import product
from string import ascii_lowercase

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from rules.cards import PACK
from tests.harness.messages import table_id_on, with_id
from tests.harness.room import ON_A_HAND, Room
from tests.loopback.outside import GROUP_DM, Outside

INVITED_WITH = 309237763072  # the permissions in the invite link
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12


def upload_faces(backend):
    """Or every test would wait while they are drawn."""
    for card in PACK:
        backend.create_application_emoji(f"card_{card}")


def fail(backend, method, path, status, code=0, times=1):
    """Refuses the requests that match a shell pattern; with `times=None`, until `backend.faults` is cleared."""
    fault = {"method": method, "path": path, "status": status, "code": code, "message": "injected", "times": times}
    backend.faults.append(fault)


class World(ABC):
    """A Discord with the bot in it. A subclass says how to wait for the bot."""

    patience: float  # seconds, for a wait that names none

    def __init__(self, backend, database):
        self.backend, self.database = backend, database
        self.outside = Outside(backend)
        self.rooms = {}  # by channel
        self.people = defaultdict(list)  # each user's `Player`s
        self.hands = defaultdict(dict)  # by user, table and message, the last written last
        self._suffixes = map("".join, product(ascii_lowercase, repeat=4))  # so that no name is inside another
        for messages in backend.messages.values():
            for message in messages.values():
                self._note(message)
        # SimCord announces no ephemeral message, so listen where all are written.
        backend.commit_message, backend.edit_message = map(self._noting, (backend.commit_message, backend.edit_message))

    @abstractmethod
    async def settle(self):
        """Lets the bot act on what has happened, as far as that can be known."""

    @abstractmethod
    async def answered(self, record):
        """Waits for an interaction's first answer, and returns the seconds that it took."""

    @abstractmethod
    async def until(self, probe, complaint, seconds=None, changed=None):
        """Waits for the probe to find something, and returns that. `changed` is an event that says when to look."""

    @abstractmethod
    async def wait(self, seconds):
        """Lets time pass."""

    @abstractmethod
    async def restart(self, downtime=0):
        """A new bot on the same database."""

    # Places and people

    def user(self, name=None):
        return self.backend.make_user(f"player{next(self._suffixes)}", global_name=name)

    def guild(self, name=None, locale="en-US", **settings):
        """A server whose members have Discord's usual permissions, and where the bot has also those it asks for."""
        backend = self.backend
        guild = backend.create_guild(name or f"Server {len(backend.guilds) + 1}", preferred_locale=locale, **settings)
        for role_id in guild.members[backend.bot_user.id].role_ids:
            backend.edit_role(guild.id, role_id, {"permissions": INVITED_WITH})
        return guild

    async def room(self, people, guild=None, name="games", locale="en-US"):
        """`locale` is that of the people, and of the server if it is a new one."""
        channel = self.backend.create_channel((guild or self.guild(locale=locale)).id, name)
        return await self._filled(channel, people, locale)

    async def thread(self, parent, people, private=False, has_bot=True):
        creator = self.backend.bot_user if has_bot else parent.host
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        thread = self.backend.create_thread(parent.channel.id, "side table", creator.id, type=kind)
        return await self._filled(thread, people, parent.guild.preferred_locale)

    async def dm(self, player=None, locale="en-US"):
        """The bot's DM with this person or a new one, who is its host."""
        user = player.user if player else self.user()
        room = Room(self, self.backend.get_dm_channel(user.id))
        room.players = [room.admit(user, player.locale if player else locale)]
        await self.settle()
        return room

    async def group(self, people, on_server=False):
        """A group DM, or a channel of a server that the bot is not in. Only its host has installed the app."""
        room = await self._filled(self.backend.create_channel(None, "friends", type=GROUP_DM), people, "en-US")
        self.outside.installers[room.channel.id] = room.host.id
        if on_server:
            self.outside.servers[room.channel.id] = self.backend.snowflake()
        return room

    async def _filled(self, channel, people, locale):
        room = Room(self, channel)
        room.players = [room.add_player(locale=locale) for _ in range(people)]
        await self.settle()
        return room

    async def overwrite(self, channel_id, user_id, **permissions):
        denied = discord.Permissions(**permissions).value
        self.backend.set_overwrite(channel_id, Overwrite(target_id=user_id, type=1, allow=0, deny=denied))
        await self.settle()

    def fail(self, method, path, status, code=0, times=1):
        fail(self.backend, method, path, status, code, times)

    # Looking

    def requests(self, method="", path=""):
        return [each for each in self.backend.http_requests if method in each.method and re.search(path, each.path)]

    def photograph(self, message):
        """The message as it is now, to be pressed later by a client that is out of date."""
        return dict(serializers.message_payload(self.backend, message))

    def attached(self, message):
        (attachment,) = message.attachments
        return self.backend.cdn.get(attachment["url"])

    def attached_json(self, message):
        return json.loads(self.attached(message))

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    def _noting(self, write):
        def write_and_note(*arguments, **options):
            message = write(*arguments, **options)
            self._note(message)
            return message

        return write_and_note

    def _note(self, message):
        if message.author_id != self.backend.bot_user.id:
            return
        if message.is_ephemeral:
            self._note_private(message, int(message.interaction_metadata["user"]["id"]))
            return
        for reader in self.backend.channels[message.channel_id].recipient_ids:
            self._note_private(message, reader)
        if room := self.rooms.get(message.channel_id):
            room.note(message)

    def _note_private(self, message, reader):
        if button := with_id(message, ON_A_HAND, enabled=False):
            seen = self.hands[reader].setdefault(table_id_on(button), {})
            seen[message.id] = seen.pop(message.id, message)
        for player in self.people[reader]:
            if message is player.hand:
                player.has_moved = False
            player.room.changed.set()
