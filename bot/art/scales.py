"""The arithmetic of a chart: where its ticks and labels go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` on to the pixels from `start` to `end`."""

    low: int
    high: int
    start: float
    end: float

    @property
    def pixels_per_unit(self) -> float:
        return abs(self.end - self.start) / (self.high - self.low)

    def pixel(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


def extent(values: Sequence[int]) -> tuple[int, int]:
    """The lowest and highest, moved apart if they are equal."""
    low, high = min(values), max(values)
    if low < high:
        return low, high
    return (low - 1 if low else 0), high + 1


def ticks(low: int, high: int, most: int) -> range:
    """At most so many round whole numbers, from `low` to `high`."""
    spans = (range(low + -low % step, high + 1, step) for step in _round_numbers())
    return next(span for span in spans if len(span) <= most)


def _round_numbers() -> Iterator[int]:
    for power in count():
        yield from (digit * 10**power for digit in (1, 2, 5))


def spread(wanted: Sequence[float], gap: float, first: float, last: float) -> list[float]:
    """Moves ascending positions as little as possible, so that they are a gap apart and within bounds."""
    # With each position's own share of the gaps taken off, they only need to be in ascending order.
    huddles: list[list[float]] = []
    for place, position in enumerate(wanted):
        huddles.append([position - place * gap])
        while len(huddles) > 1 and fmean(huddles[-2]) > fmean(huddles[-1]):
            huddles[-2:] = [huddles[-2] + huddles[-1]]
    latest = last - gap * (len(wanted) - 1)
    starts = [max(first, min(latest, fmean(huddle))) for huddle in huddles for _ in huddle]
    return [start + place * gap for place, start in enumerate(starts)]
