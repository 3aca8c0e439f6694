import subprocess
import sys
from importlib import resources

import pytest

from bot.art.lettering import shorten, width_of
from bot.art.names import choose, phrase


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
        ("half\ud83d", "half"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ", "Fancy Wide"),
    ],
)
def test_a_name_is_tidied(given, drawn):
    assert choose((given, "account")) == drawn


@pytest.mark.parametrize(
    "name",
    ["", " \n", "🎉😀", "\u200b", "\u2800", "\u3164", "山田", "Al 山", "محمد", "שרה", "प्रिया", "ລາວ", "Z\u0334\u0322"],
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
        "İlk dağıtım, şanslı",
    ],
)
def test_a_phrase_in_a_latin_or_cyrillic_language_is_drawn_whole(text):
    assert phrase(text, 22, 500) == [text]


@pytest.mark.parametrize("text", ["第3ディール", "16 · −2 点", "Ranter の結果", "W" * 30, "far too many words " * 9])
def test_a_phrase_that_cannot_be_drawn_whole_is_left_out(text):
    assert phrase(text, 22, 200, most_lines=2) == []


@pytest.mark.parametrize("name", ["W" * 100_000, "i" * 100, "Bartholomew the Unready"], ids=["wide", "thin", "words"])
@pytest.mark.parametrize("room", [40, 130, 250])
def test_a_long_name_is_cut_to_fill_its_room(name, room):
    short = shorten(choose((name,)), 22, room)
    assert short.endswith("…")
    assert name.startswith(short[:-1])
    assert room - 35 < width_of(short, 22) <= room


def test_a_name_that_just_fits_is_left_whole():
    assert shorten("Alice", 22, width_of("Alice", 22)) == "Alice"


def test_the_font_ships_with_its_licence():
    assert "Bitstream" in (resources.files("bot.art") / "fonts" / "LICENSE").read_text()


def test_describing_a_picture_does_not_load_pillow(pytestconfig):
    check = "import sys, bot.art.subjects; assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=pytestconfig.rootpath)
