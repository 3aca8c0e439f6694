"""A person's preferences and data, and a server's settings."""

import json
from typing import Any

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens import choices
from bot.chat.screens.layout import Attachment, Screen, notice
from bot.store import people, servers, standings
from bot.tables import presence
from bot.tables.model import RefusedError
from rules.game import LEVELS
from rules.registry import GAMES
from rules.text import tr


@routes.command("preferences", tr("Your own choices: hands by DM, pings and language"), in_dms=True)
@routes.button("dms:WORD")
async def preferences(context: Context, reply: Reply, dms: str | None = None) -> None:
    if dms:
        await context.database.write(people.choose_dms, reply.user_id, dms == "on")
    contact = (await context.database.read(people.contacts, [reply.user_id]))[reply.user_id]
    if dms:
        await context.boards.contact_changed(reply.user_id)
    await reply.show(choices.preferences_screen(contact, context.clock.now()), in_place=bool(dms))


@routes.command("privacy", tr("See, export or erase what is stored about you"), in_dms=True)
async def privacy(context: Context, reply: Reply) -> None:
    await reply.show(choices.privacy_screen(context.contact), in_place=reply.is_on_private_message)


@routes.button("export")
@routes.slow
async def export(context: Context, reply: Reply) -> None:
    stored = await reply.wait_for(context.database.read(people.export, reply.user_id))
    stored["tables"] = [
        {
            "server_id": str(table.place.server_id),
            "channel_id": str(table.place.channel_id),
            "game": table.game_key,
            "names": [
                name for person in (*table.people, *table.queue) if person.id == reply.user_id for name in person.names
            ],
        }
        for table in context.tables.live()
        if presence.mentions(table, reply.user_id)
    ]
    file = Attachment("parlour-data.json", json.dumps({"user_id": str(reply.user_id), **stored}, indent=1).encode())
    await reply.show(Screen("Everything that Parlour stores about you, but for cards in play:"), file)


@routes.button("erase:WORD")
async def erase(context: Context, reply: Reply, step: str) -> None:
    async def erase_everywhere() -> None:
        await context.housekeeper.erase(reply.user_id)
        await context.boards.erase(reply.user_id)
        for feature in context.features:
            await feature.erase(reply.user_id)
        await context.database.scrub()

    if step == "ask":
        await reply.show(choices.erase_question(), in_place=True)
    elif step == "yes":
        await reply.wait_for(erase_everywhere(), in_place=True)
        await reply.show(notice("Your data is erased. If you play again, Parlour starts afresh."), in_place=True)
    else:
        await privacy(context, reply)


@routes.command("settings", tr("Parlour's settings for this server"), permissions=routes.MANAGE_SERVER)
async def settings(context: Context, reply: Reply, news: str = "") -> None:
    _require_manager(reply)
    current = await context.database.read(servers.settings, reply.server_id)
    await reply.show(choices.settings_screen(current, news), in_place=reply.is_on_private_message)


@routes.button("setting:WORD")
async def change_setting(context: Context, reply: Reply, name: str) -> None:
    _require_manager(reply)
    await context.database.write(servers.change_settings, reply.server_id, **_setting(name, reply.values))
    await settings(context, reply)


@routes.button("wipe:WORD")
async def reset_leaderboards(context: Context, reply: Reply, step: str) -> None:
    _require_manager(reply)
    if step == "ask":
        await reply.show(choices.reset_question(), in_place=True)
        return
    if step == "yes":
        await context.database.write(standings.reset, reply.server_id, context.clock.now())
    await settings(context, reply, "**The leaderboards are reset.**" if step == "yes" else "")


def _setting(name: str, values: list[str]) -> dict[str, Any]:
    match name, values:
        case "channels", _:
            return {"channels": tuple(map(int, values))}
        case "games", _:
            return {"games_off": tuple(key for key in GAMES if key not in values)}
        case "timer", [value] if value in ("default", *map(str, choices.TIMER_CHOICES)):
            return {"timer": None if value == "default" else int(value)}
        case "level", [value] if value in LEVELS:
            return {"level": value}
    raise RefusedError("That is not one of the choices. Open `/settings` again.")


def _require_manager(reply: Reply) -> None:
    # A server can open the command to anyone, so Discord's own check is not enough.
    granted = reply.interaction.permissions
    if not (granted.manage_guild or granted.administrator):
        raise RefusedError("Changing Parlour's settings takes the **Manage Server** permission.")
