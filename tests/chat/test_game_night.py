from tests.harness.messages import buttons, labelled, line_with, text


async def test_six_friends_play_three_games_and_the_host_repairs_nothing(open_world):
    """Half are on phones with no DMs, one wanders off, chat scrolls, a seventh turns up, and the bot restarts."""
    world = await open_world(pace=1.5)
    room = await world.room(6)
    host, *_, wanderer = room.players
    phones, latecomer = room.players[1:4], room.add_player()
    phones[0].close_dms()
    for player in phones[1:]:
        await player.press(await player.slash("preferences"), "Turn DMs off")

    async def play(absent=None, once_under_way=None):
        for step in range(5000):
            if not room.live_copies:
                return room.result
            assert len(room.live_copies) == 1
            assert len(room.pings) <= 1
            if step == 8 and once_under_way:
                await once_under_way()
            if step % 5 == 0:
                await room.chat(2)
            if room.on_turn not in (None, absent):
                await room.on_turn.move()
            elif room.pings and (pinged := room.pings[0].ping_user_ids) != [getattr(absent, "id", None)]:
                await next(player for player in phones if [player.id] == pinged).slash("hand")
            else:
                await world.wait(5)
        raise AssertionError("the table is stuck")

    await room.start("ranter", lives=1)
    first = await play(wanderer, lambda: latecomer.press_on_table("Join next game"))
    assert latecomer.shown in line_with(first, "next game")
    assert len((await room.record())["stand_in_moves"]) >= 2

    await host.press(first, "Rematch")
    for player in room.players[1:5]:
        await player.press_on_table("Join")
    room.players[5] = latecomer
    await host.press_on_table("Start")
    assert wanderer.shown not in text(room.table)
    await play(once_under_way=world.restart)

    room.players.append(wanderer)
    await room.start("sixteen")
    last = await play(once_under_way=lambda: phones[1].slash("leave"))

    assert "after 3 games" in text(last)
    assert [bool(labelled(message, "Rematch")) for message in room.public] == [False, True] * 3
    assert [button for message in room.public[::2] for button in buttons(message)] == []
    assert [len(player.dms) for player in (host, *phones, latecomer, wanderer)] == [3, 0, 0, 0, 2, 2]
    assert world.query("SELECT sum(chips), (SELECT count(*) FROM tables) FROM ledger") == [(0, 0)]
