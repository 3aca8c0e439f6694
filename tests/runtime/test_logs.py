"""The log's last defence against a token or a card."""

import logging

import pytest

from bot.runtime.logs import Redacting


def written(message, error=None):
    record = logging.LogRecord("bot", logging.ERROR, "", 0, message, (), error and (type(error), error, None))
    return Redacting("the.bot.token").format(record).partition("bot: ")[2]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Authorization: Bot the.bot.token", "Authorization: Bot [token]"),
        ("PATCH /webhooks/12/aW50ZXJh/messages/34", "PATCH /webhooks/12/[token]/messages/34"),
        ("POST /interactions/12/aW50ZXJh/callback", "POST /interactions/12/[token]/callback"),
        ("move:1:2:10D ('AS', 'K♥') card_2C", "move:1:2:[card] ('[card]', '[card]') card_[card]"),
        ("table 123 ended: HTTP 503, 2 SHARDS", "table 123 ended: HTTP 503, 2 SHARDS"),
    ],
)
def test_a_message(message, shown):
    assert written(message) == shown


def test_a_traceback():
    assert written("failed", KeyError("QH the.bot.token")) == "failed\nKeyError: '[card] [token]'"
