import pytest

from bot.tables import opening
from tests.games import FACTS
from tests.harness.messages import buttons, commitment_in, labelled, line_with, menus, text


async def test_play_opens_a_public_lobby_with_the_caller_as_host(world):
    room = await world.room(1)
    lobby = await room.host.slash("play ranter")
    assert room.public == [lobby]
    assert {"Join", "Leave", "Add computer", "Start", "Rules"} <= {button["label"] for button in buttons(lobby)}
    assert line_with(lobby, "host") == f"{room.host.shown} · host"
    assert "Your hand comes by DM if you allow it and one can be sent, and otherwise here." in text(lobby)


@pytest.mark.parametrize(
    ("game", "people", "computers", "seats"),
    [("ranter", 1, 0, 4), ("ranter", 1, 1, 2), ("ranter", 2, 0, 2), ("sixteen", 1, 0, 4), ("twenty-one", 2, 1, 4)],
)
async def test_start_fills_the_table_with_computers(world, game, people, computers, seats):
    room = await world.room(people)
    await room.gather(game, **FACTS[game].SHORT)
    for _ in range(computers + 1):
        await room.host.press_on_table("Add computer")
    await room.host.press_on_table("Remove computer")
    await room.host.press_on_table("Start")
    players = [seat["player"] for seat in (await room.record(await room.play_out()))["seats"]]
    assert players == ["human"] * people + ["normal"] * (seats - people)


async def test_a_second_play_links_to_the_table_and_other_channels_stay_free(world):
    room = await world.room(2)
    lobby = await room.host.slash("play ranter")
    refusal = await room.players[1].slash("play sixteen")
    assert refusal.is_ephemeral
    assert f"/{room.guild.id}/{room.channel.id}/{lobby.id}" in text(refusal)
    thread = await world.thread(room, 2)
    await thread.play("ranter")
    assert len(thread.winners) == 1
    assert room.live_copies == [lobby]


async def test_refused_presses_say_why_in_private_and_change_nothing(world):
    room = await world.room(4)
    await room.gather("twenty-nine")
    guest, bystander, before = room.players[1], room.add_player(), text(room.table)
    for player, label, cause in [
        (bystander, "Join", "full"),
        (guest, "Join", "already have a seat"),
        (guest, "Start", "Only the host"),
        (guest, "Add computer", "Only the host"),
        (room.host, "Add computer", "full"),
        (bystander, "Leave", "don't have a seat"),
    ]:
        answer = await player.press_on_table(label)
        assert answer.is_ephemeral, (label, text(answer))
        assert cause in text(answer), (label, text(answer))
    assert text(room.table) == before


async def test_lobby_buttons_pressed_after_the_start_are_refused(world):
    room = await world.room(2)
    await room.gather("ranter")
    old = [button["custom_id"] for button in buttons(room.table) if button["label"] not in ("Rules", "Fair deal")]
    await room.host.press_on_table("Start")
    before = text(room.table)
    for custom_id in old:
        assert "already started" in text(await room.host.press_anyway(room.table, custom_id))
    assert text(room.table) == before


@pytest.mark.parametrize(
    ("flag", "name"),
    [("send_messages", "Send Messages"), ("embed_links", "Embed Links"), ("attach_files", "Attach Files")],
)
async def test_a_missing_permission_is_named(world, flag, name):
    room = await world.room(1)
    await room.deny(**{flag: True})
    assert name in text(await room.host.slash("play ranter"))
    assert room.public == []


async def test_a_timer_that_is_too_short_is_refused_with_the_range(world):
    room = await world.room(1)
    assert "0 for none, or 10 to 604800" in text(await room.host.slash("play ranter", timer=5))
    assert room.public == []


async def test_the_host_role_passes_on_and_an_empty_lobby_closes(world):
    room = await world.room(2)
    await room.gather("ranter")
    lobby = await room.host.press_on_table("Leave")
    assert line_with(lobby, "· host") == f"{room.players[1].shown} · host"
    await room.players[1].slash("leave")
    assert "Everyone left" in text(lobby)
    assert buttons(lobby) == []


async def test_the_host_removes_someone_who_cannot_then_rejoin(world):
    room = await world.room(3)
    await room.gather("ranter")
    (menu,), (_, guest, other) = menus(room.table), room.players
    assert "Only the host" in text(await other.pick(room.table, menu, [str(guest.id)]))
    assert guest.shown not in text(await room.host.pick(room.table, menu, [str(guest.id)]))
    assert "You were removed" in text(await guest.press_on_table("Join"))


async def test_anyone_seated_can_start_once_the_host_has_had_five_minutes(world):
    room = await world.room(2)
    await room.gather("ranter")
    await world.wait(301)
    assert labelled(await room.players[1].press_on_table("Start"), "My hand")


async def test_people_choose_sides_in_twenty_nine(world):
    room = await world.room(3)
    await room.gather("twenty-nine", deals=1)
    first, second, third = room.players
    await first.press_on_table("Side 2")
    await second.press_on_table("Side 2")
    assert "Side 2 is full" in text(await third.press_on_table("Side 2"))
    await room.host.press_on_table("Start")
    side_2 = line_with(room.table, "Side 2").partition("Side 2")[2]
    assert [player.shown in side_2 for player in room.players] == [True, True, False]


async def test_an_idle_lobby_expires_and_frees_the_channel(world):
    room = await world.room(1)
    lobby = await room.host.slash("play ranter")
    await world.wait(1799)
    assert room.live_copies == [lobby]
    await world.wait(2)
    assert "nothing was happening" in text(lobby)
    assert labelled(await room.host.slash("play sixteen"), "Start")


async def test_a_channel_remembers_its_house_rules_until_they_are_reset(world):
    room, other = await world.room(2), await world.room(1)
    await room.play("ranter", kings=True, timer=30, level="easy")
    lobby = await room.host.slash("play ranter", cry=True, lives=3)
    assert line_with(lobby, "House rules") == "**House rules:** `cry` on · `kings` on · `timer` 30 s · `level` easy"
    assert "House rules" not in text(await other.host.slash("play ranter"))
    assert "House rules" not in text(await room.host.press_on_table("Standard rules"))


async def test_rematch_keeps_the_rules_and_computers_and_only_invites_the_people(world):
    room = await world.room(3)
    await room.gather("ranter", **FACTS["ranter"].SHORT, timer=45)
    await room.host.press_on_table("Add computer")
    await room.host.press_on_table("Start")
    result, (first, presser, third) = await room.play_out(), room.players
    await world.restart()
    lobby = await presser.press(result, "Rematch")
    assert presser.shown in line_with(lobby, "· host")
    assert text(lobby).count("computer, normal") == 1
    assert "`timer` 45 s" in text(lobby)
    assert [player.shown in line_with(lobby, "Invited") for player in room.players] == [True, False, True]
    assert room.pings == []
    assert await room.commitment() != commitment_in(await first.press(result, "Record"))
    await third.press_on_table("Join")
    await presser.press_on_table("Start")
    assert first.shown not in text(room.table)


async def test_one_person_hosts_only_so_many_lobbies(world):
    first = await world.room(1)
    answers = [await first.host.slash("play ranter")]
    for _ in range(opening.LOBBIES_A_PERSON):
        answers.append(await first.host.at(await world.room(0, first.guild)).slash("play ranter"))
    assert [answer.is_ephemeral for answer in answers] == [False] * 5 + [True]
    assert "the most open lobbies allowed, 5" in text(answers[-1])


async def test_a_server_has_only_so_many_tables(world, monkeypatch):
    monkeypatch.setattr(opening, "TABLES_A_SERVER", 1)
    first = await world.room(1)
    await first.host.slash("play ranter")
    assert "the most live tables allowed" in text(await (await world.room(1, first.guild)).host.slash("play ranter"))
    assert labelled(await (await world.room(1)).host.slash("play ranter"), "Start")
