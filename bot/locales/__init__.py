"""The languages that Parlour speaks: a gettext catalogue for each, loaded when it is first used."""

import gettext
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rules.text import Catalogue, translate

DOMAIN = "parlour"
ENGLISH = "en"


class Language(NamedTuple):
    name: str  # in itself
    locales: tuple[str, ...]  # Discord's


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
def catalogue(language: str) -> Catalogue | None:
    """None for English, in which every text is already written."""
    return None if language == ENGLISH else read(language)


def say(text: str, language: str) -> str:
    found = catalogue(language)
    return translate(text, found) if found else text
