import re
from itertools import product

from bot import locales
from bot.chat.screens import learn
from rules.registry import FAMILIES, GAMES
from tests.chat.test_languages import misfits
from tests.harness.messages import labelled, text


async def test_help_leads_to_each_family_with_what_its_games_are_and_whom_they_suit(world):
    player = (await world.room(1)).host
    page = await player.slash("help")
    assert "**Betting chips** `/play holdem` `/play blackjack`" in text(page)
    assert not labelled(page, "More games")
    for name, keys in FAMILIES.items():
        page = await player.press(page, name)
        assert re.findall(r"`/play (\S+)`", text(page)) == list(keys)
        assert all(GAMES[key].wording.lesson.pitch in text(page) for key in keys)
        assert len(re.findall(r"players · ≈\d+ min · (Mostly|Luck)", text(page))) == len(keys)


def test_every_game_is_in_one_family():
    assert sorted(key for keys in FAMILIES.values() for key in keys) == sorted(GAMES)


def test_every_page_about_the_games_fits_in_every_language():
    games = list(GAMES.values())
    screens = [learn.index_screen(games, family, is_dm=False) for family in range(len(FAMILIES))]
    screens += [learn.help_screen(games, (), "the host", is_dm=False)]
    screens += [learn.rules_screen(game, page) for game, page in product(games, range(4))]
    for screen, language in product(screens, locales.LANGUAGES):
        assert not list(misfits(screen.translated(language))), language
