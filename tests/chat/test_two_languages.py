"""A server in one language, and a reader in another."""

from bot import locales
from rules.registry import GAMES
from tests.harness.messages import menus, text, with_id

TITLE = GAMES["twenty-nine"].title
IN_GERMAN = locales.say(TITLE, "de")


async def set_german(manager):
    page = await manager.slash("settings")
    assert not with_id(page, "speak:")
    menu = next(menu for menu in menus(page) if menu["custom_id"] == "setting:language")
    return await manager.pick(page, menu, ["de"])


async def test_the_settings_say_what_the_language_covers_and_offer_it_in_one_press(world):
    room = await world.room(0)
    manager = room.add_player(manage_guild=True)
    page = await set_german(manager)
    assert "follow each reader's own" in text(page)
    page = await manager.press(page, "Use Deutsch for me too")
    assert "Server settings" not in text(page)
    assert not with_id(page, "speak:")
    assert world.query("SELECT id, language FROM people") == [(manager.id, "de")]


async def test_a_game_has_one_name_in_a_channel_and_the_readers_own_in_a_dm(world):
    room = await world.room(1)
    await set_german(room.add_player(manage_guild=True))
    await room.start("twenty-nine")
    assert TITLE in text(room.host.dms[0])
    hand, rules = await room.host.press_on_table("hand:"), await room.host.press_on_table("rules:")
    for message in (room.table, hand, rules):
        assert IN_GERMAN in text(message)
        assert TITLE not in text(message)
    await room.host.press(hand, "Refresh")  # the rest is still English
