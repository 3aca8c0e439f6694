"""A tournament as its entrants see it, in either kind of world."""

import discord

from tests.harness.messages import moves, text, with_id
from tests.harness.waiting import FallsShortError


async def grant(world, guild, user_id, **permissions):
    """Gives a member a new role, and returns that."""
    role = world.backend.create_role(guild.id, "granted", permissions=discord.Permissions(**permissions).value)
    world.backend.add_member_role(guild.id, user_id, role.id)
    await world.settle()
    return role


class Evening:
    def __init__(self, room):
        self.room, self.world, self.players = room, room.world, room.players
        self._pressed = {}  # each hand's buttons, when a move was last made on it

    @classmethod
    async def signed_up(cls, world, people, game="ranter", **options):
        """Ranter is played for one life, which takes a few moves."""
        self = cls(await world.room(people))
        await self.appoint_host()
        await self.host.slash("tournament open", game=game, **options)
        if game == "ranter":
            await self.host.slash("tournament rules", rule="lives", value="1")
        await self.enter_all()
        return self

    @classmethod
    async def begun(cls, world, people, game="ranter", **options):
        self = await cls.signed_up(world, people, game, **options)
        await self.host.press_on_table("begin:")
        return self

    async def appoint_host(self):
        """As an organiser, whose tournaments count for the league."""
        await grant(self.world, self.room.guild, self.host.id, manage_events=True)

    async def enter_all(self):
        for player in self.players:
            await player.press_on_table("enter:")

    @property
    def live(self):
        return self.room.newest_with("terms:")

    @property
    def host(self):
        return self.room.host

    @property
    def posts(self):
        """In the channel, without Discord's notices of new threads."""
        return [message for message in self.room.public if message.components]

    @property
    def crowns(self):
        return [message for message in self.room.public if "🏆" in text(message)]

    @property
    def threads(self):
        return self.room.threads

    def call_in(self, thread):
        (call,) = [message for message in thread.public if with_id(message, "rank:")]
        return call

    def seated_in(self, thread):
        """Those whom the latest round called there."""
        return [player for player in self.players if player.id in self.call_in(thread).ping_user_ids]

    def is_in_round(self, number):
        return bool(self.live) and f"Round {number} of" in text(self.live)

    def turn_of(self, player):
        """Their hand, if it has a move that they have not tried."""
        return next((hand for hand in player.hands if moves(hand) not in ([], self._pressed.get(hand.id))), None)

    async def move(self, player):
        hand = self.turn_of(player)
        self._pressed[hand.id] = moves(hand)
        try:
            await player.press(hand, self.room.random.choice(moves(hand)))
        except BaseException:
            del self._pressed[hand.id]
            raise

    async def play_until(self, is_reached, players=None, seconds=None):
        """Only `players` move, if any are named. `seconds` is the longest wait for each move."""

        def mover():
            return next(filter(self.turn_of, players or self.players), None)

        for _ in range(5000):
            await self.world.until(lambda: is_reached() or mover(), "nobody has a move", seconds)
            if is_reached():
                return
            await self.move(mover())
        raise FallsShortError("the tournament never got there")

    async def play_out(self, players=None, seconds=None):
        await self.play_until(lambda: self.crowns, players, seconds)
        (crown,) = self.crowns
        return crown

    async def play_table(self, thread):
        """Until it has one more result than now."""
        before = len(self.results_in(thread))
        await self.play_until(lambda: len(self.results_in(thread)) > before, self.seated_in(thread))
        return self.results_in(thread)[-1]

    def results_in(self, thread):
        return [message for message in thread.public if with_id(message, "record:")]

    async def points(self):
        """By player, in the order of the standings."""
        lines = text(await self.host.slash("tournament standings")).splitlines()
        rows = ((player, line) for line in lines for player in self.players if player.is_named_in(line))
        return {player: int(line.split(" · ")[1]) for player, line in rows}
