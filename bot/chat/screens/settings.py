"""A server's settings."""

from collections.abc import Iterable, Mapping, Sequence

from bot.chat.screens.choices import language_menu, question
from bot.chat.screens.layout import Panel, Screen
from bot.chat.screens.parts import Json, Style, action_id, button, duration, level_name, menu, timer_text
from bot.chat.screens.timers import USUAL_TIMERS
from bot.locales import LANGUAGES
from bot.store.servers import ServerSettings
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER
from rules.game import LEVELS
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, layout, series, tr

DEFAULT = "default"
TIMER_CHOICES = {
    DEFAULT: tr("{time} a turn, and no timer alone", time=duration(DEFAULT_TIMER)),
    **{str(seconds): timer_text(seconds) for seconds in (0, *USUAL_TIMERS)},
}
CAP_CHOICES = {
    DEFAULT: tr("Any timer is allowed"),
    **{str(seconds): tr("At most {time} a turn", time=duration(seconds)) for seconds in USUAL_TIMERS},
}
_LEVEL_CHOICES = {level: tr("Computers: {level}", level=level_name(level)) for level in LEVELS}
_TEXT_CHANNELS = [0, 5]
_GAME_CHANNELS = [*_TEXT_CHANNELS, 2, 10, 11, 12, 15]  # and voice, threads and forums


def settings_screen(
    settings: ServerSettings, events: Mapping[str, str], pages: Mapping[str, str], news: str, offered: str | None
) -> Screen:
    """`events` has the placeholder of each that takes a channel, and `pages` the label of each that has its own.
    `offered` is the server's language, if the reader's own is another.
    """
    titles = {key: game.title for key, game in GAMES.items()}
    games_on = [key for key in GAMES if key not in settings.games_off]
    games_off = series((title for key, title in titles.items() if key in settings.games_off))
    lines = [
        games_off and tr("**Turned off:** {games}", games=games_off),
        small(tr("Threads follow their channel. A `/play` option, or a later game there, outranks timer and level.")),
        small(tr("The language is for what everyone sees. Hands and pages like this follow each reader's own.")),
        news and layout("**{}**", news),
    ]
    rows = [
        [_channel_menu(tr("Games in every channel"), "channels", _GAME_CHANNELS, settings.channels, most=25)],
        [menu(tr("No game is on"), action_id("setting", "games"), titles, games_on, several=True)],
        [_menu("timer", TIMER_CHOICES, DEFAULT if settings.timer is None else str(settings.timer))],
        [_menu("cap", CAP_CHOICES, str(settings.timer_cap or DEFAULT))],
        [_menu("level", _LEVEL_CHOICES, settings.level or DEFAULT_LEVEL)],
        [language_menu(action_id("setting", "language"), settings.language)],
        *([_event_menu(kind, empty, settings.event_channels.get(kind))] for kind, empty in events.items()),
        [
            *(button(label, kind) for kind, label in pages.items()),
            button(tr("Forget house rules"), "forget"),
            button(tr("Reset leaderboards"), "wipe", "ask", style=Style.RED),
        ],
    ]
    if offered:
        # Translators: a button. The language's name is in that language, such as "Deutsch".
        label = tr("Use {language} for me too", language=LANGUAGES[offered].name)
        rows[-1].insert(0, button(label, "speak", offered, style=Style.BLUE))
    return Screen(panels=[Panel(tr("Server settings"), list(filter(None, lines)))], rows=rows)


def reset_question(also: Iterable[str]) -> Screen:
    warning = tr("Every rating on this server starts again. Games played, wins and history stay.")
    return question(tr("Reset the leaderboards?"), joined("\n", (warning, *also)), tr("Yes, reset them"), "wipe")


def _menu(name: str, choices: dict[str, str], chosen: str) -> Json:
    return menu(next(iter(choices.values())), action_id("setting", name), choices, [chosen])


def _event_menu(kind: str, placeholder: str, chosen: int | None) -> Json:
    return _channel_menu(placeholder, kind, _TEXT_CHANNELS, [chosen] if chosen else [], most=1)


def _channel_menu(placeholder: str, name: str, kinds: list[int], chosen: Sequence[int], most: int) -> Json:
    return {
        "type": 8,
        "custom_id": action_id("setting", name),
        "placeholder": placeholder,
        "channel_types": kinds,
        "default_values": [{"id": str(channel), "type": "channel"} for channel in chosen],
        "min_values": 0,
        "max_values": most,
    }
