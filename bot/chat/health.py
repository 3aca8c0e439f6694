"""Serves /healthz and /metrics."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client
from aiohttp import web

from bot.chat.client import Parlour
from bot.runtime import metrics
from bot.runtime.settings import SettingsError


@asynccontextmanager
async def serving(client: Parlour, host: str, port: int) -> AsyncIterator[None]:
    async def healthz(request: web.Request) -> web.Response:
        # A quarantine is told but is no failure: play goes on, and a supervisor's restarts would only use up logins.
        trouble, warning = await client.trouble(), client.context.boards.dms.warning
        return web.Response(status=503 if trouble else 200, text=f"{trouble or warning or 'ok'}\n")

    async def figures(request: web.Request) -> web.Response:
        kind = {"Content-Type": prometheus_client.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus_client.generate_latest(), headers=kind)

    metrics.LIVE_TABLES.set_function(lambda: len(client.context.tables.live()))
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
