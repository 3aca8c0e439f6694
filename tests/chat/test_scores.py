import re

import pytest

from tests.games import FACTS
from tests.harness.messages import labelled, line_with, menus, pictures, text


def change_for(player, result):
    return int(re.search(rf"{player.shown} · .*\n-# rating \d+ \((.\d+)\)", text(result))[1].replace("−", "-"))


def listed(page):
    return [int(user_id) for user_id in re.findall(r"` <@(\d+)>", text(page))]


async def test_a_result_shows_standings_rating_changes_and_tonights_tally(world):
    room = await world.room(2)
    result = await room.play("ranter")
    (winner,) = room.winners
    (loser,) = set(room.players) - {winner}
    assert line_with(result, "🥇") == f"🥇 {winner.shown} · 1 life"
    assert change_for(winner, result) > 0 > change_for(loser, result)
    assert f"after 1 game\n{winner.shown} **1** · {loser.shown} **0**" in text(result)
    assert "after 2 games" in text(await room.play("sixteen"))
    await world.wait(13 * 3600)
    assert "after 1 game" in text(await room.play("ranter"))


@pytest.mark.parametrize(
    ("game", "tally"),
    [("ranter", "Lives lost"), ("twenty-nine", "Cards taken"), ("sixteen", "net chips")],
)
async def test_stats_add_up_each_games_own_figures(world, game, tally):
    room, finals, wins = await world.room(2), [], ""
    for _ in range(2):
        await room.play(game)
        finals.append((await room.record())["deals"][-1]["scores"][0])
        wins += "W" if room.host in room.winners else "L"
    expected = {"Lives lost": 2 - sum(finals), "Cards taken": sum(finals), "net chips": sum(finals) - 20}[tally]
    page = await room.players[1].slash("stats", player=room.host)
    streak, best = len(wins.rpartition("L")[2]), max(map(len, wins.split("L")))
    assert f"Against people: played 2, won {wins.count('W')}, streak {streak} (best {best})" in text(page)
    assert f"{tally.capitalize()} {expected}" in text(page)
    (chart,) = pictures(page)
    assert "from 1000 to" in chart["description"]
    assert world.attached(page).startswith(b"\x89PNG")


async def test_the_rating_chart_can_be_switched_between_games(world):
    room = await world.room(2)
    await room.play("ranter")
    await room.play("sixteen")
    page = await room.host.press(await room.host.slash("stats"), "Sweet Sixteen")
    assert ["Sweet Sixteen" in chart["description"] for chart in pictures(page)] == [True]
    assert len(page.attachments) == 1


async def test_solo_play_and_partners_against_computers_are_shown_apart_and_not_rated(world):
    room = await world.room(1)
    await room.play("twenty-nine", level="easy")
    room.players.append(room.add_player())
    await room.gather("twenty-nine", level="normal")
    for player in room.players:
        await player.press_on_table("Side 1")
    await room.host.press_on_table("Start")
    assert "rating" not in text(await room.play_out())
    stats = text(await room.host.slash("stats"))
    assert ("Solo, easy: played 1" in stats, "Solo, normal: played 1" in stats, "Rating" in stats) == (
        True,
        True,
        False,
    )
    assert "No rated games yet" in text(await room.host.slash("leaderboard"))


@pytest.mark.parametrize("game", ["ranter", "twenty-nine"])
async def test_leaving_for_good_is_last_place_and_costs_a_partner_nothing(world, game):
    room = await world.room(4)
    await room.start(game, **FACTS[game].SHORT)
    leaver, partner = room.players[0], room.players[2]
    await leaver.slash("leave")
    result = await room.play_out()
    assert leaver not in room.winners
    assert change_for(leaver, result) < 0
    places = dict(world.query("SELECT user_id, place FROM results"))
    assert places.pop(leaver.id) > max(places.values())
    assert game != "twenty-nine" or change_for(partner, result) >= 0


async def test_a_partner_who_loses_after_being_left_keeps_their_rating(world):
    room = await world.room(4)
    partner = room.players[2]
    for _ in range(30):
        await room.start("twenty-nine", deals=1)
        await room.host.slash("leave")
        result = await room.play_out()
        if partner not in room.winners:
            break
    assert (partner in room.winners, change_for(partner, result)) == (False, 0)


async def test_the_leaderboard_is_of_this_server_the_last_game_and_all_time_or_this_month(world):
    room, elsewhere = await world.room(2), await world.room(2)
    await elsewhere.play("sixteen")
    await room.play("sixteen")
    await room.play("ranter")
    page = await room.host.slash("leaderboard")
    assert "Ranter Go Round · all time" in text(page)
    assert listed(page)[0] == room.winners[0].id
    assert text(page).count("*provisional*") == 2
    assert page.ping_user_ids == []
    assert sorted(listed(await room.host.pick(page, menus(page)[0], ["sixteen"]))) == [p.id for p in room.players]
    assert len(listed(await room.host.press(page, "This month"))) == 2
    await world.restart(downtime=31 * 86400)
    page = await room.host.slash("leaderboard", game="sixteen")
    assert len(listed(page)) == 2
    assert listed(await room.host.press(page, "This month")) == []


async def test_a_board_of_a_thousand_is_paged_with_the_callers_place_always_shown(world):
    room = await world.room(2)
    await room.play("ranter")
    world.query(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 998)"
        " INSERT INTO ratings SELECT ?, 'ranter', 'all', 9000000000000000000 + i, 30, 2, 3000 - i, 99999, 9999 FROM n",
        room.guild.id,
    )
    (winner,) = room.winners
    page = await winner.slash("leaderboard")
    for number in (1, 2):
        assert f"Page {number} of 100" in text(page)
        assert listed(page) == [*(9 * 10**18 + 10 * (number - 1) + i for i in range(1, 11)), winner.id]
        assert line_with(page, "(you)").startswith("`999`")
        await winner.press(page, "Next")
    await winner.press_anyway(page, "board:ranter:all:500")
    assert (len(listed(page)), labelled(page, "Next")) == (10, None)


async def test_people_are_known_by_id_whatever_they_are_called_and_after_they_leave(world):
    room = await world.room(0)
    room.players = [room.add_player("Sam"), room.add_player("Sam")]
    await room.play("ranter")
    before = text(await room.host.slash("leaderboard"))
    room.backend.edit_member(room.guild.id, room.host.id, {"nick": "Samuel"})
    room.backend.remove_member(room.guild.id, room.players[1].id)
    assert text(await room.host.slash("leaderboard")) == before
    assert before.count("won 1 of 1") == before.count("won 0 of 1") == 1


async def test_whoever_stays_gets_the_win_even_if_the_leavers_stand_in_outplays_them(world):
    room = await world.room(2)
    for _ in range(30):
        await room.start("ranter", lives=2)
        await room.host.slash("leave")
        await room.play_out()
        assert room.winners == [room.players[1]]
        if (await room.record())["winners"] == [0]:
            return
    raise AssertionError("the stand-in never came out on top")
