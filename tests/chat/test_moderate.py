import re

import pytest

from tests.harness.messages import labelled, menus, text


async def void(moderator, number=1):
    page = await moderator.slash("moderate void")
    (value,) = [each["value"] for each in menus(page)[0]["options"] if each["label"].startswith(f"Game {number} ")]
    await moderator.pick(page, menus(page)[0], [value])
    return await moderator.press(page, "Void this game")


def books(world):
    ratings = "SELECT period, user_id, round(mu, 6), round(sigma, 6), rating, played, won, is_provisional FROM ratings"
    return sorted(world.query(ratings)), sorted(world.query("SELECT * FROM totals"))


async def test_remove_takes_someone_from_a_lobby_or_a_game_and_tells_the_channel(world):
    room = await world.room(3)
    moderator, (_, first, second) = room.add_moderator(), room.players
    await room.gather("ranter", lives=1)
    news = await moderator.slash("moderate remove", player=first)
    assert not news.is_ephemeral
    assert news.ping_user_ids == []
    assert f"{moderator.shown} removed {first.shown}" in text(news)
    assert first.shown not in text(room.table)
    assert "already been removed" in text(await moderator.slash("moderate remove", player=first))
    assert "is not playing" in text(await moderator.slash("moderate remove", player=moderator))
    await room.host.press_on_table("Start")
    await moderator.slash("moderate remove", player=second)
    await room.play_out()
    assert room.winners == [room.host]
    assert f"{second.shown}: removed" in text(await moderator.slash("history"))


async def test_remove_takes_someone_from_a_tournament(world):
    room = await world.room(2)
    await room.host.slash("tournament open", game="ranter")
    entrant = room.players[1]
    await entrant.press_on_table("Enter")
    assert entrant.shown in text(room.newest_with("Enter"))
    assert "removed" in text(await room.add_moderator().slash("moderate remove", player=entrant))
    assert entrant.shown not in text(room.newest_with("Enter"))


async def test_a_bar_expels_from_the_whole_server_and_holds_until_it_is_lifted(world):
    room, abroad = await world.room(2), await world.room(0)
    moderator, troll = (await world.room(0, room.guild, "staff")).add_moderator(), room.players[1]
    await room.gather("ranter")
    assert not (await moderator.slash("moderate bar", player=troll)).is_ephemeral
    assert "already barred" in text(await moderator.slash("moderate bar", player=troll))
    await world.restart()
    await troll.press_on_table("Join")
    assert troll.shown not in text(room.table)
    await room.host.slash("stop")
    assert not labelled(await troll.slash("play ranter"), "Start")
    assert labelled(await troll.at(abroad).slash("play ranter"), "Start")
    await moderator.slash("moderate unbar", player=troll)
    assert "not barred" in text(await moderator.slash("moderate unbar", player=troll))
    assert labelled(await troll.slash("play ranter"), "Start")


async def test_someone_can_be_barred_before_the_servers_first_game(world):
    room = await world.room(1)
    await room.add_moderator().slash("moderate bar", player=room.host)
    assert not labelled(await room.host.slash("play ranter"), "Start")


@pytest.mark.parametrize("people", [1, 4])
async def test_voiding_the_last_game_leaves_everything_as_it_was_before_it(world, people):
    room = await world.room(people)
    moderator, everyone = room.add_moderator(), room.players
    room.players = everyone[:2]
    await room.play("ranter")
    before, room.players = books(world), everyone
    await room.play("ranter")
    assert books(world) != before
    news = await void(moderator)
    assert not news.is_ephemeral
    assert "voided the game of Ranter" in text(news)
    assert books(world) == before
    assert "already void" in text(await moderator.press(moderator.private[-1], "Void this game"))
    assert text(await room.host.slash("history")).count("Voided by a moderator") == 1
    assert people == 1 or "after 2 games" in text(await room.play("ranter"))


async def test_voiding_an_earlier_game_takes_back_what_it_gave_and_mends_the_streak(world):
    room = await world.room(2)
    for leaver in (1, 0, 1):
        await world.restart(downtime=86401)
        await room.start("ranter", lives=1)
        await room.players[leaver].slash("leave")
        await room.play_out()
    changes = world.query("SELECT rating_change FROM results WHERE user_id = ? ORDER BY ended_at", room.host.id)
    await void(room.add_moderator(), 2)
    stats = text(await room.host.slash("stats"))
    assert "2 won of 2 games\n-# Winning streak 2, best 2" in stats
    assert int(re.search(r"rating \*\*(\d+)", stats)[1]) == pytest.approx(1000 + changes[0][0] + changes[2][0], abs=1)


@pytest.mark.parametrize("is_whole_server", [False, True])
async def test_a_rating_that_was_reset_starts_afresh_and_no_earlier_game_can_be_taken_from_it(world, is_whole_server):
    room = await world.room(2)
    moderator = room.add_player(manage_messages=True, manage_guild=True)
    assert "has no rating" in text(await moderator.slash("moderate reset", player=room.host))
    await room.play("ranter")
    if is_whole_server:
        await moderator.press_anyway(await moderator.slash("settings"), "wipe:yes")
    else:
        assert not (await moderator.slash("moderate reset", player=room.host)).is_ephemeral
    board = text(await moderator.slash("leaderboard"))
    assert [player.shown in board for player in room.players] == [False, not is_whole_server]
    await world.wait(60)
    await room.play("ranter")
    own = "SELECT * FROM ratings WHERE user_id = ?", room.host.id
    before = world.query(*own)
    await void(moderator, 2)
    assert world.query(*own) == before != []


async def test_the_permission_is_checked_at_each_use(world):
    room, abroad = await world.room(2), await world.room(0)
    moderator = room.add_moderator()
    await room.play("ranter")
    before, page = books(world), await moderator.slash("moderate void")
    (role,) = room.guild.members[moderator.id].role_ids
    world.backend.edit_role(room.guild.id, role, {"permissions": 0})
    world.backend.find_command("moderate", room.guild.id)["default_member_permissions"] = None
    answers = [
        await moderator.slash(f"moderate {deed}", player=room.host) for deed in ("remove", "bar", "unbar", "reset")
    ]
    answers.append(await moderator.slash("moderate void"))
    answers.append(await moderator.pick(page, menus(page)[0], [str(room.table_id)]))
    answers.append(await moderator.press_anyway(page, f"void:{room.table_id}"))
    assert all("Manage Messages" in text(answer) for answer in answers)
    player = abroad.admit(room.host.user, manage_messages=True)
    assert "can't see" in text(await player.press_anyway(await player.slash("moderate void"), f"void:{room.table_id}"))
    assert books(world) == before
