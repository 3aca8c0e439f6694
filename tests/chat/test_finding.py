from tests.games import FACTS
from tests.harness.messages import buttons, cards, label_on, labelled, move_ids, moves, pictures, text


def in_second_deal(room):
    return lambda: "· Deal 2" in text(room.table)


async def test_a_buried_table_moves_to_the_foot_at_the_next_deal(world):
    room = await world.room(4)
    await room.start("ranter", **FACTS["ranter"].LONG)
    buried = room.table
    await room.chat(10)
    await room.on_turn.move()
    assert room.table is buried
    await room.play_until(in_second_deal(room))
    assert room.public == [room.messages[-1]] == [room.table] != [buried]


async def test_a_little_chat_does_not_move_the_table(world):
    room = await world.room(2)
    await room.start("ranter")
    table = room.table
    await room.chat(3)
    await room.play_until(in_second_deal(room))
    assert room.table is table


async def test_table_moves_it_at_once_with_its_picture_and_the_old_copy_is_dead(world):
    room = await world.room(2)
    await room.start("ranter")
    await room.play_until(in_second_deal(room))
    old, leave = room.table, labelled(room.table, "Leave")["custom_id"]
    new = await room.add_player().slash("table")
    assert room.public == [new]
    assert text(new) == text(old)
    assert len(pictures(new)) == len(new.attachments) == 1
    assert f"/{new.id}" in text(await room.host.press_anyway(old, leave))
    assert "left" not in text(room.table)


async def test_a_lobby_can_be_moved_too(world):
    room = await world.room(2)
    await room.host.slash("play ranter")
    await room.host.slash("table")
    assert room.players[1].shown in text(await room.players[1].press_on_table("Join"))
    assert len(room.public) == 1


async def test_a_deleted_table_comes_back(world):
    room = await world.room(2)
    await room.start("ranter")
    old = room.table
    room.backend.delete_message(room.channel.id, old.id)
    await world.settle()
    assert room.table.id > old.id
    assert text(room.table) == text(old)


async def test_each_new_private_hand_replaces_the_last_even_a_dismissed_one(world):
    room = await world.room(4)
    await room.start("twenty-one")
    player = room.on_turn
    await player.press_on_table("My hand")
    second = await player.slash("hand")
    assert player.private == [second]
    room.backend.delete_message(room.channel.id, second.id)
    await player.move()
    await room.play_to(player)
    assert move_ids(await player.press_on_table("My hand")) == move_ids(player.hand)


async def test_refresh_revives_a_private_hand_whose_token_has_expired(world):
    room = await world.room(2)
    await room.start("ranter", timer=0)
    waiting = next(player for player in room.players if player is not room.on_turn)
    private = await waiting.press_on_table("My hand")
    await world.wait(20 * 60)
    await room.on_turn.move()
    assert moves(private) == []
    assert move_ids(await waiting.press(private, "Refresh")) == move_ids(waiting.hand) != []
    await world.wait(20 * 60)
    await room.play_out()
    assert [label_on(button) for button in buttons(await waiting.press(private, "Refresh"))] == ["Rematch", "Replay"]


async def test_someone_at_two_tables_can_tell_their_hands_apart(world):
    first = await world.room(1, name="lounge")
    second, elsewhere = await world.room(0, name="attic"), await world.room(0, first.guild)
    twice = first.host.at(second)
    await first.start("ranter")
    await second.start("twenty-one")
    assert ["Server 1 › #lounge" in text(dm) for dm in twice.dms] == [True, False]
    assert "Server 2 › #attic" in text(await twice.slash("hand"))
    visitor = first.host.at(elsewhere)
    choice = await visitor.slash("hand")
    assert "Server 1 › #lounge" in text(choice)
    assert cards(await visitor.press(choice, f"hand:{first.table_id}")) == cards(first.host.hand)


async def test_a_table_over_an_hour_old_is_posted_again_at_the_next_deal(world):
    room = await world.room(2)
    await room.start("ranter", timer=0)
    old = room.table
    await world.wait(3601)
    await room.play_until(in_second_deal(room))
    assert room.public == [room.table] != [old]
