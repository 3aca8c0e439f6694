"""Games between people who are never there at the same time."""

from dataclasses import replace

from rules.registry import GAMES
from tests.harness.messages import buttons, cards, deadline_in, labelled, moves, text, with_id
from tests.harness.messages import table_id_on as id_on

HOUR, DAY = 3600, 86400


def posts_that_pinged(room):
    """Those since deleted too, by id."""
    seen = {}
    room.watch = lambda message: message.ping_user_ids and seen.setdefault(message.id, text(message))
    return seen


async def test_a_game_lasts_for_weeks_through_restarts_and_leaves_no_ping_behind(world):
    room = await world.room(2)
    pings, turns, began = posts_that_pinged(room), 0, world.now
    room.players[1].close_dms()
    await room.start("ranter", timer=3 * DAY, lives=2)
    while not room.is_over:
        await world.wait(2 * DAY)
        if turns % 3 == 1:
            await world.restart(HOUR)
        (notice,) = room.pings
        (player,) = (each for each in room.players if each.id in notice.ping_user_ids)
        hand = await player.press(notice, "hand:")
        await player.press(hand, moves(hand)[0])
        turns += 1
    assert world.now - began > 7 * DAY
    assert len(pings) == turns + 1  # and the result
    assert room.pings == []
    assert (await room.record())["stand_in_moves"] == []


async def test_a_notice_tells_what_happened_and_one_reminder_takes_its_place(world):
    room = await world.room(2)
    await room.start("twenty-one", timer=DAY)
    first, before = room.on_turn, cards(room.on_turn.hand)
    await first.move()
    (notice,) = room.pings
    assert first.is_named_in(text(notice))
    assert cards(notice) == cards(room.table) & before != set()
    pings = posts_that_pinged(room)
    await world.wait(DAY - 60)
    (reminder,) = room.pings
    assert [*pings] == [reminder.id] != [notice.id]
    assert deadline_in(reminder) == world.now + 60


async def test_a_slow_lobby_stays_open_for_thirty_turns_even_through_an_outage(world):
    room = await world.room(2)
    lobby = await room.host.slash("play ranter", timer=HOUR)
    assert deadline_in(lobby) == world.now + 30 * HOUR
    await world.restart(2 * HOUR)
    await world.wait(29 * HOUR)
    assert labelled(room.table, "Join")
    await world.wait(HOUR + 1)
    assert room.live_copies == []


async def test_slow_tables_share_a_channel_with_each_other_and_with_one_brisk_one(world):
    room = await world.room(2)
    for timer in (DAY, 60, HOUR):
        await room.start("ranter", timer=timer)
    await world.restart()
    assert len(room.live_copies) == 3
    assert "already has a table" in text(await room.host.slash("play ranter"))


async def test_hand_lists_the_games_that_wait_for_you_first_with_their_deadlines(world):
    room, ids = await world.room(2), {}
    for timer, is_hosts_turn in ((HOUR, False), (3 * DAY, True), (DAY, True)):
        await room.start("twenty-one", timer=timer)
        await room.play_to(room.host if is_hosts_turn else room.players[1])
        ids[timer] = room.table_id
    listing = await room.host.slash("hand")
    assert [id_on(each) for each in buttons(listing)] == [ids[DAY], ids[3 * DAY], ids[HOUR]]
    assert text(listing).count("Your turn") == 2
    assert deadline_in(listing) == world.now + DAY
    assert moves(await room.host.press(listing, buttons(listing)[0]))


async def test_a_command_asks_which_of_two_tables_is_meant(world):
    room = await world.room(2)
    await room.start("ranter", timer=DAY)
    first, first_id = room.table, room.table_id
    await room.start("twenty-one", timer=DAY)
    await room.players[1].press(await room.players[1].slash("stop"), f"halt:{first_id}")
    assert "Votes to stop" in text(first)
    await room.host.press(await room.host.slash("leave"), f"giveup:{room.table_id}")
    assert [bool(with_id(table, "return:")) for table in room.live_copies] == [False, True]
    moved = await room.host.press(await room.host.slash("table"), f"table:{first_id}")
    assert room.live_copies[-1] is moved
    assert first not in room.live_copies


async def test_both_who_press_rematch_meet_in_one_slow_lobby(world):
    room = await world.room(2)
    result = await room.play("ranter", timer=DAY)
    for player in room.players:
        await player.press(result, "Rematch")
    assert "2 of" in text(room.table)


async def test_a_forced_move_is_asked_for_only_where_its_speed_would_tell_on_the_hand(world):
    async def forced_moves_asked(people):
        room, asked = await world.room(people), 0
        await room.start("eights", timer=DAY, target=0)
        while player := await room.next_turn():
            if len(moves(player.hand)) == 1:
                asked += 1
            await player.move(moves(player.hand)[0])
        assert (await room.record())["stand_in_moves"] == []
        return asked

    assert await forced_moves_asked(people=1) == 0
    assert await forced_moves_asked(people=2) > 0


async def test_in_crazy_eights_only_a_pass_without_a_draw_is_plainly_forced(world):
    room, game = await world.room(2), GAMES["eights"]
    await room.start("eights", timer=DAY)
    state = world.simulation.bot.context.tables.live()[0].cards
    empty_handed = replace(game.view(state, state.turn), hand=())
    assert not game.play.is_plainly_forced(empty_handed)
    assert game.play.is_plainly_forced(replace(empty_handed, can_draw=False))
