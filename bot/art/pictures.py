"""Draws a subject as a PNG."""

from io import BytesIO

from PIL import Image

from bot.art.chart import draw_chart
from bot.art.showdown import draw_showdown
from bot.art.subjects import Showdown, Subject


def draw(subject: Subject) -> bytes:
    image = draw_showdown(subject) if isinstance(subject, Showdown) else draw_chart(subject)
    png = BytesIO()
    # The colours are few and flat, so a palette loses little, and is smaller and quicker to compress.
    image.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()
