"""Which tournaments count, who stands in their records, and the champion's role."""

import pytest

from tests.chat.test_privacy import erase, export
from tests.events.club.purse import choose
from tests.events.tournaments.evening import Evening, grant
from tests.harness.messages import line_with, text

COUNTS, FRIENDLY = "It counts for the league", "A friendly"


async def kind_opened_by(player):
    shown = text(await player.slash("tournament open", game="ranter"))
    await player.slash("tournament stop")
    (kind,) = (kind for kind in (COUNTS, FRIENDLY) if kind in shown)
    return kind


async def test_an_organiser_has_the_named_role_or_else_manages_events_or_the_server(world):
    room = await world.room(1)
    planner, manager = room.add_player(manage_events=True), room.add_player(manage_guild=True)
    assert [await kind_opened_by(each) for each in (room.host, planner, manager)] == [FRIENDLY, COUNTS, COUNTS]
    role = await grant(world, room.guild, room.host.id)
    await choose(manager, "organisers", str(role.id))
    assert [await kind_opened_by(each) for each in (room.host, planner)] == [COUNTS, FRIENDLY]


async def hold(evening, opener):
    """Returns the entrants in order."""
    crowns = len(evening.crowns)
    await opener.slash("tournament open", game="ranter", rounds=1)
    await opener.slash("tournament rules", rule="lives", value="1")
    await evening.enter_all()
    await opener.press_on_table("Begin")
    await evening.play_until(lambda: len(evening.crowns) > crowns)
    await evening.world.wait(1)
    return [*await evening.points()]


async def test_a_friendly_brings_no_title_and_no_league_points(world):
    evening = Evening(await world.room(4))
    champion, *_ = await hold(evening, evening.host)
    assert "title" not in text(await champion.slash("stats"))
    assert "No tournament was finished" in text(await champion.slash("tournament league"))
    assert line_with(await champion.slash("tournament champions"), champion.name).endswith("friendly")


@pytest.mark.parametrize("first_page", ["standings", "champions", "league"])
async def test_a_champion_who_has_left_stands_nowhere_until_they_are_back(world, first_page):
    evening = Evening(room := await world.room(4))
    champion, second, *_ = await hold(evening, room.add_player(manage_events=True))
    world.backend.remove_member(room.guild.id, champion.id)
    page = text(await second.slash(f"tournament {first_page}"))
    assert not champion.is_named_in(page)
    assert second.is_named_in(page)
    assert "1 tournament title" in text(await second.slash("stats"))
    room.admit(champion.user)
    assert champion.is_named_in(text(await second.slash(f"tournament {first_page}")))
    assert "title" not in text(await second.slash("stats"))


@pytest.fixture
async def club(world):
    """The champion's role is below the manager's, and the bot has none that would let it give that."""
    evening = Evening(room := await world.room(4))
    evening.role, evening.manager = world.backend.create_role(room.guild.id, "champion"), room.add_player()
    evening.above = await grant(world, room.guild, evening.manager.id, manage_guild=True, manage_roles=True)
    world.backend.edit_role(room.guild.id, evening.above.id, {"position": 50})
    await world.settle()
    return evening


def holders(evening):
    members = evening.room.guild.members
    return [player for player in evening.players if evening.role.id in members[player.id].role_ids]


async def test_the_latest_league_champion_holds_the_role(world, club):
    world.backend.add_member_role(club.room.guild.id, world.backend.bot_user.id, club.above.id)
    await world.restart()  # SimCord tells the bot nothing of its own new role
    assert "⚠" not in text(await choose(club.manager, "champion", str(club.role.id)))
    for _ in range(2):
        champion, second, *_ = await hold(club, club.manager)
        assert holders(club) == [champion]
    await hold(club, club.host)
    assert holders(club) == [champion], "a friendly passes nothing on"
    moderator = club.room.add_moderator()
    await moderator.slash("moderate bar", player=champion)
    assert holders(club) == [second]
    await moderator.slash("moderate unbar", player=champion)
    assert holders(club) == [champion]
    assert world.attached_json(await export(champion))["champion_roles"][0]["role_id"] == str(club.role.id)
    await erase(champion)
    assert holders(club) == []
    assert world.query("SELECT * FROM crowns") == []


async def test_a_missing_permission_is_explained_and_stops_no_tournament(world, club):
    assert "Parlour needs Manage Roles" in text(await choose(club.manager, "champion", str(club.role.id))).replace(
        "*", ""
    )
    champion, *_ = await hold(club, club.manager)
    assert holders(club) == []
    world.backend.add_member_role(club.room.guild.id, world.backend.bot_user.id, club.above.id)
    await world.restart()
    assert holders(club) == [champion]
    await choose(club.manager, "champion")
    assert holders(club) == []


async def test_nobody_can_name_a_role_that_they_could_not_give(world, club):
    lesser = club.room.add_player(manage_guild=True)
    assert "you need" in text(await choose(lesser, "champion", str(club.role.id)))
    assert "you need" in text(await choose(club.manager, "champion", str(club.above.id)))
    assert "nobody give" in text(await choose(club.manager, "champion", str(club.room.guild.id)))
