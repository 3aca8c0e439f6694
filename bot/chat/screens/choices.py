"""A person's preferences and privacy, and a server's settings."""

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Style, action_id, button, menu, timer_text
from bot.store.people import Contact
from bot.store.servers import ServerSettings
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER
from rules.game import LEVELS
from rules.registry import GAMES

TIMER_CHOICES = (0, 15, 30, 60, 120, 300, 600, 3600, 86400)
_GAME_CHANNEL_TYPES = [0, 2, 5, 10, 11, 12, 15]  # text, voice, announcement, threads and forum


def preferences_screen(contact: Contact, now: float) -> Screen:
    turn_off, turn_on = button("Turn DMs off", "dms", "off"), button("Turn DMs on", "dms", "on", style=Style.BLUE)
    if not contact.wants_dms:
        state, controls = "**off**. You play in the channel, through **My hand**.", [turn_on]
    elif contact.takes_dms(now):
        state, controls = "**on**. **My hand** on the table works too.", [turn_off]
    else:
        state, controls = (
            "**on**, but your DMs were closed when Parlour last tried.",
            [turn_off, turn_on | {"label": "Try again"}],
        )
    return Screen(panels=[Panel("Your preferences", [f"Hands by DM are {state}"])], rows=[controls])


def privacy_screen(contact: str) -> Screen:
    lines = [
        "**Parlour stores**, under your Discord id:",
        "- your results, totals and ratings on each server",
        "- whether you take hands by DM, and your DM channel's id",
        "- while you are at a table: your seat, cards and name",
        "",
        "It never reads what you write. Game records name seats, not people. A server's data is deleted 30 days "
        "after Parlour is removed from it, and automatic backups after 30 days.",
        "",
        f"To report a problem, contact {contact}.",
    ]
    controls = [button("Export my data", "export", style=Style.BLUE), button("Erase my data", "erase", "ask")]
    return Screen(panels=[Panel("Your privacy", lines)], rows=[controls])


def erase_question() -> Screen:
    warning = (
        "This deletes your results, ratings and preferences on every server, and gives any seat you hold to a "
        "computer. It can't be undone. Other people's results stay as they are."
    )
    return _question("Erase your data?", warning, "Yes, erase it", "erase")


def settings_screen(settings: ServerSettings, notice: str = "") -> Screen:
    games_on = [key for key in GAMES if key not in settings.games_off]
    timers = {"default": f"{timer_text(DEFAULT_TIMER)}, none alone"}
    timers |= {str(seconds): timer_text(seconds).capitalize() for seconds in TIMER_CHOICES}
    timer, level = "default" if settings.timer is None else str(settings.timer), settings.level or DEFAULT_LEVEL
    lines = [
        f"**Channels:** {' '.join(f'<#{channel}>' for channel in settings.channels) or 'all'}",
        f"**Games:** {', '.join(GAMES[key].title for key in games_on) or 'none'}",
        f"**Timer:** {timers[timer]}",
        f"**Computers:** {level}",
        "-# Threads follow their channel. A `/play` option, or a channel's last game, outranks the timer and level.",
        notice,
    ]
    channels = {
        "type": 8,
        "custom_id": action_id("setting", "channels"),
        "placeholder": "Every channel",
        "channel_types": _GAME_CHANNEL_TYPES,
        "default_values": [{"id": str(channel), "type": "channel"} for channel in settings.channels],
        "min_values": 0,
        "max_values": 25,
    }
    titles, levels = {key: game.title for key, game in GAMES.items()}, {name: f"Computers: {name}" for name in LEVELS}
    rows = [
        [channels],
        [menu("No game is on", action_id("setting", "games"), titles, games_on, several=True)],
        [menu("Timer", action_id("setting", "timer"), timers, [timer])],
        [menu("Computers", action_id("setting", "level"), levels, [level])],
        [button("Reset leaderboards", "wipe", "ask", style=Style.RED)],
    ]
    return Screen(panels=[Panel("Server settings", lines)], rows=rows)


def reset_question() -> Screen:
    warning = "Every rating on this server starts again. Games played, wins and history stay. It can't be undone."
    return _question("Reset the leaderboards?", warning, "Yes, reset them", "wipe")


def _question(title: str, warning: str, yes: str, action: str) -> Screen:
    controls = [button(yes, action, "yes", style=Style.RED), button("Cancel", action, "no")]
    return Screen(panels=[Panel(title, [warning], Colour.GOLD)], rows=[controls])
