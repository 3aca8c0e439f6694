import re
from dataclasses import replace

import pytest

from rules import registry
from rules.ranter import RANTER
from tests.games import FACTS
from tests.harness.messages import labelled, line_with, menus, pictures, text


def change_for(player, result):
    return int(re.search(rf"{player.shown} · .*\n-# rating \d+ \((.\d+)\)", text(result))[1].replace("−", "-"))


def listed(page):
    return re.findall(r"(?m)^\*\*\d{3,4}\*\* (\S+)", text(page))


def ratings(room):
    query = "SELECT user_id, rating FROM ratings WHERE server_id = ? AND period = 'all'"
    found = dict(room.world.query(query, room.guild.id))
    return [found.get(player.id) for player in room.players]


async def forfeit(room, leaver, game="ranter"):
    await room.start(game, **FACTS[game].SHORT)
    await leaver.slash("leave")
    return await room.play_out()


async def erase(player):
    page = await player.press(await player.slash("privacy"), "erase:")
    await player.press(page, "erase:yes")


async def test_a_result_shows_standings_rating_changes_and_tonights_tally(world):
    room = await world.room(2)
    result = await room.play("ranter")
    (winner,) = room.winners
    (loser,) = set(room.players) - {winner}
    assert line_with(result, "🥇") == f"🥇 {winner.shown} · 1 life left"
    assert change_for(winner, result) > 0 > change_for(loser, result)
    assert f"after 1 game\n{winner.shown} **1**\n" in text(result)
    assert "after 2 games" in text(await room.play("sixteen"))
    await world.restart(downtime=13 * 3600)
    assert "after 1 game" in text(await room.play("ranter"))


@pytest.mark.parametrize(
    ("game", "tally"),
    [("ranter", "Lives lost"), ("sixteen", "Net chips won")],
)
@pytest.mark.draws
async def test_stats_add_up_each_games_own_figures(world, game, tally):
    room, finals, wins = await world.room(2), [], ""
    for _ in range(2):
        await room.play(game)
        finals.append((await room.record())["deals"][-1]["scores"][0])
        wins += "W" if room.host in room.winners else "L"
    expected = {"Lives lost": 2 - sum(finals), "Net chips won": sum(finals) - 20}[tally]
    page = await room.players[1].slash("stats", player=room.host)
    streak, best = len(wins.rpartition("L")[2]), max(map(len, wins.split("L")))
    assert f"Against people: {wins.count('W')} won of 2 games\n-# Winning streak {streak}, best {best}" in text(page)
    assert f"{tally}: **{expected}**".replace("-", "−") in text(page)
    assert room.host.shown in text(page)
    assert "starts at 1000" in text(page)
    (chart,) = pictures(page)
    assert "from 1000 to" in chart["description"]
    assert world.attached(page).startswith(b"\x89PNG")


async def test_the_rating_chart_can_be_switched_between_games(world):
    room = await world.room(2)
    await room.play("ranter")
    await room.play("sixteen")
    page = await room.host.slash("stats")
    await room.host.pick(page, menus(page)[0], ["sixteen"])
    assert ["Sweet Sixteen" in chart["description"] for chart in pictures(page)] == [True]
    assert len(page.attachments) == 1
    assert "Ranter" in text(await room.host.press_anyway(page, f"stats:{room.host.id}:ranter"))


async def test_solo_play_and_partners_against_computers_are_shown_apart_and_not_rated(world):
    room = await world.room(1)
    await room.play("twenty-nine", deals=1, level="easy")
    room.players.append(room.add_player())
    await room.gather("twenty-nine", deals=1, level="normal")
    for player in room.players:
        await player.press_on_table("Side 1")
    await room.host.press_on_table("Start")
    assert "rating" not in text(await room.play_out())
    stats = text(await room.host.slash("stats"))
    assert re.findall(r"Against (.*): \d won of 1 game", stats) == ["computers (easy)", "computers (normal)"]
    assert "rating" not in stats.lower()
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


async def test_the_leaderboard_is_of_this_server_the_last_game_and_all_time_or_this_month(world):
    room, elsewhere = await world.room(2), await world.room(2)
    await elsewhere.play("sixteen")
    await room.play("sixteen")
    await room.play("ranter")
    page = await room.host.slash("leaderboard")
    assert "Ranter Go Round\n-# All time" in text(page)
    assert listed(page)[0] == room.winners[0].shown
    assert text(page).count("*Provisional*") == 1
    assert page.ping_user_ids == []
    assert sorted(listed(await room.host.pick(page, menus(page)[0], ["sixteen"]))) == [p.shown for p in room.players]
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
        " INSERT INTO ratings SELECT ?, 'ranter', 'all', 9000000000000000000 + i, 30, 2, 3000 - i, 9999, 999, 0 FROM n",
        room.guild.id,
    )
    (winner,) = room.winners
    page = await winner.slash("leaderboard")
    for number in (1, 2):
        assert f"Page {number} of 100" in text(page)
        assert listed(page) == [*(f"<@{9 * 10**18 + 10 * (number - 1) + i}>" for i in range(1, 11)), winner.shown]
        assert "(you)\n-# Place 999 " in text(page)
        await winner.press(page, "Next")
    await winner.press_anyway(page, "board:ranter:all:500")
    assert len(listed(page)) == 10
    assert labelled(page, "Next") is None


async def test_people_are_known_by_id_whatever_they_are_called_and_after_they_leave(world):
    room = await world.room(0)
    room.players = [room.add_player("Sam"), room.add_player("Sam")]
    await room.play("ranter")
    before = text(await room.host.slash("leaderboard"))
    room.backend.edit_member(room.guild.id, room.host.id, {"nick": "Samuel"})
    room.backend.remove_member(room.guild.id, room.players[1].id)
    assert text(await room.host.slash("leaderboard")) == before
    assert before.count("1 won of 1") == before.count("0 won of 1") == 1
    assert all(f"Sam ({player.user.name})" in before for player in room.players)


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


async def test_one_persons_forfeits_raise_a_rating_once_a_day_and_cost_them_every_time(world):
    room, seen = await world.room(2), []
    for pause in (0, 60, 86000, 400):
        await world.restart(downtime=pause)
        await forfeit(room, room.players[1])
        seen.append(ratings(room))
    friend, leaver = zip(*seen, strict=True)
    assert 1000 < friend[0] == friend[1] == friend[2] < friend[3]
    assert 1000 > leaver[0] > leaver[1] >= leaver[2] >= leaver[3]


async def test_erasure_rates_the_others_as_leaving_would_and_is_no_way_round_the_daily_limit(world):
    left, erased = await world.room(2), await world.room(2)
    await forfeit(left, left.players[1])
    for _ in range(2):
        await erased.start("ranter", lives=1)
        await erase(erased.players[1])
        await erased.play_out()
    await forfeit(erased, erased.players[1])
    assert ratings(erased)[0] == ratings(left)[0] > 1000
    history = text(await erased.host.slash("history"))
    assert history.count("2 players") == 3
    assert history.count("*Former player (seat 2)*: left") == 2


@pytest.mark.parametrize("ending", ["leave", "stop"])
async def test_whoever_leaves_has_lost_even_if_the_game_is_never_finished(world, ending):
    room = await world.room(2)
    await room.start("twenty-one")
    await room.host.slash("leave")
    await room.players[1].slash(ending)
    first, second = ratings(room)
    assert first < 1000
    assert second < 1000 if ending == "leave" else second is None
    assert "Against people: 0 won of 1 game" in text(await room.host.slash("stats"))


async def test_a_rating_is_provisional_and_listed_lower_until_it_has_met_three_people_who_stayed(world):
    four = await world.room(4)
    await four.play("ranter")
    farm = await world.room(1, four.guild, "farm")
    for _ in range(3):
        farm.players[1:] = [farm.add_player()]
        await forfeit(farm, farm.players[1])
    above, below = text(await farm.host.slash("leaderboard")).split("*Provisional*")
    assert all(player.shown in above for player in four.players)
    assert farm.host.shown in below
    assert ratings(farm)[0] > min(ratings(four))
    assert "Place 5" in text(await farm.host.slash("stats"))


async def test_after_a_reset_nothing_that_began_with_it_is_called_all_time(world):
    room = await world.room(2)
    await room.play("ranter")
    await world.wait(60)
    admin = room.add_player(manage_guild=True)
    await admin.press_anyway(await admin.slash("settings"), "wipe:yes")
    await world.wait(60)
    await room.play("ranter")
    board, stats = (text(page) for page in [await room.host.slash("leaderboard"), await room.host.slash("stats")])
    since = re.search(r"Since the reset on <t:\d+:D>", board)[0]
    assert "All time" not in board
    assert board.count("of 1 rated game") == 2
    assert f"of 1 rated game · {since}" in stats
    assert "of 2 games" in stats
    assert "from 1000 to" in stats


async def test_a_leaderboard_can_be_posted_by_anyone_who_may_write_there(world):
    room = await world.room(2)
    await room.play("ranter")
    page = await room.host.slash("leaderboard")
    posted = await room.host.press(page, "Post in channel")
    assert not posted.is_ephemeral
    assert posted.ping_user_ids == []
    assert listed(posted) == listed(page)
    assert "(you)" not in text(posted)
    await world.overwrite(room.channel.id, room.host.id, send_messages=True)
    assert "can't post" in text(await room.host.press(page, "Post in channel"))


async def test_wins_tonight_cover_a_channel_with_its_public_threads(world):
    room = await world.room(2)
    public, private = await world.thread(room, 2), await world.thread(room, 2, private=True)
    results = [await each.play("ranter") for each in (room, private, public, room)]
    assert [int(re.search(r"after (\d) game", text(result))[1]) for result in results] == [1, 1, 2, 3]


async def test_in_a_dm_stats_and_history_are_ones_own(world):
    room = await world.room(2)
    await room.play("sixteen")
    dm, other = await world.dm(room.host), await world.dm()
    await dm.play("ranter")
    stats, history = text(await dm.host.slash("stats")), text(await dm.host.slash("history"))
    assert "On servers: " in stats
    assert "Against computers (normal)" in stats
    assert "Ranter" in history
    assert "Sixteen" not in history
    assert "<#" not in history
    page = await other.host.slash("history")
    assert "No finished games" in text(page)
    assert "only works in a server" in text(await other.host.slash("stats", player=dm.host))
    assert "can't see" in text(await other.host.press_anyway(page, f"record:{dm.table_id}"))


async def test_the_pages_stay_short_with_25_games(open_world, monkeypatch):
    for number in range(25 - len(registry.GAMES)):
        game = replace(RANTER, key=f"game-{number}", title=f"A Game With a Long Name, Number {number}")
        monkeypatch.setitem(registry.GAMES, game.key, game)
    world = await open_world()
    room = await world.room(2)
    await room.play("ranter")
    for key in registry.GAMES:
        for level, hinted in [("", 0), *((level, hinted) for level in ("easy", "normal", "hard") for hinted in (0, 1))]:
            row = (room.host.id, room.guild.id, key, level, hinted)
            world.query("INSERT OR IGNORE INTO totals VALUES (?, ?, ?, ?, ?, 999, 99, 9, 9, '{}')", *row)
    for command in ("stats", "leaderboard"):
        page = await room.host.slash(command)
        assert len(menus(page)[0]["options"]) == 25
        assert len(text(await room.host.pick(page, menus(page)[0], ["ranter"]))) < 1300


async def test_a_best_is_kept_as_the_highest_and_a_void_game_gives_it_up(world, monkeypatch):
    added = iter([5, 9, 7])
    monkeypatch.setattr(RANTER.play, "bests", frozenset({"best hand"}))
    monkeypatch.setattr(RANTER.play, "tallies", lambda *_: dict.fromkeys(("best hand", "all hands"), next(added)))
    room, played = await world.room(1), []
    for _ in range(3):
        await room.play("ranter")
        played.append(room.table_id)
    assert "Best hand: **9** · All hands: **21**" in text(await room.host.slash("stats"))
    moderator = room.add_moderator()
    await moderator.press_anyway(await moderator.slash("moderate void"), f"void:{played[1]}")
    assert "Best hand: **7** · All hands: **12**" in text(await room.host.slash("stats"))


async def test_stats_show_the_titles_won_on_this_server(world):
    room, elsewhere = await world.room(1), await world.room(0)
    await room.add_player(manage_events=True).slash("tournament open", game="ranter")
    world.query("INSERT INTO placings SELECT id, 1, ?, 9 FROM tournaments", room.host.id)
    assert "1 tournament title" in text(await room.host.slash("stats"))
    assert "title" not in text(await room.host.at(elsewhere).slash("stats"))
