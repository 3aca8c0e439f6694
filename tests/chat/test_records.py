"""What a bar, a void or an erasure does to the books, and what it must leave alone."""

import re

import pytest

from tests.chat.test_moderate import void
from tests.chat.test_privacy import erase, export, is_on_disk
from tests.chat.test_saved import reopen, room_at  # noqa: F401
from tests.chat.test_scores import forfeit, ratings
from tests.events.daily.conftest import any_deal  # noqa: F401
from tests.harness.messages import text


def places(page):
    return re.findall(r"(?i)place (\d+)", text(page))


async def test_a_barred_person_has_no_rank_until_the_bar_is_lifted(world):
    room = await world.room(2)
    await room.play("ranter")
    (winner,), moderator = room.winners, room.add_moderator()
    (loser,) = set(room.players) - {winner}
    before = text(await loser.slash("leaderboard"))
    await moderator.slash("moderate bar", player=winner)
    for reader in room.players:
        assert winner.shown not in text(await reader.slash("leaderboard"))
    assert places(await loser.slash("stats")) == ["1"]
    assert places(await winner.slash("stats")) == []
    room.players = [loser]
    assert winner.shown not in text(await room.play("twenty-one")), "tonight's wins rank them"
    await moderator.slash("moderate unbar", player=winner)
    assert text(await loser.slash("leaderboard", game="ranter")) == before


async def test_voiding_a_game_from_format_1_takes_back_its_tallies(reopen):  # noqa: F811
    world, notes = await reopen("format-1")
    room = room_at(world, notes["tables"][-1])
    await room.play_out()
    await void(room.add_moderator(), 2)
    kept = "SELECT user_id, value FROM {}, json_each(tallies) WHERE game = 'sixteen' AND key = 'net_chips' {}"
    later = dict(world.query(kept.format("results", "AND game_id = (SELECT max(id) FROM games)")))
    assert len(later) == 3
    assert dict(world.query(kept.format("totals", ""))) == later


async def test_a_barred_person_cannot_post_a_leaderboard_or_a_table(world):
    room = await world.room(2)
    await room.play("ranter")
    page = await room.host.slash("leaderboard")
    await room.add_moderator().slash("moderate bar", player=room.host)
    await room.players[1].slash("play ranter")
    posts = [message.id for message in room.public]
    assert "barred" in text(await room.host.slash("table"))
    assert "barred" in text(await room.host.press(page, "postboard:"))
    assert [message.id for message in room.public] == posts


async def test_erasure_is_no_way_back_into_a_lobby(world):
    room = await world.room(2)
    host, removed = room.players
    await room.gather("twenty-nine")
    await room.add_moderator().slash("moderate remove", player=removed)
    await erase(removed)
    assert not is_on_disk(world, removed.id)
    await world.restart()
    for button in ("join:", "side:"):
        assert "You were removed" in text(await removed.press_on_table(button))
    kept = world.attached_json(await export(removed))
    assert [each["what"] for each in kept["consequences"]] == [f"removed:{room.table_id}"]
    await host.slash("stop")
    await room.gather("ranter")
    assert removed.shown in text(room.table)


@pytest.mark.usefixtures("any_deal")
async def test_erasure_in_the_middle_of_a_daily_try_in_a_dm_gives_no_second(world):
    player = (await world.dm()).host
    await player.slash("daily")
    await erase(player)
    assert "already seen" in text(await player.slash("daily"))


async def test_erasing_and_earning_a_new_rating_is_no_way_round_the_limit_on_forfeits(world):
    room = await world.room(2)
    leaver, elsewhere = room.players[1], await world.room(1, room.guild, "other")
    await forfeit(room, leaver)
    helped = ratings(room)[0]
    await erase(leaver)
    leaver.at(elsewhere)
    await elsewhere.play("ranter")
    await forfeit(room, leaver)
    assert ratings(room)[0] == helped
    room.players[1] = room.add_player()
    await forfeit(room, room.players[1])
    assert ratings(room)[0] > helped, "a newcomer is taken for the one who erased"


async def test_someone_met_before_and_after_their_erasure_counts_once(world):
    room = await world.room(3)
    await room.play("ranter")
    await erase(room.players[2])
    await room.play("ranter")
    assert world.query("SELECT DISTINCT is_provisional FROM ratings") == [(1,)]
