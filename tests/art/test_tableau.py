"""The picture of a table, at its extremes and in every game."""

from dataclasses import replace
from io import BytesIO
from itertools import combinations, cycle, islice, pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.art.faces import LARGE, MEDIUM, SMALL, SNUG
from bot.art.pictures import draw
from bot.art.subjects import Fan, Figure, OpenCard, Sitter, Tableau
from bot.art.tableau import draw_tableau, plan
from bot.art.track import track_piece
from bot.chat.screens.layout import MOST_ALT_TEXT
from bot.chat.screens.pictures import showdown_picture, table_picture
from rules.cards import PACK, name
from rules.registry import GAMES
from rules.scene import Race
from tests.art.sitting import NAMES, table_of
from tests.games.samples.old import GAME as OLD_GAME
from tests.rules.helpers import Table, seeded
from tests.rules.sampling import every_table, sample_moments

SIZES = {(size.width, size.height): size for size in (LARGE, SNUG, MEDIUM, SMALL)}
LONG = "Unglaublich lange Beschriftung ohne Ende"
FIGURES = (Figure("score", "−1040", "Points"), Figure("tricks", "12", "Stiche", "13"), Figure("other", "9", LONG))
BET = (Figure("chips", "100000", "Chips"), Figure("bet", "25000", "Bet"))


def fan(count, kind="hand", **more):
    return Fan(kind, tuple(map(OpenCard, islice(cycle(PACK), count))), **more)


def seated(count, **each):
    names = islice(cycle(NAMES), count)
    return tuple(Sitter((name or "Oak",), seat, button="dealer", **each) for seat, name in enumerate(names))


def showdown(count, *fans):
    return Tableau(seated(count, fans=fans, figures=FIGURES[:1]), title="Showdown of deal 12")


MELDS = (fan(3, "meld"), fan(3, "meld"), fan(3, "meld"), fan(2, "meld", caption=LONG, verdict="won"))
SPLIT = tuple(
    fan(count, label=f"Hand {count}", caption="Soft 17, doubled", is_active=count == 3) for count in (2, 3, 6, 9)
)
EXTREMES = {
    **{
        f"{count} seats": Tableau(
            seated(count, held=13, figures=FIGURES, badges=("away",)), fans=(Fan("pack", hidden=9),), hand=(fan(1),)
        )
        for count in (1, 2, 3, 5, 8, 9, 12, 13, 16, 17, 20)
    },
    **{
        f"a trick of {count}": Tableau(
            seated(count, held=7, played=OpenCard("10S", "best"), figures=FIGURES),
            fans=(fan(count, "last trick", label=LONG), fan(1, "starter", label=LONG), Fan("pack", hidden=3)),
            figures=(Figure("trumps", "♠", LONG), Figure("other", "12", LONG)),
            has_trick=True,
            hand=(fan(13),),
        )
        for count in (2, 3, 4, 7, 10)
    },
    **{f"{count} cards": Tableau(seated(4), hand=(fan(count),)) for count in (7, 14, 15, 18, 31, 52)},
    "melds": Tableau(seated(2), hand=MELDS, before=showdown(2, *MELDS)),
    "split hands": Tableau(seated(7, fans=SPLIT, figures=BET), fans=(fan(9, "bank", caption=LONG),), hand=SPLIT),
    "bets": Tableau(seated(9, held=2, figures=BET), fans=(fan(5, "board"),), figures=(Figure("pot", "999999", "Pot"),)),
    "a long pile": Tableau(
        seated(4),
        fans=(fan(12, "pile"), fan(1, "starter", label=LONG), Fan("crib", hidden=4, label=LONG), fan(9, "aside")),
        figures=(Figure("total", "29", LONG, "31"), Figure("other", LONG)),
        track=Race(121, (144, 120, 0), (120, 119, 0)),
        is_reversed=True,
    ),
    "twenty shown": showdown(20, fan(1, caption="verliert ein Leben", verdict="lost")),
    "ten long hands": showdown(10, fan(11, caption=LONG)),
    "twenty in the strip": Tableau(seated(20), before=showdown(20, fan(1, caption="loses a life", verdict="lost"))),
}


def box(stamp):
    return stamp.left, stamp.top, stamp.left + stamp.image.width, stamp.top + stamp.image.height


def ink_of(stamp):
    """Where it must show, and in what colours. Of a card, that is its index."""
    if stamp.colour:
        return stamp.image.point(lambda level: 255 if level == 255 else 0), Image.new(
            "RGB", stamp.image.size, stamp.colour
        )
    size, face = SIZES[stamp.image.size], stamp.image.convert("RGB")
    mask = Image.new("L", face.size)
    mask.paste(255, (8, 8, size.index_width - 3, size.height * 11 // 20))
    return mask, face


def assert_legible(tableau):
    image, stamps = draw_tableau(tableau), plan(tableau).piece.stamps
    assert image.width / image.height <= 11 / 7
    for stamp in stamps:
        left, top, right, bottom = box(stamp)
        assert min(left, top, image.width - right, image.height - bottom) >= 0, f"{stamp.reads!r} leaves the picture"
        if stamp.reads:
            mask, ink = ink_of(stamp)
            lost = ImageChops.difference(image.crop(box(stamp)), ink).convert("L")
            assert not ImageChops.multiply(lost, mask).getbbox(), f"{stamp.reads!r} is covered"
    for one, other in combinations((stamp for stamp in stamps if stamp.reads and stamp.colour), 2):
        a, b = box(one), box(other)
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], f"{one.reads!r} meets {other.reads!r}"


def drawn(tableau):
    return [stamp.reads for stamp in plan(tableau).piece.stamps if stamp.reads]


@pytest.mark.parametrize("case", EXTREMES)
def test_nothing_is_covered_or_leaves_the_picture(case):
    assert_legible(EXTREMES[case])


@pytest.mark.parametrize("case", ["a trick of 4", "a long pile", "twenty shown", "melds"])
def test_the_palette_has_every_colour_that_a_table_needs(case):
    png = Image.open(BytesIO(draw(EXTREMES[case])))
    assert max(ImageStat.Stat(ImageChops.difference(png.convert("RGB"), draw_tableau(EXTREMES[case]))).rms) < 3.5


@every_table
def test_every_game_is_legible_and_its_open_cards_are_drawn_and_named(game, size):
    table = table_of(game, size, names=("W" * 32, "Alice", "محمد علي", "山" * 32))
    for _, moment in islice(sample_moments(game, size, most=2), 4):
        scene = game.scene(game.view(moment.step.state, moment.seat))
        picture = table_picture(table, replace(scene, unplayable=()), with_showdown=True)
        assert_legible(picture.subject)
        zones = (*scene.hand, *scene.zones, *(zone for seat in scene.seats for zone in seat.zones))
        lying = {card for zone in zones for card in zone.cards} if scene.acting else set()
        cards = set(drawn(picture.subject)) & set(PACK)
        assert cards >= lying
        assert [card for card in cards if name(card) not in picture.alt_text[:MOST_ALT_TEXT]] == []


@pytest.mark.parametrize("count", range(1, 21))
def test_seats_go_clockwise_from_the_reader_at_the_bottom(count):
    piece = plan(Tableau(tuple(Sitter((f"Seat {seat}",)) for seat in range(count)))).piece
    where = {stamp.reads: complex(stamp.left + 30, stamp.top) for stamp in piece.stamps}
    places = [where[f"Seat {seat}"] - complex(piece.width / 2, piece.height / 2) for seat in range(count)]
    assert places[0].imag == max(place.imag for place in places)
    # On a screen, where y runs downwards, a turn from one to the next is clockwise if this is positive.
    assert count < 3 or all((after / before).imag > 0 for before, after in pairwise(places))


def test_the_reader_sits_at_the_bottom_under_their_real_name():
    table = Table(game := GAMES["hearts"], 4, seeded(1))
    picture = table_picture(table_of(game, 4), game.scene(table.view(3)))
    assert [sitter.names[0] for sitter in picture.subject.sitters] == ["山田さくら", "Alice", "Дмитрий Иванович", "Oak"]
    assert "山田さくら" in drawn(picture.subject)
    assert "Дмитрий Иванович: 0 points" in picture.alt_text


def test_an_alt_text_counts_a_pack_and_passes_over_an_empty_board():
    def alt_text(game):
        return table_picture(table_of(game, 4), game.scene(Table(game, 4, seeded(1)).view(0))).alt_text

    assert "Pack: 48 cards." in alt_text(GAMES["ranter"])
    assert "Board" not in alt_text(GAMES["holdem"])


def test_a_game_written_in_lines_has_its_seats_and_hand_drawn():
    table = Table(OLD_GAME, 3, seeded(1))
    view = table.view(0)
    picture = table_picture(table_of(OLD_GAME, 3), OLD_GAME.scene(view))
    assert_legible(picture.subject)
    assert {"Alice", "Oak", *view.hand} <= set(drawn(picture.subject))


def test_a_picked_card_is_raised_and_an_unplayable_one_dimmed():
    table = Table(game := GAMES["hearts"], 4, seeded(1))
    scene, people = game.scene(table.view(0)), table_of(game, 4)
    card = scene.hand[0].cards[0]

    def look(scene, picks=()):
        tableau = table_picture(people, scene, picks).subject
        (stamp,) = (stamp for stamp in plan(tableau).piece.stamps if stamp.reads == card)
        return stamp.top, draw_tableau(tableau).convert("L").getpixel((stamp.left + 20, stamp.top + 120))

    top, brightness = look(scene)
    assert look(scene, (card,))[0] < top - 15
    assert look(replace(scene, unplayable=(card,)))[1] < brightness - 80


def test_the_name_of_a_picture_ignores_what_is_not_drawn():
    table = Table(game := GAMES["ranter"], 4, seeded(1)).finish_deal()
    scene, people = game.scene(table.view(0)), table_of(game, 4)
    other = replace(scene, news=(), notes=("A note.",), prompt="Well?", heading="Deal 9", showdown=None)
    assert table_picture(people, other).filename == table_picture(people, scene).filename
    later = game.scene(table.play(table.choice()).view(0))
    assert table_picture(people, later).filename != table_picture(people, scene).filename
    assert showdown_picture(people, later).filename == showdown_picture(people, scene).filename


def test_winning_and_losing_differ_without_colour():
    def in_black_and_white(verdict):
        image = draw_tableau(showdown(2, fan(1, verdict=verdict)))
        return image.convert("L").point(lambda level: 255 if level > 128 else 0).resize((720, 600))

    for one, other in combinations(map(in_black_and_white, ("won", "lost", "")), 2):
        assert ImageChops.difference(one, other).histogram()[255] > 200


@pytest.mark.parametrize("target", [31, 61, 121])
def test_each_point_moves_a_peg_on_until_the_finish(target):
    fronts = [track_piece(Race(target, (score,), (0,)), 708).stamps[-1].left for score in range(target + 2)]
    assert fronts[:-1] == sorted(set(fronts))
    assert fronts[-1] == fronts[-2]
