"""People who play on through crashes. They go by what Discord shows, and repeat a move that got no answer."""

from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime

from bot.chat.delivery.reply import TOKEN_SECONDS
from rules.registry import GAMES
from tests.games import FACTS
from tests.harness.messages import buttons, is_advice, moves, table_id_on, text, with_id
from tests.harness.presser import Presser
from tests.harness.waiting import FallsShortError

ASIDES = 0.1  # the share of turns before which somebody does something else
TIMER = 30


class Party(ABC):
    def __init__(self, room, audit):
        self.room, self.world, self.random, self.audit = room, room.world, room.world.random, audit
        self.steps, self.is_done = 0, False  # a step is progress that people can see
        self._presser = Presser(self.world, audit)

    @abstractmethod
    async def act(self):
        """Does the next thing, if there is one. Raises `FallsShortError` if that gets no answer."""

    async def play(self, patience):
        """`patience` is in seconds of the bot being up."""
        waited = 0
        while not self.is_done:
            steps, pause = self.steps, self.random.uniform(0.2, 1)
            await self.world.wait(pause)
            await self.world.is_up.wait()
            with suppress(FallsShortError):
                await self.act()
            waited = waited + pause if self.steps == steps else 0
            if waited > patience:
                shown = [*self.room.public, *(hand for player in self.room.players for hand in player.hands)]
                raise FallsShortError(f"{type(self).__name__} stalled at {[*map(text, shown)]}")

    async def step(self, action):
        await action
        self.steps += 1

    async def move(self, player, hand):
        """Whether it was taken."""
        if is_taken := await self._presser.move(player, hand):
            self.steps += 1
        return is_taken

    async def move_somewhere(self):
        """At any table that awaits one of them."""
        if turns := [(player, hand) for player in self.room.players for hand in player.hands if moves(hand)]:
            await self.move(*self.random.choice(turns))

    async def fetch_hand(self, rooms):
        """In the channel, for someone who is told to play there, or whose hand no token can still repaint."""
        for player in self.room.players:
            for hand in player.hands:
                age = self.world.now - datetime.fromisoformat(hand.edited_timestamp or hand.timestamp).timestamp()
                if hand.is_ephemeral and age > TOKEN_SECONDS and with_id(hand, "refresh:"):
                    return await player.press(hand, "refresh:")
        for ping in (ping for room in rooms for ping in room.pings if is_advice(ping)):
            player = next(player for player in self.room.players if player.id in ping.ping_user_ids)
            return await player.press(ping, "hand:")
        for ping in (
            ping for room in rooms for ping in room.pings if with_id(ping, "hand:") and not with_id(ping, "rank:")
        ):
            for player in self.room.players:
                if player.id in ping.ping_user_ids and not player.hands_at(table_id_on(with_id(ping, "hand:"))):
                    return await player.press(ping, "hand:")  # their turn has come, and they have yet to look
        return None

    async def browse(self, player, message, starts):
        """Presses one of these buttons, if there is any."""
        if found := [button for button in buttons(message) if button.get("custom_id", "").startswith(starts)]:
            return await player.press(message, self.random.choice(found))
        return None


class TableParty(Party):
    """One game, in a channel or in the bot's DM."""

    def __init__(self, room, audit, game, timer=TIMER):
        super().__init__(room, audit)
        self.game, self._options = game, FACTS[game].SHORT | {"level": self.random.choice(("easy", "normal"))}
        self._options["timer"] = timer if room.players[1:] else 0

    @classmethod
    async def gathered(cls, world, guild, audit, game):
        people = min(world.random.randint(0, 4), GAMES[game].seats[-1])
        room = await (world.room(people, guild) if people else world.dm())
        for player in room.players[:people]:
            if world.random.random() < 0.4:
                player.close_dms()
        return cls(room, audit, game)

    async def act(self):
        room = self.room
        if room.is_over:
            self.is_done = True
            await self.browse(room.host, room.result, ("record:", "replay:", "review:", "fair:"))
        elif room.table_id is None and room.host.hands:  # in a DM, dealt by a /play whose answer was cut off
            await room.host.slash("hand")
        elif room.table_id is None:
            await room.host.slash(f"play {self.game}", **self._options)
        elif lobby := room.newest_with("start:"):
            absent = [player for player in room.players if player.shown not in text(lobby)]
            await self.step(absent[0].press(lobby, "join:") if absent else room.host.press(lobby, "start:"))
        elif away := [player for player in room.players if with_id(player.hand, "back:")]:
            await away[0].press(away[0].hand, "back:")
        elif not await self.fetch_hand([room]) and (movers := room.movers):
            player = self.random.choice(movers)
            await (self._aside(player) if self.random.random() < ASIDES else self.move(player, player.hand))

    async def _aside(self, player):
        room = self.room
        match self.random.choice(("hand", "hint", "table", "chat", "delete", "dawdle")):
            case "hand":
                await player.slash("hand")
            case "hint":
                await self.browse(player, player.hand, ("hint:", "refresh:"))
            case "table" if room.guild:
                await player.slash("table")
            case "chat" if room.guild:
                await room.chat(6)
            case "delete" if room.guild and room.live_copies:
                self.world.backend.delete_message(room.channel.id, room.live_copies[-1].id)
            case "dawdle" if self._options["timer"]:
                self.audit.late |= {(int(room.table_id), each.id) for each in room.players}
                await self.world.wait(TIMER + 5)


class GroupParty(TableParty):
    """In a group DM, where nothing follows a crash until somebody presses."""

    async def act(self):
        room = self.room
        if room.table_id is None and room.host.last_answer:
            await room.host.slash("table")  # the lobby's answer was cut off
        if room.table_id and not room.is_over and self.random.random() < 2 * ASIDES:
            await self.random.choice(room.players).slash(self.random.choice(("hand", "table")))
        await super().act()


class TournamentParty(Party):
    def __init__(self, room, audit, game):
        super().__init__(room, audit)
        self.game, self.rounds = game, 2
        self._rules, self._entering = [*FACTS[game].SHORT.items()], room.players.copy()
        room.players[-1].close_dms()

    async def act(self):
        room, host = self.room, self.room.host
        if any("🏆" in text(message) for message in room.public):
            self.is_done = True
            self.audit.seen["tournaments finished"] += 1
        elif not room.public:
            await host.slash("tournament open", game=self.game, rounds=self.rounds)
        elif self._rules:
            rule, value = self._rules[-1]
            await self.step(host.slash("tournament rules", rule=rule, value=str(value)))
            self._rules.pop()
        elif self._entering:
            await self.step(self._entering[-1].press_on_table("enter:"))
            self._entering.pop()
        elif asked := [player for player in room.players if player.shown in self._yet_to_answer()]:
            await self.step(asked[0].press_on_table("enter:"))
        elif sign_up := room.newest_with("begin:"):
            await host.press(sign_up, "begin:")
        elif not await self.fetch_hand(room.threads):
            await self.move_somewhere()

    def _yet_to_answer(self):
        """Whether they will play on, after outages that came to half an hour."""
        live = self.room.newest_with("enter:")
        return text(live).partition("Yet to answer")[2] if live else ""


class DailyParty(Party):
    """Each plays the day's deal in turn, and looks at what follows it."""

    def __init__(self, room, audit):
        super().__init__(room, audit)
        self._waiting = room.players.copy()

    async def act(self):
        player = self._waiting[-1]
        newest = next((message for message in reversed(player.private) if buttons(message)), None)
        if with_id(newest, "share:"):
            self._waiting.pop()
            self.is_done = not self._waiting
            self.audit.seen["daily deals finished"] += 1
            await self.step(self.browse(player, newest, ("share:", "par:", "dailyboard:", "dailyreview:")))
        elif not moves(newest) or not await self.move(player, newest):
            await player.slash("daily")


class ChallengeParty(Party):
    def __init__(self, room, audit, game):
        super().__init__(room, audit)
        self.game = game

    async def act(self):
        room, (challenger, rival) = self.room, self.room.players
        if any(place.result for place in (room, *room.threads)):  # the channel, if no thread could be made
            self.is_done = True
            self.audit.seen["challenges played"] += 1
        elif not room.public:
            await challenger.slash("challenge", player=rival, game=self.game, timer=0)
        elif message := room.newest_with("accept:"):
            await self.step(rival.press(message, "accept:"))
        elif not await self.fetch_hand([room, *room.threads]):
            await self.move_somewhere()
