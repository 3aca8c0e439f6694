"""The one delivery, under Discord's global limit and in the hands of an event."""

from dataclasses import replace

from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import Message, Urgency, Wanted
from bot.chat.delivery.sender import BURST
from bot.chat.screens.layout import Screen
from tests.harness.messages import text
from tests.harness.mortal import run_mortal

TABLES, TOKENS_LAPSE = 10, 16 * 60


def test_in_a_long_queue_awaited_hands_go_first_and_every_message_follows():
    async def story(world):
        world.settings = replace(world.settings, first_dms=4 * TABLES)
        rooms = [await world.room(4) for _ in range(TABLES)]
        await world.restart()
        for room in rooms:
            await room.start("eights", timer=0)
            await room.next_turn()
        await world.wait(5)
        await world.stop()
        world.query("UPDATE displays SET snapshot = json_remove(snapshot, '$.revision')")  # so that all is repainted
        world.backend.http_requests.clear()
        await world.restart(TOKENS_LAPSE)
        edited = [int(each.path.rpartition("/")[2]) for each in world.backend.http_requests if each.method == "PATCH"]
        hands = [player.hand.id for room in rooms for player in room.players]
        assert sorted(edited) == sorted([*hands, *(each.id for room in rooms for each in room.public)])
        # The first burst goes to whoever asks first, and the last of the awaited may be overtaken on the way.
        assert {room.on_turn.hand.id for room in rooms} <= {*edited[: TABLES + 3 * BURST]}

    run_mortal(story, 1)


class Notices(Board):
    """All that an event has to write."""

    def __init__(self, context, channel_id):
        super().__init__(1, context.sender, context.clock, context.background)
        self.channel_id, self.lines, self.stored = channel_id, {}, None

    def plan(self):
        return [self._wanted(role, kind, line) for (role, kind), line in self.lines.items()]

    def progress(self):
        return 0, False

    async def store(self, text):
        self.stored = text

    def _wanted(self, role, kind, line):
        opening = Message(role, channel=self.channel_id, kind=kind)
        return Wanted(opening.key, line, lambda: Screen(line), Urgency.NEW_MESSAGE, opening, mark=role)


async def test_an_event_names_its_own_messages_and_only_the_lasting_ones_outlive_its_plan(world):
    room = await world.room(1)
    board = Notices(world.simulation.bot.context, room.channel.id)

    async def shown(lines):
        board.lines = lines
        board.refresh()
        await world.settle()
        return [*map(text, room.public)]

    assert await shown({("offer", "live"): "an offer", ("season", "lasting"): "a season"}) == ["an offer", "a season"]
    board, stored = Notices(world.simulation.bot.context, room.channel.id), board.stored
    board.restore(stored, opened=world.now)
    assert await shown({("offer", "live"): "a better offer"}) == ["a better offer", "a season"]
    assert await shown({}) == ["a season"]
