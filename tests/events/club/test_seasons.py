import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.store import files
from tests.chat.test_restoring import by_command, while_stopped
from tests.events.club.purse import choose, club_page, purse, purses, set_zone
from tests.events.tournaments.evening import Evening
from tests.harness.messages import line_with, text, with_id

BERLIN, DAY = ZoneInfo("Europe/Berlin"), 86400


def at(local, zone=BERLIN):
    return int(datetime.fromisoformat(local).replace(tzinfo=zone).timestamp())


def stamps(message):
    return [int(stamp) for stamp in re.findall(r"<t:(\d+)", text(message))]


def season_posts(room):
    return [message for message in room.public if with_id(message, "seasonof:")]


async def skip_to(world, time):
    """With the bot off, which is quicker than living through it."""
    await world.restart(time - world.now)
    await world.wait(1)


async def test_two_seasons_of_weekly_evenings_across_a_change_of_clocks(world):
    evening = Evening(room := await world.room(4))
    await set_zone(room.add_player(manage_guild=True), "berlin")
    await skip_to(world, at("2026-03-02 12:00"))
    await evening.appoint_host()
    await room.host.slash("tournament open", game="ranter", rounds=1, starts="friday 8pm", weekly=True)
    await room.host.slash("tournament rules", rule="lives", value="1")
    held, points = [], {3: dict.fromkeys(room.players, 0), 4: dict.fromkeys(room.players, 0)}
    for week in range(1, 9):
        starts = stamps(evening.live)[0]
        held.append(datetime.fromtimestamp(starts, BERLIN))
        await evening.enter_all()
        await skip_to(world, starts - 900)
        await world.wait(400)
        assert [set(ping.ping_user_ids) for ping in room.public if with_id(ping, "excuse:")] == [
            {player.id for player in room.players}
        ]
        await world.wait(501)
        await evening.play_until(lambda week=week: len(evening.crowns) == week)
        for place, player in enumerate(await evening.points()):
            points[held[-1].month][player] += 4 - place
    assert {f"{each:%a %H:%M}" for each in held} == {"Fri 20:00"}
    assert len({each.utcoffset() for each in held}) == 2

    await skip_to(world, at("2026-04-30 23:30"))
    assert len(season_posts(room)) == 1
    await world.wait(1801)
    await world.restart()
    for post, month in zip(season_posts(room), (3, 4), strict=True):
        assert stamps(post) == [at(f"2026-0{month}-01"), at(f"2026-0{month + 1}-01")]
        assert line_with(post, "League").endswith(f" {max(points[month].values())} points")
        assert line_with(await room.host.press(post, "Season"), "League") == line_with(post, "League")
    league = await room.host.slash("tournament league")
    assert "No tournament was finished" in text(league)
    for month in (4, 3):
        await room.host.press(league, "Older")
        for player in room.players:
            assert line_with(league, player.name).endswith(f" {points[month][player]}")


async def test_a_new_season_levels_purses_and_keeps_ratings_and_can_be_looked_up(world):
    room = await world.room(2)
    await room.play("sixteen")
    world.query("UPDATE purses SET chips = 1234 WHERE user_id = ?", room.host.id)
    ratings = world.query("SELECT * FROM ratings WHERE period = 'all'")
    await skip_to(world, at("2026-03-03"))
    (post,) = season_posts(room)
    assert room.host.is_named_in(line_with(post, "1234 chips"))
    assert await purses(room) == [1000, 1000]
    assert world.query("SELECT * FROM ratings WHERE period = 'all'") == ratings
    page = await room.host.slash("season")
    for _ in range(2):
        assert "Nothing has counted" in text(page)
        await room.host.press(page, "Older")
    assert room.host.is_named_in(line_with(page, "1234 chips"))


async def test_a_restored_backup_has_its_purses_and_posts_no_season_twice(world, tmp_path_factory):
    room, copy = await world.room(2), tmp_path_factory.mktemp("elsewhere") / "copy.db"
    await room.play("sixteen")
    world.query("UPDATE purses SET chips = 1234 WHERE user_id = ?", room.host.id)
    files.back_up(world.database, copy)
    await skip_to(world, at("2026-02-02"))
    await while_stopped(world, lambda: by_command(world.database, copy), DAY)
    await world.wait(1)
    (post,) = season_posts(room)
    assert "1234 chips" in text(await room.host.press(post, "Season"))


@pytest.mark.parametrize(("months", "ends"), [("3", [at("2026-04-01")]), ("0", [])])
async def test_a_change_of_length_or_zone_carries_the_present_season_on(world, months, ends):
    room = await world.room(2)
    manager = room.add_player(manage_guild=True)
    await room.play("sixteen")
    world.query("UPDATE purses SET chips = 1234")
    await choose(manager, "seasons", months)
    await set_zone(manager, "Europe/Berlin")
    await skip_to(world, at("2026-03-31 12:00"))
    assert await purse(room.host) == 1234
    assert stamps(await room.host.slash("season"))[1:] == ends
    assert season_posts(room) == []


async def test_the_club_page_is_for_managers_and_refuses_a_zone_that_it_does_not_know(world):
    room = await world.room(1)
    manager = room.add_player(manage_guild=True)
    assert "America/Argentina/Buenos_Aires" in text(await set_zone(manager, " buenos  aires"))
    for typed in ("EST", "UTC+2", "../etc"):
        assert "doesn't know that time zone" in text(await set_zone(manager, typed))
    page = await club_page(manager)
    for custom_id in ("club", "askzone", "clubsetting:organisers"):
        assert "Manage Server" in text(await room.host.press_anyway(page, custom_id))
    assert "Reset leaderboards" in text(await manager.press(page, "Server settings"))
