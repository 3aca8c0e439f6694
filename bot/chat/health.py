"""Serves /healthz and /metrics."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import accumulate

import prometheus_client
from aiohttp import web
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from bot import metrics
from bot.chat.client import Parlour
from bot.settings import SettingsError

_COUNTERS = (
    ("parlour_moves", "Moves committed, by who made them", "by", metrics.MOVES),
    ("parlour_requests", "Requests to Discord: answer, token (both exempt) or global", "kind", metrics.REQUESTS),
    ("parlour_errors", "Faults of Discord by cause, of storage, and bugs", "kind", metrics.ERRORS),
)


class _Figures(Collector):
    def __init__(self, client: Parlour) -> None:
        self._client = client

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("parlour_live_tables", "Lobbies and games in progress", len(self._client.tables.live()))
        for name, meaning, label, counts in _COUNTERS:
            family = CounterMetricFamily(name, meaning, labels=[label])
            for value, count in counts.items():
                family.add_metric([value], count)
            yield family
        answers = metrics.ANSWER_SECONDS
        meaning = "From receiving an interaction until Discord has taken its first answer"
        buckets = list(zip(map(floatToGoString, answers.bounds), accumulate(answers.counts), strict=True))
        yield HistogramMetricFamily("parlour_answer_seconds", meaning, buckets, answers.total)


@asynccontextmanager
async def serving(client: Parlour, host: str, port: int) -> AsyncIterator[None]:
    async def healthz(request: web.Request) -> web.Response:
        trouble = await client.trouble()
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    async def figures(request: web.Request) -> web.Response:
        kind = {"Content-Type": prometheus_client.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus_client.generate_latest(), headers=kind)

    prometheus_client.REGISTRY.register(_Figures(client))
    application = web.Application()
    application.add_routes([web.get("/healthz", healthz), web.get("/metrics", figures)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cure = "Choose another PARLOUR_METRICS_PORT or PARLOUR_METRICS_HOST."
            raise SettingsError(f"Cannot serve metrics on {host}:{port} ({error.strerror}). {cure}") from None
        yield
    finally:
        await runner.cleanup()
