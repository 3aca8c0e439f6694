import pytest

from tests.chat.test_outages import disconnect
from tests.chat.test_privacy import erase, export, is_on_disk
from tests.harness.messages import buttons, labelled, text
from tests.harness.player import Player

HOUR, DAY = 3600, 86400


@pytest.fixture
async def room(world):
    return await world.room(3)


async def challenge(room, game="ranter", **options):
    return await room.host.slash("challenge", player=room.players[1], game=game, **options)


async def accepted(room, game="ranter", **options):
    """The thread that the two play in."""
    await room.players[1].press(await challenge(room, game, **options), "Accept")
    (thread,) = room.threads
    for player in room.players[:2]:
        player.at(thread)
    return thread


async def test_only_the_person_invited_answers_and_only_the_challenger_withdraws(room):
    challenger, rival, stranger = room.players
    message = await challenge(room)
    assert list(message.ping_user_ids) == [rival.id]
    assert f"{challenger.shown} challenges {rival.mention} to Ranter Go Round" in message.content
    for player in (challenger, stranger):
        for label in ("Accept", "Decline"):
            assert "Only the person who was challenged" in text(await player.press(message, label))
    assert "Only the challenger" in text(await rival.press(message, "Withdraw"))
    await challenger.press(message, "Withdraw")
    assert "was withdrawn" in text(message)
    assert not buttons(message)
    assert not room.threads
    assert room.world.query("SELECT * FROM challenges") == []


async def test_a_challenge_outlasts_a_restart_and_its_game_takes_a_week(world, room):
    challenger, rival, stranger = room.players
    message = await challenge(room)
    await world.restart(20 * HOUR)
    await rival.press(message, "Accept")
    (thread,) = room.threads
    assert f"/{thread.channel.id}" in text(message)
    assert labelled(await stranger.slash("play ranter"), "Start"), "the channel is free"
    for player in (challenger, rival):
        player.at(thread)
    for day in range(8):
        await world.wait(22 * HOUR)
        if day == 3:
            await world.restart(60)
        if player := await thread.next_turn():
            await player.move()
    result = await thread.play_out()
    assert (await thread.record(result))["stand_in_moves"] == []
    assert len(room.threads) == 1
    (winner,) = thread.winners
    loser = rival if winner.id == challenger.id else challenger
    assert "**1–0**" in text(await winner.slash("stats", player=loser))
    assert "**0–1**" in text(await loser.slash("stats", player=winner))
    assert "–" not in text(await stranger.slash("stats", player=winner))


async def test_partners_are_computers_and_the_two_are_rivals(room):
    thread = await accepted(room, "twenty-nine")
    record = await thread.record(await thread.play_out())
    assert [seat["player"] for seat in record["seats"]] == ["human", "human", "normal", "normal"]


async def test_rematch_challenges_the_same_person_and_a_second_rematch_accepts(room):
    thread = await accepted(room, timer=7200)
    result = await thread.play_out()
    first, second = thread.players
    assert "Only the two who played" in text(await thread.admit(room.players[2].user).press(result, "Rematch"))
    again = await second.press(result, "Rematch")
    assert list(again.ping_user_ids) == [first.id]
    assert "2 h a turn" in text(again)
    await first.press(result, "Rematch")
    assert "was accepted" in text(again)
    assert await thread.next_turn()


async def test_rematch_from_a_dm_is_posted_where_the_game_was(room):
    thread = await accepted(room)
    await thread.play_out()
    assert "Your challenge is posted" in text(await thread.host.press(thread.host.hand, "Rematch"))
    assert list(thread.newest_with("Accept").ping_user_ids) == [room.players[1].id]


async def test_without_a_thread_the_table_stands_beside_the_channels_own(room):
    await room.deny(create_public_threads=True)
    await room.players[1].press(await challenge(room), "Accept")
    assert not room.threads
    assert room.newest_with("My hand")
    assert labelled(await room.players[2].slash("play ranter"), "Start")


async def test_a_challenger_who_is_asleep_when_a_quick_game_is_accepted_loses_nothing(world, room):
    thread = await accepted(room, timer=60)
    rival = thread.players[1]
    while not thread.is_over:
        await (rival.move() if rival in thread.movers else world.wait(30))
    assert world.query("SELECT place FROM results WHERE user_id = ?", room.host.id) == [(None,)]


@pytest.mark.parametrize(("downtime", "left"), [(600, DAY), (10 * HOUR, 14 * HOUR)])
async def test_it_lapses_after_a_day_with_a_short_outage_given_back(world, room, downtime, left):
    message = await challenge(room)
    await disconnect(world, downtime)
    await world.wait(left - 60)
    assert labelled(message, "Accept")
    await world.wait(120)
    assert "not answered in time" in text(message)
    assert not buttons(message)
    assert world.query("SELECT * FROM challenges_unanswered") == []


async def test_oneself_and_a_bot_get_a_plain_answer(world, room):
    assert "can't challenge yourself" in text(await room.host.slash("challenge", player=room.host, game="ranter"))
    bot = Player(room, world.backend.bot_user)
    assert "is a bot" in text(await room.host.slash("challenge", player=bot, game="ranter"))
    assert not room.public


async def test_a_refusal_is_not_asked_again_for_a_day_even_after_an_erasure(world, room):
    await room.players[1].press(await challenge(room), "Decline")
    await erase(room.host)
    assert "wait a day" in text(await challenge(room))
    await world.wait(DAY)
    assert labelled(await challenge(room), "Accept")


async def test_withdrawing_buys_one_more_ping_and_no_more(room):
    first = await challenge(room)
    assert "already a challenge between you two" in text(await challenge(room, "hearts"))
    await room.host.press(first, "Withdraw")
    await room.host.press(await challenge(room, "hearts"), "Withdraw")
    assert "wait a day" in text(await challenge(room))


async def test_nobody_can_challenge_the_whole_server(room):
    answers = [await room.host.slash("challenge", player=room.add_player(), game="ranter") for _ in range(6)]
    assert len(room.public) == 5
    assert "Too many of your challenges" in text(answers[-1])


async def test_someone_who_takes_no_pings_is_named_in_text(room):
    rival = room.players[1]
    await rival.press(await rival.slash("preferences"), "Turn pings off")
    message = await challenge(room)
    assert not message.ping_user_ids
    assert rival.is_named_in(message.content)


async def test_a_person_can_refuse_all_challenges(world, room):
    rival, message = room.players[1], await challenge(room)
    page = await rival.press(await rival.slash("preferences"), "Refuse challenges")
    assert "was declined" in text(message)
    assert "can't be challenged" in text(await room.players[2].slash("challenge", player=rival, game="ranter"))
    assert world.attached_json(await export(rival))["challenges_refused"] is True
    await rival.press(page, "Allow challenges")
    assert labelled(await room.players[2].slash("challenge", player=rival, game="ranter"), "Accept")


@pytest.mark.parametrize(("barred", "refusal"), [(0, "has barred you"), (1, "can't be challenged")])
async def test_a_bar_closes_a_challenge_and_allows_no_other(room, barred, refusal):
    message = await challenge(room)
    await room.add_moderator().slash("moderate bar", player=room.players[barred])
    assert "no longer open" in text(message)
    assert refusal in text(await challenge(room))


async def test_someone_who_cannot_see_the_channel_is_not_challenged(world, room):
    await world.overwrite(room.channel.id, room.players[1].id, view_channel=True)
    assert "can't be challenged" in text(await challenge(room))


async def test_a_deleted_challenge_is_not_posted_again(world, room):
    world.backend.delete_message(room.channel.id, (await challenge(room)).id)
    await world.settle()
    assert not room.public
    assert world.query("SELECT * FROM challenges") == []


async def test_an_open_challenge_is_exported_and_erased(world, room):
    rival, message = room.players[1], await challenge(room)
    (exported,) = world.attached_json(await export(rival))["challenges"]
    assert exported["is_challenger"] is False
    await erase(rival)
    assert "no longer open" in text(message)
    assert not is_on_disk(world, rival.id)
