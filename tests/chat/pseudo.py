"""A language in which every word is the same, so that any other word has bypassed the catalogue."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from bot import locales

PSEUDO_WORD = "жж"


class Pseudo:
    def gettext(self, message):
        return re.sub(r"({\w+})|[A-Za-z]+", lambda found: found[1] or PSEUDO_WORD, message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@contextmanager
def pseudo_russian():
    read = locales.read
    locales.catalogue.cache_clear()
    try:
        with patch.object(locales, "read", lambda language: Pseudo() if language == "ru" else read(language)):
            yield
    finally:
        locales.catalogue.cache_clear()
