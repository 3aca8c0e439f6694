"""An exception that nobody expected, caught so that play goes on."""

import logging

from bot.runtime import metrics

log = logging.getLogger(__name__)


def report(error: BaseException, text: str) -> None:
    metrics.ERRORS.labels("bug").inc()
    log.error(text, exc_info=error)
