"""Smooth drawing. Pillow's shapes have jagged edges, so they are drawn large and then reduced."""

from collections.abc import Iterable
from typing import TypeAlias

from PIL import Image, ImageDraw

from bot.art.colours import Colour
from bot.art.shapes import Point, Shape

Box: TypeAlias = tuple[float, float, float, float]


class Pen:
    """A transparent sheet, measured in the pixels of the finished image."""

    def __init__(self, width: int, height: int, zoom: int = 4, scale: float = 1) -> None:
        """With a `scale`, everything is drawn that many times larger than it is measured."""
        self._zoom, self._reduction = zoom * scale, zoom
        self._sheet = Image.new("RGBA", (width * zoom, height * zoom))
        self._draw = ImageDraw.Draw(self._sheet)

    def shape(self, shape: Shape, centre: Point, size: float, colour: Colour) -> None:
        for outline in shape:
            self._draw.polygon(self._zoomed((centre[0] + x * size, centre[1] + y * size) for x, y in outline), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._zoomed(points), colour, round(width * self._zoom), joint="curve")

    def panel(self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        left, top, right, bottom = (round(side * self._zoom) for side in box)
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), round(radius * self._zoom), fill, edge, round(width * self._zoom)
        )

    def stencil(self, mask: Image.Image, box: Box, colour: Colour) -> None:
        """Paints through the mask, stretched to fill the box."""
        left, top, right, bottom = (round(side * self._zoom) for side in box)
        stretched = mask.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
        self._sheet.paste(colour, (left, top), stretched)

    def finish(self) -> Image.Image:
        return self._sheet.reduce(self._reduction)

    def _zoomed(self, points: Iterable[Point]) -> list[Point]:
        return [(round(x * self._zoom - 0.5), round(y * self._zoom - 0.5)) for x, y in points]
