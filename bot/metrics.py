"""The figures served at /metrics. They are plain numbers, so that Prometheus's library loads only where it is used."""

import math
from bisect import bisect_left
from collections import Counter


class Histogram:
    def __init__(self, *bounds: float) -> None:
        self.bounds = (*bounds, math.inf)
        self.counts, self.total = [0] * len(self.bounds), 0.0

    def observe(self, value: float) -> None:
        self.counts[bisect_left(self.bounds, value)] += 1
        self.total += value


MOVES = Counter(person=0, computer=0)
REQUESTS = Counter({"answer": 0, "token": 0, "global": 0})
ERRORS: Counter[str] = Counter()
ANSWER_SECONDS = Histogram(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
