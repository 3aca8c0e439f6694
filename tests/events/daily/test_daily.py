"""The daily deal through the real bot. The simulation starts on a day of Twenty-One."""

import json

import pytest

from bot.events.daily import choosing, days
from bot.events.daily.event import CATCHING_UP_SECONDS
from bot.events.daily.judge import Judge
from bot.store import servers
from rules import verify
from rules.registry import GAMES
from rules.shuffle import commitment
from tests.harness.messages import cards, commitment_in, labelled, line_with, moves, text, with_id

DAY = 86400


async def finish(player, hand=None, pick=0):
    """Always the first move on offer, or the last. Returns the message, and the cards that it named at each turn."""
    hand, seen = hand or await player.slash("daily"), []
    while moves(hand):
        seen.append(cards(hand))
        await player.press(hand, moves(hand)[pick])
    return hand, seen


async def export(player):
    return player.world.attached_json(await player.press(await player.slash("privacy"), "Export my data"))


def today(world):
    return days.day_at(world.now)


async def send_results_to(room):
    database = room.world.simulation.bot.context.database
    await database.write(servers.set_event_channel, room.guild.id, "daily", room.channel.id)


async def test_everyone_gets_one_try_at_the_same_cards_and_replies_wherever_they_start(world):
    room = await world.room(2)
    first, second = room.players
    result, seen = await finish(first)
    assert labelled(result, "Share")
    assert labelled(result, "Refresh")
    assert "What cost you most" in text(result) or "nothing clearly better" in text(result)

    in_dm = (await world.dm(second)).host
    hand = await in_dm.slash("daily")
    assert not labelled(hand, "Hint")
    refusal = await in_dm.press_anyway(hand, ":".join(["hint", *moves(hand)[0]["custom_id"].split(":")[1:3]]))
    assert "Hints are only" in text(refusal)
    await in_dm.press(hand, moves(hand)[0])
    await world.restart(downtime=3600)
    picked_up, rest = await finish(second)
    assert rest == seen[1:]
    assert line_with(picked_up, "Par:") == line_with(result, "Par:")

    again = await (await world.dm(first)).host.slash("daily")
    assert not moves(again)
    assert line_with(again, "Par:") == line_with(result, "Par:")
    assert room.public == []
    board = await first.press(result, "Standings")
    assert all("**1.**" in line_with(board, player.name) for player in room.players)
    for table in ("games", "results", "ratings", "totals", "tables"):
        assert world.query(f"SELECT * FROM {table}") == []


@pytest.mark.usefixtures("any_deal")
async def test_two_commands_at_once_lay_one_table_and_leave_the_channel_free(world):
    room = await world.room(1)
    room.host.send_slash("daily")
    room.host.send_slash("daily")
    await world.settle()
    assert world.query("SELECT count(*) FROM tables") == [(1,)]
    assert with_id(await room.host.slash("play ranter"), "join:")


async def test_following_par_scores_par_and_sharing_gives_nothing_away(world):
    room = await world.room(2)
    scout, follower = room.players
    page, _ = await finish(scout, pick=-1)
    await scout.press(page, "Par's line")
    line = []
    while labelled(page, "Next"):
        line.append(line_with(page, "Par: **Play").split()[-1].strip("*"))
        await scout.press(page, "Next")

    hand = await follower.slash("daily")
    refusal = await follower.press_anyway(hand, f"par:{today(world)}:0")
    assert not cards(refusal)
    while offered := moves(hand):
        await follower.press(hand, line.pop(0) if offered[1:] else offered[0])
    assert line == []
    assert "Level with par" in text(hand)
    assert "nothing clearly better" in text(hand)

    shared = await follower.press(hand, "Share")
    assert room.public == [shared]
    assert "Level with par" in line_with(shared, follower.name)
    assert cards(shared) == set()
    assert shared.ping_user_ids == []
    assert "point" not in text(shared)
    assert "already shared" in text(await follower.press(hand, "Share"))
    assert moves(await room.add_player().press(shared, "Today's deal"))


@pytest.mark.usefixtures("any_deal")
async def test_the_seed_is_committed_to_and_stays_secret_until_the_last_try_has_ended(world, caplog):
    room = await world.room(3)
    early, late, too_late = room.players
    day = today(world)
    await send_results_to(room)
    hand = await early.slash("daily")
    promised = commitment_in(await early.press(hand, "fair:"))
    await finish(early, hand)
    (seed,), (tomorrows,) = world.query("SELECT seed FROM daily_deals ORDER BY day")
    assert commitment(seed) == promised
    assert commitment(tomorrows) in text(await early.press(hand, "Fair deal"))

    await world.restart(downtime=days.midnight_after(day) - 60 - world.now)
    begun, abandoned = await late.slash("daily"), await too_late.slash("daily")
    await world.wait(1800)
    assert not (await early.press_anyway(hand, f"dailyrecord:{day}")).attachments
    await early.slash("history")
    await early.press_anyway(hand, f"dailyseed:{day}")
    exported = await export(early)
    assert [each["moves"] for each in exported["daily_tries"]] == [[]]
    assert seed not in json.dumps(exported) + caplog.text + "".join(map(text, room.messages))
    resumed = await late.slash("daily")
    assert cards(resumed) == cards(begun)
    await finish(late, resumed)
    assert room.public == []

    await world.wait(days.closing_time(day) + 1 - world.now)
    assert "closed" in text(await too_late.press(abandoned, moves(abandoned)[0]))
    (post,) = room.public
    assert [player.is_named_in(text(post)) for player in room.players] == [True, True, False]
    records = [json.loads(line) for line in world.attached(await early.press(post, "Record")).splitlines()]
    assert [record["seats"][0]["player"] for record in records] == ["hard", "human"]
    for record in records:
        assert record["shuffle"]["seed"] == seed
        assert len(list(verify.replay(record))) == 52
    assert len((await export(early))["daily_tries"][0]["moves"]) == 52

    await world.restart()
    assert room.public == [post]
    result, _ = await finish(early)
    assert "Twenty-Nine" in text(result)
    assert "2 days running" in text(result)


@pytest.mark.usefixtures("any_deal")
async def test_in_a_dm_sharing_gives_bare_text_to_pass_on_and_no_button_leads_nowhere(world):
    room = await world.room(1)
    await room.host.slash("daily")
    dm = await world.dm(room.host)
    result, _ = await finish(dm.host)
    assert "Each server has its own" in text(await dm.host.press_anyway(result, f"dailyboard:{today(world)}"))
    for _ in range(2):
        shared = await dm.host.press(result, "Share")
        assert "Daily deal · 2026-01-01" in shared.content
        assert "⛳" in shared.content
        assert not shared.is_ephemeral
        assert not shared.components
        assert not cards(shared)
        assert "Forward that message" in text(dm.messages[-1])
    assert room.public == []


@pytest.mark.usefixtures("any_deal")
async def test_once_people_play_each_deal_and_its_par_are_ready_before_its_day(world):
    await finish((await world.room(1)).host)
    await world.wait(DAY + 1)
    assert world.query("SELECT max(day) FROM daily_deals WHERE par_merit IS NOT NULL") == [(today(world) + 1,)]


async def test_a_deal_stored_without_its_par_is_kept_if_begun_and_else_chosen_again_from_its_seed(world):
    player = (await world.room(1)).host
    dealt = cards(await player.slash("daily"))
    chosen = world.query("SELECT * FROM daily_deals ORDER BY day")
    world.query("UPDATE daily_deals SET par_merit = NULL, par_moves = NULL")
    world.query("UPDATE daily_deals SET public_input = 'untested' WHERE day > ?", today(world))
    await world.restart()
    hand = await player.slash("daily")
    assert cards(hand) == dealt
    await finish(player, hand)
    await world.wait(CATCHING_UP_SECONDS)
    assert world.query("SELECT * FROM daily_deals ORDER BY day") == chosen


@pytest.mark.usefixtures("any_deal")
async def test_a_day_that_is_begun_keeps_its_game_and_par_when_an_upgrade_changes_the_turn_of_games(world, monkeypatch):
    first, second = (await world.room(2)).players
    dealt = cards(await first.slash("daily"))
    chosen = world.query("SELECT * FROM daily_deals WHERE day = ?", today(world))
    monkeypatch.setattr(choosing, "game_for", lambda day: GAMES["hearts"])
    await world.restart()
    hand = await second.slash("daily")
    assert cards(hand) == dealt
    await finish(second, hand)
    assert world.query("SELECT * FROM daily_deals WHERE day = ?", today(world)) == chosen


@pytest.mark.usefixtures("any_deal")
@pytest.mark.parametrize("key", ["spades", "oh-hell"])
async def test_a_stored_day_keeps_its_game_when_the_games_change(world, monkeypatch, key):
    monkeypatch.setattr(choosing, "games", lambda: [GAMES[key]])
    result, _ = await finish((await world.room(1)).host)
    assert labelled(result, "Share")
    await world.wait(CATCHING_UP_SECONDS)
    chosen = world.query("SELECT * FROM daily_deals ORDER BY day")
    monkeypatch.setattr(choosing, "games", lambda: [GAMES["hearts"]])
    world.query("UPDATE daily_deals SET par_merit = NULL, par_moves = NULL WHERE day > ?", today(world))
    await world.restart()
    await world.wait(CATCHING_UP_SECONDS)
    assert len(chosen) == 2
    assert world.query("SELECT * FROM daily_deals ORDER BY day") == chosen


@pytest.mark.usefixtures("any_deal")
async def test_in_a_crowd_the_result_comes_first_and_the_review_when_asked_for(world, monkeypatch):
    monkeypatch.setattr(Judge, "look_ahead", lambda *_: None)
    player = (await world.room(1)).host
    result, _ = await finish(player)
    assert labelled(result, "Share")
    await player.press(result, "Review")
    assert not labelled(result, "Review")
    assert "What cost you most" in text(result) or "nothing clearly better" in text(result)


@pytest.mark.usefixtures("any_deal")
async def test_erasure_leaves_nothing_of_a_try_but_gives_no_second_one_at_cards_already_seen(world):
    room = await world.room(3)
    done, midway, newcomer = room.players
    await finish(done)
    await midway.slash("daily")
    assert len((await export(done))["daily_boards"]) == 1
    for player in room.players:
        page = await player.slash("privacy")
        await player.press(page, "erase:ask")
        await player.press(page, "erase:yes")
    for table in ("daily_tries", "daily_entries", "names", "tables"):
        assert world.query(f"SELECT * FROM {table}") == []

    await world.restart()
    for player in (done, midway, (await world.dm(done)).host):
        assert "already seen" in text(await player.slash("daily"))
    assert world.query("SELECT * FROM daily_entries") == []
    assert moves(await newcomer.slash("daily"))
    await world.wait(DAY)
    assert moves(await midway.slash("daily"))


async def test_a_bot_on_which_nobody_asks_does_no_daily_work(world):
    await send_results_to(room := await world.room(1))
    await world.restart(downtime=3 * DAY)
    assert world.query("SELECT * FROM daily_deals") == []
    assert room.public == []
