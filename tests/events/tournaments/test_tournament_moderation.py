"""What moderators, the server's settings and Discord's own bans do to a tournament and to its results."""

from datetime import UTC, datetime

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.events.tournaments.evening import Evening
from tests.harness.messages import line_with, menus, text


async def void(moderator, game_id):
    await moderator.press_anyway(await moderator.slash("moderate void"), f"void:{game_id}")


async def erase(player):
    page = await player.slash("privacy")
    await player.press(page, "erase:ask")
    await player.press(page, "erase:yes")


async def set_games(manager, *keys):
    page = await manager.slash("settings")
    await manager.pick(page, next(menu for menu in menus(page) if menu["custom_id"] == "setting:games"), keys)
    return page


def game_ids(world):
    return [game_id for (game_id,) in world.query("SELECT id FROM games WHERE ending IS NOT NULL ORDER BY ended_at")]


def game_of(world, player):
    ((game_id,),) = world.query("SELECT game_id FROM results WHERE user_id = ?", player.id)
    return game_id


async def titled(evening):
    return [player for player in evening.players if "tournament title" in text(await player.slash("stats"))]


async def test_a_void_takes_points_out_of_a_live_tournament(world):
    evening = await Evening.begun(world, 4, rounds=2)
    await evening.play_until(lambda: evening.is_in_round(2))
    await void(evening.room.add_moderator(), *game_ids(world))
    assert set((await evening.points()).values()) == {0}
    assert "120" not in text(evening.live).split("Standings")[1]
    await evening.play_out()
    assert sum((await evening.points()).values()) == 4 * 60


@pytest.mark.parametrize("is_from_format_2", [False, True])
async def test_a_void_moves_the_title_of_a_finished_one(world, is_from_format_2):
    evening = await Evening.begun(world, 8, rounds=1)
    await evening.play_out()
    if is_from_format_2:
        world.query("UPDATE tournaments SET scoresheet = NULL")
    before, moderator = await evening.points(), evening.room.add_moderator()
    spoiled = game_of(world, next(iter(before)))
    await void(moderator, spoiled)
    after = await evening.points()
    assert after == {player: 0 if game_of(world, player) == spoiled else before[player] for player in before}
    assert list(after.values()) == sorted(after.values(), reverse=True)
    champion = next(iter(after))
    assert await titled(evening) == [champion]
    assert champion.is_named_in(text(await moderator.slash("tournament champions")))
    assert line_with(await moderator.slash("tournament league"), champion.name).endswith(" 8")

    await void(moderator, game_of(world, champion))
    assert await titled(evening) == []
    assert "No tournament has been played" in text(await moderator.slash("tournament champions"))


async def test_a_barred_champion_is_ranked_nowhere_on_that_server_until_unbarred(world):
    evening, elsewhere = await Evening.begun(world, 4, rounds=1), Evening(await world.room(0))
    await evening.play_out()
    champion, second, *_ = await evening.points()
    for player in evening.players:
        player.at(elsewhere.room)
    moderator = evening.room.add_moderator()
    await elsewhere.room.add_moderator().slash("moderate bar", player=champion)
    assert await titled(evening) == [champion], "another server's bar counts only there"
    assert "No tournament has been played" in text(await elsewhere.players[0].slash("tournament standings"))

    await moderator.slash("moderate bar", player=champion)
    for page in ("standings", "champions", "league"):
        shown = text(await moderator.slash(f"tournament {page}"))
        assert not champion.is_named_in(shown), page
        assert second.is_named_in(shown), page
    assert await titled(evening) == [second]
    await moderator.slash("moderate unbar", player=champion)
    assert await titled(evening) == [champion]


async def leave_server(world, room, player):
    world.backend.remove_member(room.guild.id, player.id)


async def time_out(world, room, player):
    room.guild.members[player.id].timed_out_until = datetime.fromtimestamp(world.now + 3600, UTC).isoformat()


async def hide_channel(world, room, player):
    await world.overwrite(room.channel.id, player.id, view_channel=True)


@pytest.mark.parametrize("shut_out", [leave_server, time_out, hide_channel])
async def test_someone_who_cannot_be_there_is_not_seated(world, shut_out):
    evening = await Evening.signed_up(world, 5, rounds=1)
    *present, absent = evening.players
    await shut_out(world, evening.room, absent)
    await evening.host.press_on_table("Begin")
    assert absent.hands == []
    await evening.play_out()
    assert set(await evening.points()) == set(present)


async def test_someone_who_leaves_the_server_after_their_last_game_is_not_crowned(world):
    evening = await Evening.begun(world, 8, rounds=1)
    await evening.play_table(evening.threads[0])
    gone = next(player for player in await evening.points() if player is not evening.host)
    await leave_server(world, evening.room, gone)
    assert not gone.is_named_in(text(await evening.play_out()))


async def test_someone_who_has_left_the_server_is_not_in_its_league(world):
    evening = await Evening.begun(world, 4, rounds=1)
    await evening.play_out()
    champion, second, *_ = await evening.points()
    await leave_server(world, evening.room, champion)
    league = await second.slash("tournament league")
    assert not champion.is_named_in(text(league))
    assert second.is_named_in(line_with(league, "🥇"))


async def test_a_timeout_that_a_table_notices_takes_someone_out_of_the_standings_at_once(world):
    evening = await Evening.begun(world, 4, "twenty-one", rounds=2)
    (mover,) = filter(evening.turn_of, evening.players)
    await time_out(world, evening.room, mover)
    await evening.move(mover)
    onlooker = next(player for player in evening.players if player is not mover)
    assert not mover.is_named_in(text(await onlooker.slash("tournament standings")))


async def test_a_removal_outlasts_erasure_until_a_moderator_relents(world):
    evening = await Evening.signed_up(world, 2, starts="in 6d", weekly=True)
    entrant, moderator = evening.players[1], evening.room.add_moderator()
    news = text(await moderator.slash("moderate remove", player=entrant))
    assert "Tournament: Ranter" in news
    assert "/moderate unbar" in news
    assert (await moderator.slash("moderate remove", player=entrant)).is_ephemeral, "nothing more is announced"
    await erase(entrant)
    assert str(entrant.id) not in repr(world.query("SELECT * FROM tournaments"))
    assert "removed you" in text(await entrant.press_on_table("Enter"))
    await moderator.slash("moderate unbar", player=entrant)
    assert "You are in" in text(await entrant.press_on_table("Enter"))


async def test_removal_from_a_table_leaves_next_weeks_entry(world):
    evening = await Evening.signed_up(world, 3, starts="in 6d", weekly=True)
    entrant, moderator = evening.players[1], evening.room.add_moderator()
    await evening.room.start("twenty-one")
    await moderator.slash("moderate remove", player=entrant)
    assert "already" in text(await moderator.slash("moderate remove", player=entrant))
    assert entrant.is_named_in(text(evening.live))


async def test_turning_its_game_off_warns_before_and_explains_after(world):
    evening = await Evening.signed_up(world, 4, starts="in 1h", weekly=True)
    manager = evening.room.add_player(manage_guild=True)
    assert "weekly series will be called off" in text(await set_games(manager, "hearts"))
    assert "Unless that changes" in text(evening.live)
    assert "called off" not in text(await set_games(manager, "ranter")) + text(evening.live)

    await set_games(manager, "hearts")
    await world.wait(3601)
    _, notice = evening.posts
    assert "Ranter Go Round is turned off" in text(notice)
    assert "last of the weekly series" in text(notice)
    assert evening.host.hands == []


async def test_an_evening_under_way_is_played_out_and_says_that_it_was_the_last(world):
    evening = await Evening.begun(world, 4, rounds=1, weekly=True)
    assert "last of its weekly series" in text(await set_games(evening.room.add_player(manage_guild=True), "hearts"))
    assert "last of the weekly series" in text(await evening.play_out())
    assert evening.live is None


async def test_a_mixed_evening_goes_on_without_a_game_that_was_turned_off(world):
    evening = await Evening.signed_up(world, 4, "mixed", starts="in 1m")
    await set_games(evening.room.add_player(manage_guild=True), "ranter")
    await world.wait(61)
    assert world.query("SELECT game FROM games") == [("ranter",)]


async def test_a_reset_names_the_league_before_and_after(world):
    evening = await Evening.begun(world, 4, rounds=1)
    await evening.play_out()
    await world.wait(5)
    manager = evening.room.add_player(manage_guild=True)
    page = await manager.slash("settings")
    await manager.press(page, "wipe:ask")
    assert "league" in text(page)
    await manager.press(page, "wipe:yes")
    assert "were reset" in text(await manager.slash("tournament league"))


async def test_standings_say_whose_they_are_and_keep_an_erased_players_place(world):
    evening = await Evening.begun(world, 4, rounds=1)
    await evening.play_out()
    _, second, third, _ = await evening.points()
    await erase(second)
    page = await third.slash("tournament standings")
    assert f"Tournament: Ranter Go Round · <#{evening.room.channel.id}>" in text(page)
    assert "Former player" in line_with(page, "🥈")
    assert third.is_named_in(line_with(page, "🥉"))


async def test_an_evening_in_a_private_channel_seats_its_members_and_is_hidden_from_others(world):
    room = await world.room(4)
    outsider, view = (await world.room(1, room.guild)).host, discord.Permissions(view_channel=True).value
    world.backend.set_overwrite(room.channel.id, Overwrite(room.guild.id, 0, 0, view))
    for user in (world.backend.bot_user, *room.players):
        world.backend.set_overwrite(room.channel.id, Overwrite(user.id, 1, view, 0))
    evening = Evening(room)
    await room.host.slash("tournament open", game="ranter", rounds=1)
    await evening.enter_all()
    await room.host.press_on_table("Begin")
    assert "No table is open" in text(await outsider.slash("tables"))
    await evening.play_out()
    assert set(await evening.points()) == set(room.players)


async def test_a_sign_up_is_listed_for_those_who_can_see_it_and_can_be_brought_down(world):
    evening, other_server = await Evening.signed_up(world, 2), await world.room(1)
    lounge = await world.room(2, evening.room.guild)
    member, outsider = lounge.players
    await hide_channel(world, evening.room, outsider)
    assert f"<#{evening.room.channel.id}>" in line_with(await member.slash("tables"), "Tournament")
    for stranger in (outsider, other_server.host):
        assert "Tournament" not in text(await stranger.slash("tables"))
    await evening.room.chat(3)
    brought_down = await evening.host.slash("table")
    assert evening.posts == [brought_down]
    assert "You are in" in text(await member.at(evening.room).press(brought_down, "Enter"))
