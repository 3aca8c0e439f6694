"""Nobody can undo a loss, take away another's game, or hold a table or a channel hostage."""

import pytest

from tests.harness.messages import deadline_in, labelled, line_with, text, with_id

DAY = 86400


def results(world):
    return {user: rest for user, *rest in world.query("SELECT user_id, place, won, forfeit FROM results")}


async def erase(player):
    await player.press(await player.press(await player.slash("privacy"), "erase:ask"), "erase:yes")


async def until_the_cards_favour(room, loser, deed):
    """Plays games in which `deed` costs someone the game, until their cards would have won one."""
    for _ in range(30):
        await room.start("ranter", lives=1)
        await deed()
        await room.play_out(70)
        if (record := await room.record())["winners"] == [room.players.index(loser)]:
            return record
    raise AssertionError("their cards never came out on top")


async def test_someone_who_presses_nothing_has_lost_whatever_their_cards(world):
    room = await world.room(2)
    idler, other = room.players

    async def stay_idle():
        await room.play_to(idler)
        await world.wait(61)

    record = await until_the_cards_favour(room, idler, stay_idle)
    assert room.winners == [other]
    assert record["outcome"] == {"winners": [1], "places": [2, 1], "forfeits": [{"seat": 0, "reason": "absent"}]}
    assert line_with(room.result, f"{idler.shown} ·").endswith("absent")
    assert "1 turn taken by a computer" in text(room.result)
    assert "counts as a loss" in text(idler.hand)


async def test_a_win_by_forfeit_says_so_on_the_result_and_in_the_hand(world):
    room = await world.room(2)
    leaver, stayer = room.players
    await until_the_cards_favour(room, leaver, lambda: leaver.slash("leave"))
    assert line_with(room.result, "🥇") == f"🥇 {stayer.shown} · won by forfeit"
    assert "You won!" in text(stayer.hand)
    assert f"{leaver.shown} · left" in text(stayer.hand)


async def test_those_who_are_out_cannot_void_the_final(world):
    room = await world.room(5)
    await room.start("ranter", lives=1)
    await room.play_until(lambda: "Deal 4" in text(room.table))
    refusals = [text(await player.slash("stop")) for player in room.players if "out of lives" in text(player.hand)]
    assert ["Only the people still in the game" in refusal for refusal in refusals] == [True] * 3
    assert "🏆" in text(await room.play_out())


@pytest.mark.parametrize("afterwards", ["leave", "stop", "delete the channel"])
async def test_a_leavers_last_place_is_recorded_whatever_happens_to_the_table(world, afterwards):
    room = await world.room(2)
    await room.start("twenty-one")
    first, second = room.players
    await first.slash("leave")
    if afterwards == "delete the channel":
        room.backend.delete_channel(room.channel.id)
        await world.settle()
    else:
        await second.slash(afterwards)
    others = [3, 0, "left"] if afterwards == "leave" else [None, 0, None]
    assert results(world) == {first.id: [4, 0, "left"], second.id: others}
    assert world.query("SELECT played, won FROM totals WHERE user_id = ?", first.id) == [(1, 0)]


@pytest.mark.parametrize("way_out", ["leave", "stop", "walk away"])
async def test_alone_there_is_no_way_out_of_a_game_that_keeps_a_streak(world, way_out):
    room = await world.room(1)
    await room.play("ranter")
    world.query("UPDATE totals SET streak = 5")
    await room.start("ranter", lives=5)
    await room.host.move()
    if way_out == "walk away":
        await world.wait(7 * DAY + 1)
    elif labelled(answer := await room.host.slash(way_out), "Leave"):
        await room.host.press(answer, "Leave")
    assert world.query("SELECT played, streak FROM totals") == [(2, 0)]
    assert "counts as a loss" in text(room.result)


async def test_after_an_erasure_the_computers_keep_their_names_and_the_game_still_counts(world):
    room = await world.room(2)
    await room.start("twenty-one", target=0)
    leaver, stayer = room.players
    assert f"{leaver.shown} · {stayer.shown} · 🤖 Oak · 🤖 Elm" in text(room.table)
    await erase(leaver)
    assert f"*Former player (seat 1)* (left) · {stayer.shown} · 🤖 Oak · 🤖 Elm" in text(room.table)
    assert with_id(stayer.hand, "hint:") is None
    room.players.remove(leaver)
    await room.play_out()
    assert results(world)[None] == [4, 0, "left"]
    assert world.query("SELECT level FROM totals") == [("",)]


async def test_someone_who_was_knocked_out_keeps_their_result_when_everyone_else_walks_out(world):
    room = await world.room(3)
    await room.start("ranter", lives=1)
    await room.play_until(lambda: "Deal 2" in text(room.table))
    out = next(player for player in room.players if "out of lives" in text(player.hand))
    await out.slash("leave")
    mover = room.on_turn
    for player in (*(player for player in room.players if player not in (out, mover)), mover):
        await player.slash("leave")
    assert results(world)[out.id] == [1, 1, None]


async def test_a_vote_is_recounted_when_someone_leaves(world):
    room = await world.room(4)
    await room.start("twenty-nine")
    for player in room.players[:2]:
        await player.slash("stop")
    await room.players[2].slash("leave")
    assert "was stopped" in text(room.result)


async def test_a_vote_lapses(world):
    room = await world.room(2)
    await room.start("ranter", timer=0)
    await room.host.slash("stop")
    await world.wait(301)
    assert "Votes to stop" not in text(room.table)
    assert "1 of the 2 needed" in text(await room.players[1].slash("stop"))


async def queue_up(room, count):
    await room.start("ranter")
    queued = [room.add_player() for _ in range(count)]
    for player in queued:
        await player.press_on_table("queue:")
    await room.add_moderator().slash("stop")
    return queued


async def test_a_queue_outlasts_a_lobby_opened_by_mistake_and_one_too_small_for_it(world):
    room = await world.room(2)
    *seated, last = await queue_up(room, 4)
    await room.host.slash("play sixteen")
    await room.host.slash("stop")
    await room.host.slash("play twenty-nine")
    assert all(f"{player.shown} · from the queue" in text(room.table) for player in seated)
    assert line_with(room.table, "Waiting") == f"Waiting for a seat: {last.shown}"
    await seated[0].press_on_table("Leave")
    assert f"{last.shown} · from the queue" in text(room.table)


async def test_a_place_in_the_queue_can_be_given_back_between_tables(world):
    room = await world.room(2)
    (queued,) = await queue_up(room, 1)
    assert "You left the queue" in text(await queued.slash("leave"))
    assert queued.shown not in text(await room.host.slash("play ranter"))


async def test_rematch_invites_only_those_for_whom_it_has_a_seat(world):
    room = await world.room(4)
    await room.start("twenty-nine")
    for _ in range(2):
        await room.add_player().press_on_table("queue:")
    await room.add_moderator().slash("stop")
    lobby = await room.host.press(room.result, "Rematch")
    assert line_with(lobby, "Invited") == f"Invited back: {room.players[1].shown}"


async def test_nobody_is_rated_in_a_game_that_they_never_agreed_to_play(world):
    room = await world.room(2)
    (queued,) = await queue_up(room, 1)
    await room.start("sixteen")
    await room.play_out(70)
    assert world.query("SELECT user_id FROM totals ORDER BY 1") == [(player.id,) for player in room.players]
    assert world.query("SELECT count(*) FROM ratings WHERE user_id = ?", queued.id) == [(0,)]
    assert "does not count for you" in text(queued.hand)


async def test_only_a_finished_game_between_people_is_remembered_and_the_lobby_says_so(world):
    room = await world.room(1)
    await room.play("ranter", kings=True)
    room.players.append(room.add_player())
    await room.start("ranter", cry=True)
    await room.add_moderator().slash("stop")
    assert "House rules" not in text(await room.host.slash("play ranter"))
    await room.host.slash("stop")
    await room.play("ranter", ties="all")
    assert "Carried over from the last game: `ties`." in text(await room.host.slash("play ranter", lives=2))


@pytest.mark.parametrize("fate", ["banned", "timed out"])
async def test_someone_banned_or_timed_out_does_not_go_on_playing_by_dm(world, fate):
    room = await world.room(4)
    await room.start("twenty-one", timer=0)
    troll = room.on_turn
    await troll.move()
    await room.play_to(troll)
    if fate == "banned":
        room.backend.remove_member(room.guild.id, troll.id)
    else:
        room.backend.edit_member(room.guild.id, troll.id, {"timed_out_until": "2099-01-01T00:00:00+00:00"})
    await world.wait(61)
    await troll.move()
    assert f"{troll.shown} (removed)" in text(room.table)
    assert "can't come back" in text(await troll.press_anyway(troll.hand, f"back:{room.table_id}"))


async def test_checks_of_membership_keep_within_their_share_of_requests(world):
    room = await world.room(20)
    await room.start("ranter", timer=0)
    world.backend.http_requests.clear()
    for _ in range(20):
        await room.on_turn.move()
    assert len(world.requests("GET", "/members/")) == 8
    await world.wait(1)
    await room.play_until(lambda: len(world.requests("GET", "/members/")) == 16)


async def test_stalling_shortens_the_clock_and_then_costs_the_seat(world):
    room = await world.room(4)
    await room.start("twenty-one", target=200)
    troll, clocks = room.on_turn, []
    while "unseated for stalling" not in text(room.table):
        await room.play_to(troll)
        clocks.append(deadline_in(troll.hand) - world.now)
        assert ("will cost the seat" in text(troll.hand)) == (clocks[-1] < 60)
        await world.wait(clocks[-1] - 2)
        await troll.move()
    assert clocks == [60, 60, 60, 30, 30, 15, 15]
    assert deadline_in(room.on_turn.hand) == world.now + 60


async def test_timing_out_and_coming_back_works_only_so_often(world):
    room = await world.room(4)
    await room.start("twenty-one", target=200)
    troll, returns = room.on_turn, 0
    while "unseated for stalling" not in text(room.table):
        if labelled(troll.hand, "Come back"):
            await troll.press(troll.hand, "Come back")
            returns += 1
        await room.play_to(troll)
        await world.wait(deadline_in(troll.hand) - world.now + 1)
    assert returns == 3
    assert labelled(troll.hand, "Come back") is None


@pytest.mark.parametrize(("earlier_turn", "fair_wait"), [(0, 300), (3600, 7200)])
async def test_with_no_timer_the_others_can_hand_a_seat_to_a_computer_after_a_fair_wait(world, earlier_turn, fair_wait):
    room = await world.room(4)
    await room.start("twenty-one", timer=0)
    await world.wait(earlier_turn)
    other = room.on_turn
    await other.move()
    vanished, cover = room.on_turn, f"cover:{room.table_id}"
    await world.wait(fair_wait - 1)
    assert "Nobody has been keeping" in text(await other.press_anyway(room.table, cover))
    await world.wait(2)
    assert "don't have a seat" in text(await room.add_player().press_on_table("cover:"))
    await other.press_on_table("cover:")
    assert room.on_turn is not vanished
    assert labelled(vanished.hand, "Come back")


async def test_a_lobby_just_short_of_slow_closes_as_soon_as_any_other(world):
    room = await world.room(1)
    await room.host.slash("play ranter", timer=599)
    await world.wait(1801)
    assert room.live_copies == []


async def test_an_untimed_game_lasts_for_days_warns_before_closing_and_makes_way_for_another(world):
    room = await world.room(2)
    await room.start("ranter", timer=0)
    slow, table = room.on_turn, room.table
    await world.wait(6 * DAY + 1)
    (warning,) = room.pings
    assert "the game closes" in warning.content
    assert warning.ping_user_ids == [slow.id]
    hand = slow.hand
    assert labelled(await room.add_player().slash("play sixteen"), "Start")
    assert await slow.press(hand, "Stand") is hand
    await slow.slash("leave")
    assert f"{slow.shown} (left)" in text(table)
