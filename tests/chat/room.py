"""The real bot in SimCord, and people who use it only through what Discord shows them."""

import json
import random
import re
import sqlite3
from contextlib import closing

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from tests.loopback.players import buttons, labelled, moves
from tests.loopback.players import text as marked_up_text

GAMES = ["ranter", "twenty-one", "twenty-nine", "sixteen"]
# The fewest moves that each game can be played in, and enough for no player to run out of turns.
SHORT = {"ranter": {"lives": 1}, "twenty-one": {"target": 0}, "twenty-nine": {"deals": 1}, "sixteen": {}}
LONG = {"ranter": {"lives": 5}, "twenty-one": {"target": 200}, "twenty-nine": {"deals": 8}, "sixteen": {}}


def text(message):
    return marked_up_text(message).replace("\N{VARIATION SELECTOR-15}", "").replace("\N{NO-BREAK SPACE}", " ")


def line_with(message, words):
    return next(line for line in text(message).splitlines() if words in line)


def move_ids(message):
    return [button["custom_id"] for button in moves(message)]


def menus(message):
    return [part for part in walk_components(message.components) if part["type"] in (3, 8)]


def pictures(message):
    return [item for part in walk_components(message.components) for item in part.get("items", [])]


def commitment_in(message):
    return re.search(r"ommitment ([0-9a-f]{64})", text(message))[1]


def deadline_in(message):
    return int(re.search(r"Time is up <t:(\d+):R>", text(message))[1])


class Player:
    def __init__(self, room, user, member):
        self.room, self.user, self.member, self.id, self.mention = room, user, member, user.id, user.mention

    def at(self, room):
        """The same person, in another room."""
        member = self.member if room.guild is self.room.guild else room.guild.add_member(self.user)
        room.players.append(Player(room, self.user, member))
        return room.players[-1]

    async def slash(self, command, **options):
        return self._answer(await self.member.slash(self.room.channel, command, **options))

    async def press(self, message, button):
        found = labelled(message, button) if isinstance(button, str) else button
        assert found, f"no live button {button!r} among {[b['label'] for b in buttons(message)]}"
        actor = self.member if self.room.backend.get_channel(message.channel_id).guild_id else self.user
        return self._answer(await actor.click(ResponseMessage(self.room.env, message), custom_id=found["custom_id"]))

    async def press_on_table(self, label):
        return await self.press(self.room.table, label)

    async def pick(self, message, menu, values):
        shown = ResponseMessage(self.room.env, message)
        return self._answer(await self.member.select(shown, values, custom_id=menu["custom_id"]))

    def send_press(self, message, custom_id):
        """Without waiting, and as an out-of-date client might: whatever the message shows now."""
        backend = self.room.backend
        record, payload = interactions.base_payload(
            backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=backend.get_channel(message.channel_id).guild_id,
            user_id=self.id,
            data={"custom_id": custom_id, "component_type": 2},
        )
        record.source_message_id = message.id
        backend.emit("INTERACTION_CREATE", payload | {"message": dict(serializers.message_payload(backend, message))})
        return InteractionResult(self.room.env, record)

    async def press_anyway(self, message, custom_id):
        result = self.send_press(message, custom_id)
        await self.room.env.settle()
        return self._answer(result)

    def _answer(self, result):
        assert result.acknowledged, "Discord would show 'interaction failed'"
        return self.room.backend.messages[result.response.channel_id][result.response.id]

    @property
    def dms(self):
        backend = self.room.backend
        return list(backend.messages.get(backend.dm_channels.get(self.id), {}).values())

    @property
    def private(self):
        """Their ephemeral messages in the room."""
        ephemeral = (message for message in self.room.messages if message.is_ephemeral)
        return [message for message in ephemeral if int(message.interaction_metadata["user"]["id"]) == self.id]

    @property
    def hand(self):
        in_channel = [message for message in self.private if labelled(message, "Refresh")]
        by_dm = [message for message in self.dms if f"/{self.room.channel.id}>" in text(message)]
        return (by_dm or in_channel or [None])[-1]

    async def move(self):
        return await self.press(self.hand, self.room.random.choice(moves(self.hand)))

    async def take_turn(self):
        """The whole turn, which in Sweet Sixteen only Stand ends."""
        return await (self.press(self.hand, "Stand") if labelled(self.hand, "Stand") else self.move())

    def close_dms(self, code=50007):
        channel_id = self.room.backend.get_dm_channel(self.id).id
        self.room.env.inject_error("*", f"/channels/{channel_id}/messages*", status=403, code=code, times=None)


class Room:
    """One channel, and the people in it."""

    def __init__(self, world, guild, channel):
        self.world, self.env, self.backend = world, world.env, world.env.backend
        self.guild, self.channel, self.players, self.random = guild, channel, [], random.Random(1)

    def add_player(self, name=None, **permissions):
        user = self.env.create_user(f"player{len(self.backend.users)}", global_name=name)
        roles = [self.guild.create_role("staff", permissions=discord.Permissions(**permissions))] if permissions else []
        return Player(self, user, self.guild.add_member(user, roles=roles))

    @property
    def host(self):
        return self.players[0]

    @property
    def messages(self):
        return list(self.backend.messages.get(self.channel.id, {}).values())

    @property
    def public(self):
        return [m for m in self.messages if m.author_id == self.backend.bot_user.id and not m.is_ephemeral]

    @property
    def live_copies(self):
        return [message for message in self.public if labelled(message, "Rules")]

    @property
    def table(self):
        """The one live lobby or table."""
        (copy,) = self.live_copies
        return copy

    @property
    def result(self):
        return next(message for message in reversed(self.public) if labelled(message, "Rematch"))

    @property
    def pings(self):
        return [message for message in self.public if message.ping_user_ids]

    @property
    def on_turn(self):
        waited_for = [player for player in self.players if moves(player.hand)]
        assert len(waited_for) <= 1
        return waited_for[0] if waited_for else None

    @property
    def winners(self):
        return [player for player in self.players if player.mention in line_with(self.result, "🏆")]

    async def gather(self, game, **options):
        await self.host.slash(f"play {game}", **options)
        for player in self.players[1:]:
            await player.press_on_table("Join")

    async def start(self, game, **options):
        await self.gather(game, **options)
        await self.host.press_on_table("Start")

    async def play_until(self, is_reached):
        for _ in range(3000):
            if is_reached():
                return
            await self.on_turn.move()
        raise AssertionError("the game never got there")

    async def play_to(self, player):
        await self.play_until(lambda: self.on_turn is player)

    async def play_out(self):
        await self.play_until(lambda: not self.live_copies)
        return self.result

    async def play(self, game, **options):
        await self.start(game, **SHORT[game] | options)
        return await self.play_out()

    async def chat(self, count):
        for _ in range(count):
            await self.host.member.send(self.channel, "chatter")

    async def deny(self, **permissions):
        """Sets the bot's own overwrite in the channel, as an admin would."""
        await self.world.overwrite(self.channel.id, self.backend.bot_user.id, **permissions)

    async def record(self, result=None):
        return self.world.attached_json(await self.host.press(result or self.result, "Record"))


class World:
    def __init__(self, simulation, database):
        self.simulation, self.env, self.database = simulation, simulation.env, database
        self.wait, self.restart = simulation.env.advance_time, simulation.restart

    async def room(self, people, guild=None, name="games"):
        guild = guild or self.env.create_guild(f"Server {len(self.env.backend.guilds) + 1}")
        room = Room(self, guild, guild.create_text_channel(name))
        room.players = [room.add_player() for _ in range(people)]
        await self.env.settle()
        return room

    async def thread(self, parent, people, private=False):
        backend = self.env.backend
        made = backend.create_thread(parent.channel.id, "side table", backend.bot_user.id, type=12 if private else 11)
        room = Room(self, parent.guild, next(thread for thread in parent.channel.threads if thread.id == made.id))
        room.players = [room.add_player() for _ in range(people)]
        for player in room.players:
            backend.add_thread_member(made.id, player.id)
        await self.env.settle()
        return room

    async def overwrite(self, channel_id, user_id, **permissions):
        denied = discord.Permissions(**permissions).value
        self.env.backend.set_overwrite(channel_id, Overwrite(target_id=user_id, type=1, allow=0, deny=denied))
        await self.env.settle()

    def requests(self, method="", path=""):
        return [each for each in self.env.http_requests if method in each.method and re.search(path, each.path)]

    def attached(self, message):
        (attachment,) = message.attachments
        return self.env.backend.cdn.get(attachment["url"])

    def attached_json(self, message):
        return json.loads(self.attached(message))

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()
