import subprocess
import sys
from importlib import resources

import pytest

from bot import locales
from bot.art.lettering import shorten, width_of, wrap
from bot.art.names import choose, phrase
from bot.art.typefaces import as_seen


@pytest.mark.parametrize(
    ("given", "drawn"),
    [
        ("Alice", "Alice"),
        ("Дмитрий Σοφία Nguyễn", "Дмитрий Σοφία Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("🎉 Zoë 👩🏽\u200d🚀 ❤\ufe0f 🇬🇧", "Zoë"),
        ("No 1\ufe0f\u20e3", "No 1"),
        ("two\nlines\t\x00", "two lines"),
        ("\u202eAlice\u202c\u200b", "Alice"),
        ("山田さくら 김민준 张伟 ﾀﾛｳ", "山田さくら 김민준 张伟 タロウ"),
        ("مُحَمَّد", "محمد"),
        ("שָׂרָה", "שרה"),
        ("half\ud83d", "half"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ", "Fancy Wide"),
    ],
)
def test_a_name_is_tidied(given, drawn):
    assert choose((given, "account")) == drawn


@pytest.mark.parametrize(
    "name",
    ["", " \n", "🎉😀", "\u200b", "\u2800", "\u3164", "Al 𠮷", "प्रिया", "ລາວ", "Z\u0334\u0322"],
)
def test_a_name_that_cannot_be_drawn_gives_way_to_the_next(name):
    assert choose((name, "account", "Seat 3")) == "account"
    assert choose((name, name, "Seat 3")) == "Seat 3"
    assert choose((name,)) == ""


@pytest.mark.parametrize(
    "text",
    [
        "16 · −2 ♠",
        "„Größte“ Übung",
        "¿Quién ganó? ¡Añade!",
        "« Cœur » à l’écart",
        "Pontuação da mão",
        "Счёт: раздача",
        "第3ディールの結果",
        "İlk dağıtım, şanslı",
    ],
)
def test_a_phrase_in_any_of_our_languages_is_drawn_whole(text):
    assert phrase(text, 22, 500) == [text]


@pytest.mark.parametrize("text", ["16 · −2 अंक", "W" * 30, "far too many words " * 9])
def test_a_phrase_that_cannot_be_drawn_whole_is_left_out(text):
    assert phrase(text, 22, 200, most_lines=2) == []


@pytest.mark.parametrize(
    "name", ["W" * 100_000, "i" * 100, "Bartholomew the Unready of Wessex"], ids=["wide", "thin", "words"]
)
@pytest.mark.parametrize("room", [40, 130, 250])
def test_a_long_name_is_cut_to_fill_its_room(name, room):
    short = shorten(choose((name,)), 22, room)
    assert short.endswith("…")
    assert name.startswith(short[:-1])
    assert room - 35 < width_of(short, 22) <= room


def test_a_name_that_just_fits_is_left_whole():
    assert shorten("Alice", 22, width_of("Alice", 22)) == "Alice"


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שרה לוי", "יול הרש"),
        ("שרה (12)", "(12) הרש"),
        ("שרה's crib", "הרש's crib"),
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3"),  # dal final, meem and hah medial, meem initial
        ("علاء", "\ufe80\ufefc\ufecb"),  # lam and alef are one letter
    ],
)
def test_right_to_left_text_is_joined_and_in_order(text, from_the_left):
    assert as_seen(text) == from_the_left


def test_a_name_in_a_label_loses_its_emoji_and_a_card_keeps_its_suit():
    assert phrase("🎉Zoë\u2764\ufe0f led Q♠", 22, 500) == ["Zoë led Q♠"]


def test_japanese_breaks_without_spaces():
    assert wrap("ライフを失いました", 22, 120) == ["ライフを失", "いました"]


@pytest.mark.parametrize("language", locales.LANGUAGES)
def test_the_fonts_have_every_letter_of_a_catalogue(language, pytestconfig):
    files = (pytestconfig.rootpath / "bot" / "locales").glob(f"{language}/*/*.po")
    letters = {char for file in files for char in file.read_text(encoding="utf-8") if char.isalpha()}
    assert [char for char in sorted(letters) if not choose((char,))] == []


@pytest.mark.parametrize(("font", "terms"), [("DejaVu", "Bitstream"), ("Roboto", "Apache"), ("Noto", "OPEN FONT")])
def test_each_font_ships_with_its_licence(font, terms):
    assert terms in (resources.files("bot.art") / "fonts" / f"LICENSE-{font}").read_text(encoding="utf-8")


def test_describing_a_picture_does_not_load_pillow(pytestconfig):
    check = "import sys, bot.art.subjects; assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=pytestconfig.rootpath)
