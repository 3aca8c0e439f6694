"""What a bar, a void or an erasure does to the books, and what it must leave alone."""

import re

from tests.chat.test_moderate import void
from tests.chat.test_saved import reopen, room_at  # noqa: F401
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
