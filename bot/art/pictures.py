"""Draws a subject as a PNG."""

from io import BytesIO

from PIL import Image

from bot.art.chart import draw_chart
from bot.art.palette import reduced
from bot.art.podium import draw_podium
from bot.art.subjects import Chart, Podium, Subject, Tableau
from bot.art.tableau import draw_tableau


def draw(subject: Subject) -> bytes:
    png = BytesIO()
    # The colours are few and flat, so a palette loses little, and is smaller and quicker to compress.
    reduced(_image(subject)).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _image(subject: Subject) -> Image.Image:
    match subject:
        case Tableau():
            return draw_tableau(subject)
        case Chart():
            return draw_chart(subject)
        case Podium():
            return draw_podium(subject)
