from tests.harness.messages import labelled, text


async def test_history_is_paged_newest_first(world):
    room = await world.room(2)
    await room.play("sixteen")
    for _ in range(5):
        await room.play("ranter")
    page = await room.host.slash("history")
    assert text(page).count("Ranter Go Round") == 5
    assert "6. Sweet Sixteen" in text(await room.host.press(page, "Older"))
    assert not labelled(page, "Older")


async def test_history_has_no_game_that_is_unfinished_stopped_or_from_another_server(world):
    room, other = await world.room(1), await world.room(1)
    await other.play("ranter")
    await room.start("ranter")
    await room.host.slash("stop")
    await room.start("sixteen")
    page = await room.host.slash("history")
    assert "no finished games" in text(page)
    for (game_id,) in world.query("SELECT id FROM games"):
        for custom_id in (f"record:{game_id}", f"replay:{game_id}:0:0", f"review:{game_id}"):
            assert "no longer stored" in text(await room.host.press_anyway(page, custom_id))


async def test_history_hides_channels_and_private_threads_that_the_caller_cannot_see(world):
    lounge = await world.room(1)
    staff = await world.room(1, lounge.guild, "staff")
    places = [staff, await world.thread(staff, 1), await world.thread(lounge, 1, private=True)]
    for room in places:
        await room.play("ranter")
    page = await lounge.host.slash("history")
    assert [f"<#{room.channel.id}>" in text(page) for room in places] == [True, True, False]
    await world.overwrite(staff.channel.id, lounge.host.id, view_channel=True)
    assert "can't see" in text(await lounge.host.press(page, "Game 1"))
    assert "no finished games" in text(await lounge.host.slash("history"))
    assert f"<#{places[2].channel.id}>" in text(await places[2].host.slash("history"))
