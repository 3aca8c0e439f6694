"""Logging that cannot give away a token or a card, even from inside a traceback."""

import logging
import re

from bot.runtime.settings import Settings

_CARD = re.compile(r"(?<![0-9A-Za-z])(?:10|[2-9AJQK])[SHDC♠♥♦♣](?![0-9A-Za-z])")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"]+")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        text = text.replace(self._token, "[token]") if self._token else text
        return _CARD.sub("[card]", _INTERACTION_TOKEN.sub(r"\1[token]", text))


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Libraries log whole payloads at debug, hands and seeds among them, so only Parlour's own lines go lower.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))  # Parlour reports the login itself
