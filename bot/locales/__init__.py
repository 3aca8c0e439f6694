"""The languages that Parlour speaks: a gettext catalogue for each, loaded when it is first used."""

import gettext
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rules.registry import GAMES
from rules.text import Catalogue, Text, translate

DOMAIN = "parlour"
ENGLISH = "en"


class Language(NamedTuple):
    name: str  # in itself
    locales: tuple[str, ...]  # Discord's


class Blend(NamedTuple):
    """A reader's own language, but with the games named as they are in another."""

    own: str
    titles: str


LANGUAGES = {
    ENGLISH: Language("English", ()),
    "de": Language("Deutsch", ("de",)),
    "es": Language("Español", ("es-ES", "es-419")),
    "fr": Language("Français", ("fr",)),
    "pt_BR": Language("Português do Brasil", ("pt-BR",)),
    "ru": Language("Русский", ("ru",)),
    "tr": Language("Türkçe", ("tr",)),
    "ja": Language("日本語", ("ja",)),
}
_BY_LOCALE = {locale: code for code, language in LANGUAGES.items() for locale in language.locales}


def language_of(locale: str) -> str:
    return _BY_LOCALE.get(locale, ENGLISH)


def read(language: str) -> Catalogue:
    """Whatever the catalogue lacks stays in English."""
    file = Path(__file__).parent / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    if not file.exists():
        return gettext.NullTranslations()
    with file.open("rb") as opened:
        return gettext.GNUTranslations(opened)


@cache
def catalogue(language: str | Blend) -> Catalogue | None:
    """None for English, in which every text is already written."""
    if isinstance(language, Blend):
        return _BlendedCatalogue(language)
    return None if language == ENGLISH else read(language)


def say(text: str, language: str) -> str:
    found = catalogue(language)
    return translate(text, found) if found else text


class _BlendedCatalogue:
    def __init__(self, blend: Blend) -> None:
        self._own, self._other = (catalogue(language) or gettext.NullTranslations() for language in blend)
        # A text's parts are its context if it has one, its message, and its values.
        self._titles = {game.title.parts[:-1] for game in GAMES.values() if isinstance(game.title, Text)}

    def gettext(self, message: str, /) -> str:
        return (self._other if (message,) in self._titles else self._own).gettext(message)

    def pgettext(self, context: str, message: str, /) -> str:
        return (self._other if (context, message) in self._titles else self._own).pgettext(context, message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._own.ngettext(one, many, count)
