"""What stopping and leaving cost, and that each answer says what will really happen."""

import pytest

from tests.events.tournaments.evening import Evening
from tests.harness.messages import labelled, line_with, text


async def with_moderator(world, people):
    room = await world.room(people - 1)
    room.players.append(moderator := room.add_moderator())
    return room, moderator


def places(world):
    return dict(world.query("SELECT user_id, place FROM results WHERE place"))


async def test_a_moderator_who_is_playing_has_one_vote_or_stops_the_game_as_its_loser(world):
    room, moderator = await with_moderator(world, 3)
    await room.start("twenty-one", timer=0)
    await room.play_to(moderator)
    await moderator.move()
    answer = await moderator.slash("stop")
    assert "1 of the 2 needed" in text(answer)
    assert "puts you last" in text(answer)
    assert not room.is_over
    assert "For you it counts as last place" in text(await moderator.press(answer, "Stop it now"))
    assert moderator.shown in line_with(room.result, "counts as a loss")
    assert places(world) == {moderator.id: 4}, "behind the computer too"


async def test_a_moderator_who_is_knocked_out_cannot_stop_their_loss_from_counting(world):
    room = await world.room(0)
    room.players = [room.add_moderator() for _ in range(6)]
    await room.start("ranter", lives=1, timer=0)
    await room.play_until(lambda: any("out of lives" in text(player.hand) for player in room.players))
    loser = next(player for player in room.players if "out of lives" in text(player.hand))
    answer = await loser.slash("stop")
    assert "vote" not in text(answer)
    assert "your place stands" in text(await loser.slash("leave"))
    await loser.press(answer, "Stop it now")
    assert places(world) == {loser.id: 6}


async def test_a_moderator_calls_off_a_game_freely_before_their_first_turn(world):
    room, moderator = await with_moderator(world, 3)
    await room.start("twenty-one")
    assert "unscored" in text(await moderator.slash("stop"))
    assert places(world) == {}


async def test_stopping_at_once_needs_the_permission_still(world):
    room = await world.room(3)
    await room.start("twenty-one")
    assert "Manage Messages" in text(await room.host.press_anyway(room.table, f"concede:{room.table_id}"))
    assert not room.is_over


async def test_at_a_tournaments_table_stop_and_leave_say_what_they_do_and_a_moderator_gains_nothing(world):
    room, moderator = await with_moderator(world, 4)
    evening = Evening(room)
    await room.host.slash("tournament open", game="twenty-nine", rounds=2)
    for player in room.players:
        await player.press_on_table("enter:")
    await room.host.press_on_table("begin:")
    await world.until(lambda: moderator.hands, "nothing is dealt", 60)
    (thread,) = [thread for thread in evening.threads if thread.live_copies]
    leaver = next(player for player in room.players[:-1] if not evening.turn_of(player)).at(thread)
    left = await leaver.slash("leave")
    assert "no points" in text(left)
    assert "press **Enter** again" in text(left)
    await leaver.press(left, "Come back")
    answer = await moderator.at(thread).slash("stop")
    assert "only this table, not the tournament" in text(answer)
    assert "unscored" not in text(await moderator.at(thread).press(answer, "Stop it now"))
    assert "unscored" not in text(evening.results_in(thread)[-1])
    points = await evening.points()
    assert points.pop(moderator) == 0
    assert min(points.values()) > 0


async def test_a_second_removal_says_that_it_is_one_and_the_queue_stays_closed_to_them(world):
    room = await world.room(3)
    await room.start("twenty-one", timer=0)
    moderator, queued = room.add_moderator(), room.add_player()
    await queued.press_on_table("queue:")
    for troll in (room.host, queued):
        assert "from play here" in text(await moderator.slash("moderate remove", player=troll))
        again = await moderator.slash("moderate remove", player=troll)
        assert "already been removed" in text(again)
        assert again.is_ephemeral
    assert "You were removed" in text(await queued.press_on_table("queue:"))


async def test_the_queue_promises_no_dm_to_someone_who_takes_none(world):
    room = await world.room(2)
    await room.start("twenty-one")
    late = room.add_player()
    world.query("INSERT INTO people (id, wants_dms) VALUES (?, 0)", late.id)
    answer = text(await late.press_on_table("queue:"))
    assert "you will play here" in answer
    assert "by DM" not in answer


@pytest.fixture(params=["barred", "gone", "timed out", "shut out"])
def keep_away(request, world):
    async def befall(room, player):
        match request.param:
            case "barred":
                await room.add_moderator().slash("moderate bar", player=player)
            case "gone":
                world.backend.remove_member(room.guild.id, player.id)
            case "timed out":
                world.backend.edit_member(room.guild.id, player.id, {"timed_out_until": "2099-01-01T00:00:00+00:00"})
            case "shut out":
                await world.overwrite(room.channel.id, player.id, view_channel=True)
        await world.settle()

    return befall


async def test_someone_who_cannot_be_there_is_not_dealt_in_at_start(world, keep_away):
    room = await world.room(3)
    await room.gather("ranter")
    _, present, absent = room.players
    await keep_away(room, absent)
    await room.host.press_on_table("start:")
    assert present.hand
    assert absent.shown not in text(room.table)
    assert absent.hands == []


@pytest.mark.parametrize("opens_by", ["play", "rematch"])
async def test_someone_who_cannot_be_there_is_not_seated_from_the_queue_or_invited(world, keep_away, opens_by):
    room = await world.room(2)
    await room.start("ranter")
    absent, present = room.add_player(), room.add_player()
    for player in (absent, present):
        await player.press_on_table("queue:")
    await room.add_moderator().slash("stop")
    for player in (absent, room.players[1]):
        await keep_away(room, player)
    lobby = await (room.host.slash("play ranter") if opens_by == "play" else room.host.press(room.result, "Rematch"))
    assert labelled(lobby, "Start")
    assert present.shown in text(lobby)
    assert absent.shown not in text(lobby)
    assert "Invited" not in text(lobby)


async def test_a_bar_withdraws_an_invitation(world):
    room = await world.room(2)
    lobby = await room.host.press(await room.play("ranter"), "Rematch")
    assert "Invited" in text(lobby)
    await room.add_moderator().slash("moderate bar", player=room.players[1])
    assert "Invited" not in text(room.table)
