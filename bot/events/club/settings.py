"""The club's page of a server's settings."""

from bot.chat import roles, routes, zones
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.pages import picked
from bot.chat.handlers.settings import require_manager
from bot.chat.router import UNKNOWN
from bot.chat.screens.form import Form
from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Json, action_id, button, menu
from bot.store import seasons, servers
from bot.store.servers import ServerSettings
from bot.tables.model import RefusedError
from rules.phrases import small
from rules.text import labelled, tr

_LENGTHS = {"1": tr("A season every month"), "3": tr("A season every quarter"), "0": tr("No seasons")}
_PURSES = {"on": tr("Purses are on"), "off": tr("Purses are off")}
_ZONE = tr("Time zone")
_ORGANISERS, _CHAMPION = tr("Organisers' role"), tr("Champion's role")
_ROLE_MENU = 6


@routes.button("club")
async def show(context: Context, reply: Reply) -> None:
    require_manager(reply)
    settings = await context.database.read(servers.settings, reply.server_id)
    is_stuck = settings.champion_role and not roles.can_give(context.client, reply.server_id, settings.champion_role)
    await reply.show(_screen(settings, can_crown=not is_stuck), in_place=reply.is_on_private_message)


@routes.button("askzone")
async def ask_zone(context: Context, reply: Reply) -> None:
    require_manager(reply)
    example = tr("A name such as Europe/Berlin, or its city")
    await reply.open_form(Form(action_id("clubsetting", "zone"), _ZONE, example, zones.LONGEST))


@routes.button("clubsetting:WORD")
async def change(context: Context, reply: Reply, name: str) -> None:
    require_manager(reply)
    write, server_id, now = context.database.write, reply.server_id, context.clock.now()
    match name:
        case "zone":
            await write(seasons.set_zone, server_id, now, zones.find(reply.typed))
        case "seasons":
            await write(seasons.set_length, server_id, now, int(picked(reply, _LENGTHS)))
        case "purses":
            await write(servers.change_settings, server_id, has_purses=picked(reply, _PURSES) == "on")
        case "organisers":
            await write(servers.change_settings, server_id, organiser_role=_role(reply))
        case "champion":
            if role_id := _role(reply):
                roles.require_giver(reply.interaction, role_id)
            await write(servers.change_settings, server_id, champion_role=role_id)
        case _:
            raise RefusedError(UNKNOWN)
    await context.events.server_changed(server_id)
    await show(context, reply)


def _role(reply: Reply) -> int | None:
    return int(reply.values[0]) if reply.values else None


def _screen(settings: ServerSettings, *, can_crown: bool) -> Screen:
    lines = [
        labelled(_ZONE, f"`{settings.zone}`" if settings.zone else "–"),
        labelled(_ORGANISERS, _role_name(settings.organiser_role)),
        labelled(_CHAMPION, _role_name(settings.champion_role)),
        small(
            tr(
                "Only organisers' tournaments count for the league. With no role, "
                "they are those with Manage Events or Manage Server."
            )
        ),
    ]
    if not can_crown:
        lines.append(tr("⚠️ To give the champion's role, Parlour needs **Manage Roles** and a role above it."))
    rows = [
        [_menu("seasons", _LENGTHS, str(settings.season_months))],
        [_menu("purses", _PURSES, "on" if settings.has_purses else "off")],
        [_role_menu(_ORGANISERS, "organisers", settings.organiser_role)],
        [_role_menu(_CHAMPION, "champion", settings.champion_role)],
        [button(_ZONE, "askzone"), button(tr("Server settings"), "settings")],
    ]
    return Screen(panels=[Panel(tr("Club settings"), lines)], rows=rows)


def _role_name(role_id: int | None) -> str:
    return f"<@&{role_id}>" if role_id else "–"


def _menu(name: str, choices: dict[str, str], chosen: str) -> Json:
    return menu(choices[chosen], action_id("clubsetting", name), choices, [chosen])


def _role_menu(placeholder: str, name: str, chosen: int | None) -> Json:
    return {
        "type": _ROLE_MENU,
        "custom_id": action_id("clubsetting", name),
        "placeholder": placeholder,
        "default_values": [{"id": str(chosen), "type": "role"}] if chosen else [],
        "min_values": 0,
        "max_values": 1,
    }
