"""The `timer` option, which several commands share. Its value is in seconds, and its suggestions take `2h` or `1d`."""

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.screens.parts import Json
from bot.chat.screens.timers import suggested_timers
from bot.tables.model import TIMERS
from rules.text import tr

# Translators: "2h" and "1d" are typed as they are.
MEANING = tr("Time for a turn: seconds, 2h or 1d; 0 for none")


def timer_option() -> Json:
    return commands.option(routes.NUMBER, "timer", MEANING, min_value=0, max_value=TIMERS[-1], autocomplete=True)


@routes.suggestions("timer")
async def suggest_timers(context: Context, reply: Reply, typed: str) -> None:
    await reply.suggest(suggested_timers(typed))
