from io import BytesIO
from itertools import product

import pytest
from PIL import Image

from bot.art.colours import BLACK, PAPER, RED
from bot.art.faces import LARGE, MEDIUM, SMALL, SNUG, emoji_png, face
from rules.cards import PACK

EMOJI_BYTE_LIMIT = 256 * 1024


@pytest.fixture(scope="module")
def emoji():
    return {card: emoji_png(card) for card in PACK}


def test_emoji_are_small_square_pngs_with_clear_corners(emoji):
    for png in emoji.values():
        image = Image.open(BytesIO(png))
        assert image.format == "PNG"
        assert image.mode == "RGBA"
        assert image.size == (128, 128)
        assert image.getchannel("A").getpixel((0, 0)) == 0
        assert image.getchannel("A").getpixel((64, 64)) == 255
        assert len(png) < EMOJI_BYTE_LIMIT


def test_emoji_all_differ_at_the_size_of_text(emoji):
    assert len({Image.open(BytesIO(png)).resize((22, 22)).tobytes() for png in emoji.values()}) == 52


def test_emoji_are_inked_in_their_suits_colour(emoji):
    for card, png in emoji.items():
        colours = {colour[:3] for _, colour in Image.open(BytesIO(png)).getcolors(128 * 128)}
        assert colours & {PAPER, RED, BLACK} == {PAPER, RED if card[-1] in "HD" else BLACK}


@pytest.mark.parametrize("size", [LARGE, SNUG, MEDIUM, SMALL], ids=["large", "snug", "medium", "small"])
def test_the_strip_that_shows_in_a_fan_tells_every_card_apart(size):
    strips = {face(card, size, True).crop((0, 0, size.index_width, size.height)).tobytes() for card in PACK}
    assert len(strips) == 52


def test_every_face_together_stays_within_the_memory_budget():
    kinds = product(PACK, (LARGE, SNUG, MEDIUM, SMALL), (False, True))
    assert sum(len(face(*kind).tobytes()) for kind in kinds) < 16 * 2**20
