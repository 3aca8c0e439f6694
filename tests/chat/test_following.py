"""Waiting hands follow the play, pictures travel once, and both are given up in their order when they must be."""

import pytest

from bot.chat.delivery import kept
from bot.chat.delivery.load import CALM_SECONDS, LONG_CALM_SECONDS, Load, Shed
from bot.chat.delivery.painter import ANSWER, Painter
from bot.runtime import metrics
from bot.runtime.clock import Clock
from tests.harness.messages import card_on, cards, moves
from tests.harness.mortal import run_mortal

TOKENS_LAPSE = 16 * 60


async def under_way(world):
    """A trick has been played, so everyone has pressed."""
    room = await world.room(4)
    await room.start("hearts", target=0, passing=False, timer=0)
    for _ in range(4):
        await (await room.next_turn()).move()
    await room.next_turn()
    world.backend.http_requests.clear()
    return room


@pytest.fixture
async def room(world):
    return await under_way(world)


@pytest.fixture
def load(world):
    return world.simulation.bot.context.sender.load


async def play_a_card(room):
    """Returns who then has it in sight."""
    card = card_on(button := moves(room.on_turn.hand)[0])
    await room.on_turn.move(button)
    return [player for player in room.players if card in cards(player.hand)]


def limited(world):
    return world.requests(path="^/channels")


def shown_files(room):
    return [[each["id"] for each in message.attachments] for message in (room.table, *(p.hand for p in room.players))]


async def test_waiting_hands_follow_each_card_at_no_limited_request(world, room):
    for _ in range(5):
        world.backend.http_requests.clear()
        assert await play_a_card(room) == room.players
        assert limited(world) == []
        assert len(world.requests()) == 5, "the answer brings its picture, and each other message is written once"
        assert all(shown_files(room))


async def test_without_a_token_a_hand_catches_up_only_on_its_turn(world, room):
    await world.wait(TOKENS_LAPSE)
    world.backend.http_requests.clear()
    mover = room.on_turn
    assert set(await play_a_card(room)) == {mover, room.on_turn}
    assert len(world.requests("PATCH", "^/channels")) == 2, "the next hand and the table"

    world.backend.http_requests.clear()
    await world.restart()
    assert world.requests("PATCH") == [], "a restart is no reason to catch up"


async def test_an_answer_that_changes_no_picture_uploads_none(room):
    player = room.on_turn
    await player.move()
    hand = await player.press_on_table("My hand")
    (before,) = hand.attachments
    await player.press(hand, "Refresh")
    assert [each["id"] for each in hand.attachments] == [before["id"]]


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (413, 0), (400, 50035)])
async def test_an_answer_whose_upload_is_refused_goes_as_text_and_its_picture_comes_back(world, room, status, code):
    player = room.on_turn
    world.fail("POST", "*/callback", status, code)
    assert await player.move() is player.hand
    assert not player.hand.attachments
    assert await play_a_card(room) == room.players
    assert not player.hand.attachments, "refusals count towards a ban"
    await world.wait(kept.PLAIN_SECONDS + 1)
    assert player.hand.attachments


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (403, 50013), (503, 0)])
async def test_buttons_go_live_without_the_picture_when_uploads_fail(world, room, status, code):
    following = room.players[(room.players.index(room.on_turn) + 1) % 4]
    await world.wait(TOKENS_LAPSE)
    world.fail("PATCH", f"/channels/{following.hand.channel_id}/*", status, code, times=2 if status == 503 else 1)
    await room.on_turn.move()
    await world.wait(2)
    assert moves(following.hand)
    assert not following.hand.attachments
    await world.wait(kept.PLAIN_SECONDS)
    await following.move()
    assert following.hand.attachments


async def test_following_goes_first_then_the_tables_picture_then_the_hands_and_all_come_back(world, room, load):
    load.on_recovery = lambda: None  # the bot's own timers cannot be set from here
    await play_a_card(room)
    for shed in (Shed.FOLLOWING, Shed.TABLE_PICTURE, Shed.HAND_PICTURE):
        load.judge(strain=2, core_share=1, seconds=1)
        assert metrics.SHED.collect()[0].samples[0].value == shed
        mover = room.on_turn
        assert set(await play_a_card(room)) == {mover, room.on_turn}
        assert moves(room.on_turn.hand)
        assert bool(room.table.attachments) == (shed < Shed.TABLE_PICTURE)
        assert bool(room.on_turn.hand.attachments) == bool(mover.hand.attachments) == (shed < Shed.HAND_PICTURE)
    world.backend.http_requests.clear()
    while load.shed:
        load.judge(strain=0, core_share=0, seconds=CALM_SECONDS)
    await world.simulation.bot.context.repaint()
    await world.wait(1)
    assert all(shown_files(room))
    assert limited(world) == []
    assert await play_a_card(room) == room.players


@pytest.mark.parametrize(("core_share", "waits"), [(0.1, [2, 2, 2]), (0.3, [2, 8, 32, LONG_CALM_SECONDS])], ids=str)
def test_what_was_too_much_is_tried_again_the_later_the_busier_the_bot_and_the_oftener_it_failed(core_share, waits):
    load = Load(Clock(), lambda: 0, is_watched=False)
    load.judge(strain=0.9, core_share=1, seconds=1)
    assert load.shed == Shed.NOTHING
    for wait in waits:
        load.judge(strain=2, core_share=1, seconds=1)
        load.judge(strain=0, core_share=core_share, seconds=wait - 1)
        assert load.shed == Shed.FOLLOWING
        load.judge(strain=0, core_share=core_share, seconds=1)
        assert load.shed == Shed.NOTHING


def test_a_swamped_bot_sheds_everything_at_once_and_tries_no_pictures_until_it_has_room_for_them():
    load = Load(Clock(), lambda: 0, is_watched=False)
    load.judge(strain=5, core_share=1, seconds=1)
    assert load.shed == Shed.HAND_PICTURE
    load.judge(strain=0, core_share=0.4, seconds=10 * LONG_CALM_SECONDS)
    load.judge(strain=0, core_share=0.2, seconds=CALM_SECONDS / 2)
    assert load.shed == Shed.HAND_PICTURE
    load.judge(strain=0, core_share=0.2, seconds=CALM_SECONDS / 2)
    assert load.shed == Shed.TABLE_PICTURE


def test_a_long_queue_is_noticed_and_its_end_brings_the_pictures_back_unaided(monkeypatch):
    async def story(world):
        await world.restart()
        room = await under_way(world)
        with monkeypatch.context() as patch:
            patch.setattr("bot.chat.delivery.painter.Painter.backlog", 1000)
            for _ in range(3):
                await (await room.next_turn()).move()
                await world.wait(1)
            assert not any((room.table.attachments, room.on_turn.hand.attachments))
        await world.wait(4 * CALM_SECONDS)
        assert all(shown_files(room))

    run_mortal(story, 1)


def test_an_answer_does_not_queue_for_its_picture_which_follows_it(monkeypatch):
    async def story(world):
        await world.restart()
        room = await under_way(world)
        monkeypatch.setattr("bot.chat.delivery.painter.Painter.answers_waiting", 1000)
        await world.wait(3)
        world.backend.http_requests.clear()
        await (player := room.on_turn).move()
        (answer,) = world.requests("POST", "callback")
        assert answer.json["data"]["attachments"] == []
        await world.wait(1)
        assert player.hand.attachments

    run_mortal(story, 1)


def test_a_hand_that_was_slow_to_draw_does_not_bring_back_the_buttons_of_a_move_made_meanwhile(monkeypatch):
    async def story(world):
        async def slowly(painter, picture, rank=ANSWER, draw=Painter.draw):
            await world.wait(0 if rank == ANSWER else 3)
            return await draw(painter, picture, rank)

        await world.restart()
        room = await under_way(world)
        with monkeypatch.context() as patch:
            patch.setattr(Painter, "backlog", 1000)
            for _ in range(3):
                await (await room.next_turn()).move()
                await world.wait(1)
            monkeypatch.setattr(Painter, "draw", slowly)
        await world.until(lambda: not metrics.SHED.collect()[0].samples[0].value, "it still sheds", 60)
        await world.wait(1)
        await (player := room.on_turn).move()
        for _ in range(100):
            assert not moves(player.hand)
            await world.wait(0.05)

    run_mortal(story, 1)


def test_a_hard_pressed_table_whose_token_is_refused_does_not_wait_for_its_next_write(monkeypatch):
    async def story(world):
        await world.restart()
        room = await under_way(world)
        monkeypatch.setattr("bot.chat.delivery.painter.Painter.backlog", 1000)
        await (await room.next_turn()).move()
        await world.wait(5)
        for record in world.backend.interactions.values():
            if record.guild_id:
                record.expires_at = "2000"
        world.backend.http_requests.clear()
        await (await room.next_turn()).move()
        await world.wait(1)
        assert len(world.requests("PATCH", f"^/channels/{room.channel.id}/")) == 1

    run_mortal(story, 1)
