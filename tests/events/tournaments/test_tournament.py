"""An evening from its sign-up to its champion, and what can be looked up afterwards."""

import hashlib
import hmac
import re

import pytest

from bot.store import servers
from rules import verify
from rules.registry import GAMES
from tests.events.tournaments.evening import Evening
from tests.harness.messages import commitment_in, deadline_in, labelled, line_with, pictures, text

WEEK = 7 * 86400


async def change_settings(evening, **changes):
    await evening.world.simulation.bot.context.database.write(servers.change_settings, evening.room.guild.id, **changes)


async def test_an_evening(open_world):
    world = await open_world(pace=0.01)
    evening = await Evening.signed_up(world, 7, rounds=2)
    room, host, sign_up = evening.room, evening.host, evening.live
    assert re.search(r"2 rounds · About \d+ minutes", text(sign_up))
    assert all(player.is_named_in(text(sign_up)) for player in room.players)
    assert len(evening.threads) == 2, "they are made ahead"
    committed = commitment_in(await host.press(sign_up, "secret:"))

    await host.press_on_table("Begin")
    public_input = host.last_answer.record.id
    first, second = evening.threads
    assert sorted(len(evening.seated_in(thread)) for thread in evening.threads) == [3, 4]
    assert all(player.hands for player in room.players)
    assert all(f"<#{thread.channel.id}>" in text(evening.live) for thread in evening.threads)
    assert "Secret" not in text(await host.press(sign_up, "secret:"))

    room.players.append(latecomer := room.add_player())
    assert "next round" in text(await latecomer.press_on_table("Enter"))
    assert latecomer.is_named_in(line_with(evening.live, "Joining"))
    result = await evening.play_table(first)
    record = world.attached_json(await host.press(result, "record:"))
    assert "+120" in text(result)
    for player in evening.seated_in(first):
        assert re.search(r"Tournament points: \*\*\+\d+.*\n.*next round", text(player.hands[-1]))
    await evening.play_table(second)
    assert "next round begins" in text(evening.live)
    before = await evening.points()

    await world.wait(1)
    assert set(evening.seated_in(first)) == set([*before][:4]), "the leaders meet"
    assert latecomer in evening.seated_in(second)
    assert not labelled(evening.live, "Enter")
    crown = await evening.play_out(seconds=1)
    await world.settle()
    final = await evening.points()
    champion = next(iter(final))
    assert evening.posts == [sign_up, crown]
    assert champion.mention in line_with(crown, "🏆")
    assert crown.ping_user_ids == [champion.id]
    (podium,) = pictures(crown)
    assert f"1. {champion.name}: " in podium["description"]
    assert len(final) == 8
    assert sorted(final, key=lambda player: text(crown).index(player.name)) == [*final]
    assert len(evening.threads) == 2

    secret = re.search(r"Secret: `(\w+)`", text(await host.press(crown, "secret:")))[1]
    assert hashlib.sha256(secret.encode()).hexdigest() == committed
    assert record["shuffle"]["seed"] == hmac.new(secret.encode(), b"1-1", "sha256").hexdigest()
    assert record["shuffle"]["public_input"] == f"{public_input}-1-1"
    verify.verify(record)
    assert world.query("SELECT count(*) FROM results WHERE rating IS NOT NULL") == [(15,)]
    assert [player for player in final if "1 tournament title" in text(await player.slash("stats"))] == [champion]


async def test_champions_and_the_league_are_kept_and_can_be_posted(world):
    evening = Evening(room := await world.room(4))
    for command in ("standings", "champions"):
        assert "No tournament has been played" in text(await room.host.slash(f"tournament {command}"))
    await evening.appoint_host()
    orders = []
    for held in (1, 2):
        await room.host.slash("tournament open", game="ranter", rounds=1)
        await room.host.slash("tournament rules", rule="lives", value="1")
        for player in room.players:
            await player.press_on_table("Enter")
        await room.host.press_on_table("Begin")
        await evening.play_until(lambda held=held: len(evening.crowns) == held)
        orders.append([*await evening.points()])
        await world.wait(60)
    assert len(evening.threads) == 1, "the second evening uses the first one's"

    newest, oldest = re.findall(".*4 entrants", text(await room.host.slash("tournament champions")))
    assert orders[1][0].name in newest
    assert orders[0][0].name in oldest
    league = await room.host.slash("tournament league")
    for player in room.players:
        assert line_with(league, player.name).endswith(f" {sum(4 - order.index(player) for order in orders)}")
    for page in (league, await room.host.slash("tournament standings")):
        posted = await room.host.press(page, "Post in channel")
        assert not posted.is_ephemeral
        assert posted.ping_user_ids == []
        assert posted not in evening.crowns
        assert all(player.is_named_in(text(posted)) for player in room.players)
    await room.host.press(league, "Older")
    assert "No tournament was finished" in text(league)


async def test_only_the_organiser_or_a_moderator_is_in_charge(world):
    evening = await Evening.signed_up(world, 4)
    host, guest, moderator = evening.host, evening.players[1], evening.room.add_moderator()
    assert "Only the organiser" in text(await guest.press_on_table("Begin"))
    assert "Only the organiser" in text(await guest.slash("tournament stop"))
    assert "Only the organiser" in text(await guest.slash("tournament rules", rule="lives", value="3"))
    assert "already entered" in text(await guest.press_on_table("Enter"))
    assert "already has a tournament" in text(await guest.slash("tournament open", game="hearts"))
    await host.press_on_table("Withdraw")
    assert "not in this tournament" in text(await host.press_on_table("Withdraw"))
    assert "3 of the 4" in text(await host.press_on_table("Begin"))

    await moderator.press_on_table("Enter")
    await moderator.press_on_table("Begin")
    assert moderator.hands
    assert host.hands == []
    assert "already begun" in text(await host.slash("tournament rules", rule="lives", value="3"))
    live = evening.live
    shown = world.photograph(live)
    await moderator.at(evening.threads[0]).slash("tournament stop")
    assert "stopped" in text(live)
    assert not any(map(evening.turn_of, evening.players))
    assert evening.crowns == []
    assert world.query("SELECT * FROM placings") == []
    assert "is over" in text(await host.press_anyway(live, shown["components"][1]["components"][0]["custom_id"], shown))


async def test_mixed_has_another_short_game_each_round_and_the_organiser_can_change_its_rules(world):
    evening = Evening(await world.room(4))
    host = evening.host
    await change_settings(evening, games_off=tuple(GAMES.keys() - {"ranter", "sixteen"}), timer_cap=30)
    assert "turned off" in text(await host.slash("tournament open", game="hearts"))
    await host.slash("tournament open", game="mixed", rounds=2, timer=0)
    assert "`lives` 2" in text(evening.live)
    assert "30 s a turn" in text(evening.live)
    assert "choose from" in text(await host.slash("tournament rules", rule="target", value="1"))
    assert "whole number" in text(await host.slash("tournament rules", rule="lives", value="many"))
    assert "not part of" in text(await host.slash("tournament rules", game="hearts", rule="target", value="0"))
    assert "`lives` **1**" in text(await host.slash("tournament rules", rule="Lives", value="1"))
    await host.slash("tournament rules", rule="chips", value="1")
    for player in evening.players:
        await player.press_on_table("Enter")
    await host.press_on_table("Begin")
    await evening.play_out()
    played = dict(world.query("SELECT game, rules FROM games"))
    assert played.keys() == {"ranter", "sixteen"}
    assert '"lives":1' in played["ranter"]


async def test_a_large_sign_up_stays_in_sight_and_its_standings_have_pages(world):
    evening = await Evening.signed_up(world, 24)
    assert len(evening.threads) == 6
    assert evening.posts == [evening.live]
    assert evening.room.public[-1] == evening.live
    await evening.host.press_on_table("Begin")
    page = await evening.host.press(evening.live, "Standings")
    own = text(page)
    await evening.host.press(page, "Next" if labelled(page, "Next") else "Previous")
    assert evening.host.is_named_in(own)
    assert all(player.is_named_in(own) != player.is_named_in(text(page)) for player in evening.players)


async def test_the_estimate_allows_for_a_slow_timer(world):
    evening = await Evening.signed_up(world, 1, "hearts", timer=86400)
    assert re.search(r"About \d+ days", text(evening.live))


async def test_computers_fill_seats_and_never_place(world):
    evening = await Evening.begun(world, 5, "hearts")
    assert sorted(world.query("SELECT computers FROM games")) == [(1,), (2,)]
    assert len(await evening.points()) == 5


async def test_a_weekly_tournament_begins_by_itself_and_opens_the_next(world):
    starts = world.now + 2 * 3600
    evening = await Evening.signed_up(world, 4, rounds=1, starts=f"<t:{starts}:F>", weekly=True)
    assert deadline_in(evening.live) == starts
    assert len(evening.threads) == 1, "it is made during the sign-up"
    await world.wait(starts - world.now - 5)
    assert evening.host.hands == []
    await world.wait(6)
    crown = await evening.play_out()
    assert evening.live.id > crown.id
    assert deadline_in(evening.live) == starts + WEEK
    assert "0 entrants" in text(evening.live)
    assert "`lives` 1" in text(evening.live)

    await world.restart(downtime=starts + WEEK - world.now)
    await world.wait(3600)
    assert "Too few came" in text(evening.posts[-1])
    assert "last of the weekly series" in text(evening.posts[-1])
    assert evening.live is None, "nobody entered, so that was the last"


async def test_a_late_start_waits_for_a_fourth_and_a_forgotten_sign_up_closes(world):
    late, forgotten = await Evening.signed_up(world, 3, starts="in 1m"), await Evening.signed_up(world, 1)
    await world.wait(600)
    await late.room.add_player().press_on_table("Enter")
    assert late.is_in_round(1)
    await late.host.slash("tournament stop")
    await world.wait(12 * 3600)
    assert "nobody began" in text(forgotten.posts[-1])


async def test_what_would_spoil_the_evening_is_said_before_anyone_enters(world):
    room = await world.room(1)
    assert "time zone" in text(await room.host.slash("tournament open", game="ranter", starts="8pm"))
    assert "`timer` takes" in text(await room.host.slash("tournament open", game="ranter", timer=5))
    thread = await world.thread(room, 1)
    assert "ordinary text channel" in text(await thread.host.slash("tournament open", game="ranter"))
    await room.deny(create_public_threads=True)
    assert "Create Public Threads" in text(await room.host.slash("tournament open", game="ranter"))
    assert "no tournament in this channel" in text(await room.host.slash("tournament stop"))
    assert world.query("SELECT * FROM tournaments") == []


@pytest.mark.parametrize("starts", [None, "in 1m"])
async def test_it_does_not_begin_once_its_game_is_turned_off(world, starts):
    evening = await Evening.signed_up(world, 4, **{"starts": starts} if starts else {})
    await change_settings(evening, games_off=("ranter",))
    assert "turned off" in text(await evening.host.press_on_table("Begin"))
    await world.wait(61)
    assert evening.host.hands == []
    assert (evening.live is None) == bool(starts)


async def test_those_who_asked_are_told_of_a_sign_up(world):
    room = await world.room(2)
    await room.players[1].slash("notify")
    await room.host.slash("tournament open", game="mixed")
    assert [message.ping_user_ids for message in room.pings] == [[room.players[1].id]]
