import asyncio
import random

import discord

from tests.games import FACTS
from tests.harness.messages import commitment_in, find_button, line_with, moves, table_id_on, with_id
from tests.harness.player import Player
from tests.harness.waiting import FallsShortError
from tests.loopback.outside import GROUP_DM

ON_A_TABLE = ("start:", "leave:")  # a lobby's button, and a table's
ON_A_HAND = ("move:", "refresh:")
MOST_MOVES = 5000


class Room:
    """A channel, a thread or the bot's DM, and the people in it. `players` are those who sit down to a game."""

    def __init__(self, world, channel):
        self.world, self.backend, self.channel = world, world.backend, channel
        self.guild = self.backend.guilds.get(channel.guild_id)
        self.is_shared = bool(self.guild) or channel.type == GROUP_DM  # unlike the bot's DM
        self.players, self.random = [], random.Random(1)
        self.changed = asyncio.Event()  # a message here, or a hand of someone here, was written
        self.watch = lambda message: None  # told of each public message written
        self._table_ids = [None]
        world.rooms[channel.id] = self
        for message in self.public:
            self.note(message)

    def note(self, message):
        """The world calls this for each public message written here."""
        button = with_id(message, ON_A_TABLE)
        if not self.is_shared and message.interaction_metadata:  # other DMs are hands at tables elsewhere
            button = button or with_id(message, ON_A_HAND, enabled=False)
        if button and table_id_on(button) not in self._table_ids:
            self._table_ids.append(table_id_on(button))
        self.watch(message)
        self.changed.set()

    # People

    def add_player(self, name=None, locale="en-US", **permissions):
        """A newcomer to the server, who is not among `players`."""
        return self.admit(self.world.user(name), locale, **permissions)

    def add_moderator(self):
        return self.add_player(manage_messages=True)

    def admit(self, user, locale="en-US", **permissions):
        if self.guild and user.id not in self.guild.members:
            allowed = discord.Permissions(**permissions).value
            roles = [self.backend.create_role(self.guild.id, "staff", permissions=allowed).id] if allowed else []
            self.backend.add_member(self.guild.id, user.id, roles=roles)
        if self.channel.is_thread:
            self.backend.add_thread_member(self.channel.id, user.id)
        return Player(self, user, locale)

    @property
    def host(self):
        return self.players[0]

    @property
    def movers(self):
        return [player for player in self.players if moves(player.hand)]

    @property
    def on_turn(self):
        """The first of `movers`, if any."""
        return next(iter(self.movers), None)

    @property
    def winners(self):
        return [player for player in self.players if player.mention in line_with(self.result, "🏆")]

    # What is on show

    @property
    def messages(self):
        return list(self.backend.messages.get(self.channel.id, {}).values())

    @property
    def public(self):
        return [m for m in self.messages if m.author_id == self.backend.bot_user.id and not m.is_ephemeral]

    @property
    def table_id(self):
        """Of the latest lobby or table, as its buttons give it."""
        return self._table_ids[-1]

    @property
    def live_copies(self):
        if self.is_shared:
            return [message for message in self.public if with_id(message, ON_A_TABLE)]
        return [] if self.is_over else [hand for hand in [self.host.hand] if hand]

    @property
    def table(self):
        """The one live lobby or table."""
        (copy,) = self.live_copies
        return copy

    @property
    def is_over(self):
        """The latest table's result is up."""
        return bool(self.newest_with(f"rematch:{self.table_id}"))

    @property
    def result(self):
        return self.newest_with("rematch:")

    @property
    def pings(self):
        """Other than results, which ping their winners."""
        return [message for message in self.public if message.ping_user_ids and not with_id(message, "record:")]

    @property
    def threads(self):
        """A room for each thread under this channel, the bot's own too. Seat people there with `Player.at`."""
        found = [self.backend.channels[thread_id] for thread_id in self.guild.thread_ids]
        mine = [thread for thread in found if thread.parent_id == self.channel.id]
        return [self.world.rooms.get(thread.id) or Room(self.world, thread) for thread in mine]

    def newest_with(self, name):
        return next((message for message in reversed(self.public) if find_button(message, name)), None)

    async def showing(self, name, seconds=None):
        complaint = f"no {name!r} button in the channel"
        return await self.world.until(lambda: self.newest_with(name), complaint, seconds, self.changed)

    # Playing

    async def gather(self, game, **options):
        await self.host.slash(f"play {game}", **options)
        for player in self.players[1:]:
            await player.press_on_table("join:")

    async def start(self, game, computers=0, **options):
        await self.gather(game, **options)
        for _ in range(computers):
            await self.host.press_on_table("add:")
        if self.is_shared:  # in a DM it starts at once
            await self.host.press_on_table("start:")

    async def next_turn(self, seconds=None):
        """Waits for somebody's buttons to go live. None once the result is up."""
        await self.world.until(lambda: self._ready() or self.is_over, "nobody has a move", seconds, self.changed)
        return None if self.is_over else self._ready()

    async def play_until(self, is_reached, seconds=None):
        """`seconds` is the longest wait for each move."""
        for _ in range(MOST_MOVES):
            await self.world.until(lambda: self._ready() or is_reached(), "nobody has a move", seconds)
            if is_reached():
                return
            await self._ready().move()
        raise FallsShortError("the game never got there")

    async def play_to(self, player):
        await self.play_until(lambda: player in self.movers)

    async def play_out(self, seconds=None):
        await self.play_until(lambda: self.is_over, seconds)
        return self.result

    async def play(self, game, **options):
        await self.start(game, **FACTS[game].SHORT | options)
        return await self.play_out()

    async def record(self, result=None):
        return self.world.attached_json(await self.host.press(result or self.result, "record:"))

    async def commitment(self):
        return commitment_in(await self.host.press_on_table("fair:"))

    def _ready(self):
        return next((player for player in self.movers if not player.has_moved), None)

    # What others do to the place

    async def chat(self, count):
        for _ in range(count):
            self.backend.create_message(self.channel.id, self.host.id, "chatter")
        await self.world.settle()

    async def deny(self, **permissions):
        """Sets the bot's own overwrite in the channel, as an admin would."""
        await self.world.overwrite(self.channel.id, self.backend.bot_user.id, **permissions)

    async def set_thread(self, **state):
        """`locked` or `archived`, which only the loopback Discord enforces."""
        self.backend.edit_channel(self.channel.id, {}, thread_metadata=state)
        await self.world.settle()
