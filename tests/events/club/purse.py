"""A club as its members see it."""

import re

from tests.harness.messages import menus, text

MODAL_SUBMIT = 5


async def purse(player):
    shown = re.search(r"−?\d+", text(await player.slash("chips")))[0]
    return int(shown.replace("−", "-"))


async def purses(room):
    return [await purse(player) for player in room.players]


async def club_page(manager):
    return await manager.press(await manager.slash("settings"), "Club settings")


async def choose(manager, name, *values):
    page = await club_page(manager)
    return await manager.pick(page, next(m for m in menus(page) if m["custom_id"] == f"clubsetting:{name}"), values)


async def set_zone(manager, typed):
    page = await club_page(manager)
    await manager.press(page, "Time zone")
    field = {"type": 18, "component": {"type": 4, "custom_id": "typed", "value": typed}}
    data = {"custom_id": manager.last_answer.record.modal["custom_id"], "components": [field]}
    return await manager._answer(manager._send(MODAL_SUBMIT, page.channel_id, data, manager.world.photograph(page)))


async def void(moderator, game_id):
    return await moderator.press_anyway(await moderator.slash("moderate void"), f"void:{game_id}")
