from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.art import chart, felt, lettering, pictures, podium
from bot.art.pictures import draw
from bot.art.scales import extent, spread, ticks
from bot.art.strokes import stroke_for
from bot.art.subjects import Chart, Podium, PodiumPlace, Series

HARD_NAMES = ("W" * 500, "山田", "", "Nguyễn Ặgjy", "a\nb\u202e", "🎉")


def names(seat):
    return HARD_NAMES[seat % len(HARD_NAMES)], f"Seat {seat + 1}"


def chart_of(*courses):
    lines = (Series(names(seat), tuple(values), is_leading=seat == 0) for seat, values in enumerate(courses))
    return Chart("Scores", "Deal", tuple(lines))


def podium_of(*places, caption="12 points from 4 rounds"):
    return Podium("Champion", tuple(PodiumPlace(names(seat), place, caption) for seat, place in enumerate(places)))


CHARTS = {
    "all nought": chart_of(*[(0, 0)] * 20),
    "lives": chart_of(*([max(0, 5 - step // (seat + 1)) for step in range(100)] for seat in range(20))),
    "bunched at the top": chart_of(*[(0, 200)] * 19, (0, 0)),
    "chips": chart_of((0, -1040), (0, 999), (0, 1000)),
    "lowest wins": replace(chart_of((0, 3, 26), (0, 13, 26), (0, 10, 104)), lowest_wins=True),
    "level rating": Chart("Rating", "Game", (Series((), (1000, 1000)),)),
    "long rating": Chart("Rating", "Game", (Series((), tuple(range(950, 1050))),)),
}
PODIUMS = {
    "champion alone": podium_of(1),
    "two champions": podium_of(1, 1),
    "three places": podium_of(1, 2, 3),
    "second shared": podium_of(1, 2, 2, caption="12 очков за 4 раунда, 3 победы"),
}
SUBJECTS = CHARTS | PODIUMS


def opened(subject):
    return Image.open(BytesIO(draw(subject)))


@pytest.fixture
def written(monkeypatch):
    """Each text that is written, with the box that its ink covers."""
    found = []

    def write(image, text, anchor, *style):
        sheet = Image.new("RGB", image.size)
        lettering.write(sheet, text, anchor, *style)
        if text:
            found.append((text, sheet.getbbox()))

    for module in (chart, felt, podium):
        monkeypatch.setattr(module, "write", write)
    return found


@pytest.mark.parametrize("case", SUBJECTS)
def test_the_palette_has_every_colour_that_a_picture_needs(case):
    lost = ImageChops.difference(opened(SUBJECTS[case]).convert("RGB"), pictures._image(SUBJECTS[case]))
    assert max(ImageStat.Stat(lost).rms) < 3.5


@pytest.mark.parametrize("case", SUBJECTS)
def test_a_picture_is_a_small_png_with_nothing_running_off_it(case):
    png = draw(SUBJECTS[case])
    image = Image.open(BytesIO(png))
    assert image.format == "PNG"
    assert len(png) < 100_000
    assert 7 / 11 <= image.height / image.width < 1.2
    width, height, top = *image.size, felt.RAIL_HEIGHT
    for edge in ((0, top, 8, height), (width - 8, top, width, height), (0, height - 8, width, height)):
        assert len(image.crop(edge).getcolors()) == 1


@pytest.mark.parametrize("case", SUBJECTS)
def test_texts_neither_collide_nor_touch_the_edge(case, written):
    width, height = opened(SUBJECTS[case]).size
    for text, (left, top, right, bottom) in written:
        assert min(left, top, width - right, height - bottom) > 0, text
    for (one, a), (other, b) in combinations(written, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def test_japanese_is_drawn(written):
    draw(Chart("第3ディール", "ディール", (Series(("山田", "席 7"), (0, 1)),)))
    draw(Podium("優勝", (PodiumPlace(("さくら",), 1, "12点"),)))
    assert {"第3ディール", "ディール", "山田", "優勝", "さくら", "12点"} <= set(dict(written))


def test_the_champion_stands_highest_in_the_middle_and_equals_stand_level(written):
    def boxes(*places):
        draw(Podium("", tuple(PodiumPlace((name,), place, "") for name, place in zip("EFH", places, strict=True))))
        return [dict(written)[name] for name in "EFH"]

    third, first, second = boxes(3, 1, 2)
    assert second[0] < first[0] < third[0]
    assert first[1] < second[1] < third[1]
    first, second, also_second = boxes(1, 2, 2)
    assert first[1] < second[1] == also_second[1]


def test_every_line_is_labelled_highest_first(written):
    draw(Chart("", "", (Series(("प्रिया", "low"), (0, -7)), Series(("high",), (0, 33)))))
    assert [text for text, _ in written][-4:] == ["high", "33", "low", "−7"]


def test_where_the_lowest_score_wins_it_is_labelled_first(written):
    draw(Chart("", "", (Series(("high",), (0, 33)), Series(("low",), (0, 7))), lowest_wins=True))
    assert [text for text, _ in written][-4:] == ["low", "7", "high", "33"]
    assert dict(written)["low"][3] < dict(written)["high"][1]


def test_twenty_lines_differ_without_colour():
    styles = [stroke_for(place, False, 20) for place in range(20)]
    assert len({(style.marker, style.dashes) for style in styles}) == 20
    assert stroke_for(0, True, 20).width > styles[0].width


@pytest.mark.parametrize("values", [(0, 0), (0, 5), (1000, 1000), (993, 1007), (-101, 24), (0, 213), (11, 49)])
def test_an_axis_has_a_few_ticks_within_its_extent(values):
    low, high = extent(values)
    levels = ticks(low, high, 7)
    assert low <= min(values) <= max(values) <= high
    assert 2 <= len(levels) <= 7
    assert low <= levels[0] < levels[-1] <= high


def test_labels_move_only_as_far_as_they_must():
    assert spread([0, 0, 50, 50, 80, 100, 100], 10, 0, 100) == [0, 10, 45, 55, 80, 90, 100]
