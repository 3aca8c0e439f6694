import re

import pytest

from rules import registry
from rules.shuffle import commitment
from tests.chat.pseudo import pseudo_russian
from tests.games import FACTS
from tests.harness.messages import labelled, line_with, text


async def read_through(player, page):
    pages = [text(page)]
    while labelled(page, "Next"):
        pages.append(text(await player.press(page, "Next")))
    return pages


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
    assert "No finished games" in text(page)
    for game_id, ending in world.query("SELECT id, ending FROM games"):
        for custom_id in (f"replay:{game_id}:0:0", f"review:{game_id}", *[f"record:{game_id}"] * (ending != "stopped")):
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
    assert "No finished games" in text(await lounge.host.slash("history"))
    assert f"<#{places[2].channel.id}>" in text(await places[2].host.slash("history"))


@pytest.mark.parametrize("game", ["ranter", "twenty-nine", "hearts"])
async def test_a_replay_tells_the_whole_game_in_pages_whatever_the_names(world, game):
    room = await world.room(0)
    room.players = [room.add_player("_*" * 16)]
    await room.start(game, level="easy", **FACTS[game].SHORT)
    await room.play_out()
    record = await room.record()
    page = await room.host.press(await room.host.slash("history"), "Game 1")
    pages = await read_through(room.host, page)
    assert all(f"`{name}`" in pages[0] for name in record["options"])
    assert "".join(pages).count("How it ended") == len(record["deals"])
    assert not any(" …" in each or len(each) > 1800 for each in pages)
    assert [each for each in pages if "🏆" in each] == [pages[-1]]
    assert pages[1:] == [] or text(await room.host.press(page, "Previous")) == pages[-2]
    assert text(await room.host.press_anyway(page, f"replay:{room.table_id}:-1:0")) == pages[-1]


async def test_a_replay_shows_running_totals_who_left_and_what_a_computer_played(world):
    room = await world.room(4)
    stayer, *leavers = room.players
    await room.start("twenty-one", **FACTS["twenty-one"].SHORT)
    for leaver in leavers:
        await leaver.slash("leave")
    await room.play_out()
    page = await stayer.slash("history")
    assert f"Won by {stayer.shown}" in text(page)
    assert f"{leaver.shown}: left" in text(page)
    story, record = "\n".join(await read_through(stayer, await stayer.press(page, "Game 1"))), await room.record()
    assert len(re.findall(r"[♠♥♦♣] → \d+", story)) == sum(len(deal["moves"]) for deal in record["deals"])
    assert story.count("A computer moved for ") == len(record["stand_in_moves"]) > 0
    assert f"🏆 **Won by {stayer.shown}**" in story
    assert f"{leaver.shown}: left" in story
    assert ("Won by forfeit" in story) == (0 not in record["winners"])


@pytest.mark.parametrize("is_stopped", [False, True])
async def test_record_shows_the_seed_from_a_hand_in_a_dm_even_if_the_game_was_stopped(world, is_stopped):
    room = await world.room(2)
    await room.start("ranter", lives=1)
    committed = await room.commitment()
    await (room.add_moderator().slash("stop") if is_stopped else room.play_out())
    page = await room.host.press(room.host.dms[-1], "Record")
    assert commitment(line_with(page, "Seed").split("`")[1]) == committed
    assert len(page.attachments) == (not is_stopped)


async def test_the_pages_outlast_a_game_that_is_uninstalled(world, monkeypatch):
    room = await world.room(2)
    await room.play("sixteen")
    page = await room.host.slash("history")
    monkeypatch.delitem(registry.GAMES, "sixteen")
    monkeypatch.delitem(registry.EDITIONS, ("sixteen", 1))
    assert "no longer installed" in text(await room.host.press(page, "Game 1"))
    assert "no longer installed" in text(await room.host.press(room.result, "Review"))
    assert world.attached_json(await room.host.press(await room.host.slash("history"), "Game 1"))["game"] == "sixteen"
    assert "No rated games" in text(await room.host.slash("leaderboard"))
    assert "No finished games" in text(await room.host.slash("stats"))


async def test_no_page_about_results_bypasses_translation(world):
    room = await world.room(0, locale="ru")
    room.players = [room.add_player(name, "ru", manage_messages=True) for name in ("Аня", "Боря")]
    host, leaver = room.players
    with pseudo_russian():
        await room.start("ranter", lives=2)
        await leaver.slash("leave")
        await room.play_out()
        pages = [await host.slash(command) for command in ("stats", "leaderboard", "history", "moderate void")]
        for custom_id in ("replay:{}:-1:0", "review:{}", "record:{}", "postboard:ranter:month", "void:{}"):
            pages.append(await host.press_anyway(room.newest_with("rematch:"), custom_id.format(room.table_id)))
        pages.append(await host.slash("moderate bar", player=leaver))
    words = re.sub(r"`.*?`|<.*?>|ranter-\d+\.json", "", "\n".join(map(text, pages)))
    assert set(re.findall("[A-Za-z]{2,}", words)) <= {"last"}  # an option's value, as it is typed
