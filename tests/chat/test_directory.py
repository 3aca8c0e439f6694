import re

from tests.harness.messages import text


def linked(words):
    return [int(channel) for channel in re.findall(r"/channels/\d+/(\d+)/\d+", words)]


async def test_tables_lists_what_the_caller_can_see_to_join_or_to_watch(world):
    lobby = await world.room(1)
    caller = lobby.add_player()
    assert "No table is open" in text(await caller.slash("tables"))
    hidden, playing = await world.room(1, lobby.guild), await world.thread(lobby, 2)
    private = await world.thread(lobby, 1, private=True)
    await world.overwrite(hidden.channel.id, caller.id, view_channel=True)
    for room in (lobby, hidden, private, await world.thread(hidden, 1), await world.room(1)):
        await room.host.slash("play hearts")
    await playing.start("ranter")
    to_join, to_watch = text(await caller.slash("tables")).split("To watch")
    assert linked(to_join) == [lobby.channel.id]
    assert linked(to_watch) == [playing.channel.id]
    assert private.channel.id in linked(text(await private.host.at(lobby).slash("tables")))


async def test_a_long_list_says_how_many_more_there_are(world):
    first = await world.room(1)
    for _ in range(12):
        await (await world.room(1, first.guild)).host.slash("play ranter")
    page = text(await first.host.slash("tables"))
    assert len(linked(page)) == 10
    assert "And 2 more tables" in page
