"""Logging in to Discord, or to whatever stands in for it, and staying there until told to stop."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any, Literal

import aiohttp
import discord
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route

from bot.chat import health
from bot.chat.client import Parlour, open_parlour
from bot.chat.permissions import invite_link
from bot.clock import Clock
from bot.settings import Settings, SettingsError

log = logging.getLogger(__name__)
TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page at "
    "https://discord.com/developers/applications, and put the new one in .env."
)
SPARE_LOGINS = 20
CLOSE_SECONDS = 1.0
MOST_STOP_SECONDS = 4.0
MOST_RETRY_SECONDS = 60
_UNREACHABLE = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)


class UnreachableError(Exception):
    """Discord did not answer. The text says how."""


@dataclass(frozen=True)
class Identity:
    name: str
    invite: str
    problems: tuple[str, ...]


def aim(settings: Settings) -> None:
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        gateway = DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
        # discord.py would resume at the address that the gateway names, which behind a proxy is Discord's own.
        DiscordWebSocket.gateway = property(lambda _: gateway, lambda *_: None)  # type: ignore[assignment]


async def identify(settings: Settings) -> Identity:
    """Checks the token without using up a gateway login."""
    aim(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await asyncio.wait_for(client.login(settings.token), 15)
        except discord.LoginFailure:
            raise SettingsError(TOKEN_REJECTED) from None
        except (*_UNREACHABLE, KeyError, TypeError) as error:
            raise UnreachableError(_unreachable(settings, error)) from None
        assert client.application
        application = client.application
        problems = {
            "Clear the Interactions Endpoint URL in the developer portal, or no press will reach Parlour.": (
                application.interactions_endpoint_url
            ),
            "Turn off Requires OAuth2 Code Grant in the developer portal, or the invite link will fail.": (
                application.bot_require_code_grant
            ),
        }
        return Identity(
            str(client.user), invite_link(application.id), tuple(cure for cure, bad in problems.items() if bad)
        )


def login_delay(remaining: int, total: int, reset_seconds: float, shards: int) -> float:
    """Discord resets the token of a bot that uses up its day's logins, so the second half is made to last."""
    if remaining > total / 2:
        return 0.0
    return reset_seconds / max((remaining - SPARE_LOGINS) // shards, 1)


async def run(settings: Settings) -> None:
    aim(settings)
    _steady_reconnects()
    stop = asyncio.Event()

    def ask_to_stop() -> None:
        # Every answered move is on the disk, so a stuck thread, such as a name look-up, is not worth waiting for.
        last_resort = threading.Timer(MOST_STOP_SECONDS, os._exit, (0,))
        last_resort.daemon = True
        last_resort.start()
        log.info("stopping")
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, ask_to_stop)
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(open_parlour(settings, Clock()))
        if settings.metrics_port:
            await stack.enter_async_context(health.serving(client, settings.metrics_host, settings.metrics_port))
        serving, stopping = asyncio.create_task(_serve(client, settings)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
        finally:
            await client.drain()
            serving.cancel()
            stopping.cancel()
            closing = asyncio.create_task(_disconnect(client))
            await asyncio.wait([closing], timeout=CLOSE_SECONDS)


def _steady_reconnects() -> None:
    open_socket = DiscordWebSocket.from_client

    async def open_or_back_off(*args: Any, **kw: Any) -> DiscordWebSocket:
        # If a socket closes before its HELLO, discord.py either tries again with no pause or gives up for good.
        try:
            return await open_socket(*args, **kw)
        except ReconnectWebSocket:
            raise ConnectionError("the gateway closed before it was ready") from None

    class Backoff(ExponentialBackoff[Literal[False]]):
        def delay(self) -> float:
            # Left alone it grows to 17 minutes, for which tables would stand still after an outage had passed.
            return min(super().delay(), MOST_RETRY_SECONDS)

    DiscordWebSocket.from_client = open_or_back_off  # type: ignore[method-assign]
    discord.shard.ExponentialBackoff = Backoff  # type: ignore[attr-defined, assignment]


async def _disconnect(client: Parlour) -> None:
    with suppress(AttributeError):  # discord.py cannot close a sharded client that never began to log in
        await client.close()
    await client.http.close()


async def _serve(client: Parlour, settings: Settings) -> None:
    try:
        await _log_in(client, settings)
        await client.connect()
    except discord.LoginFailure:
        raise SettingsError(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        causes = {4004: TOKEN_REJECTED, 4011: "Discord wants more shards. Raise PARLOUR_SHARDS, or leave it unset."}
        raise SettingsError(causes.get(error.code, f"The gateway refused the bot with code {error.code}.")) from None


async def _log_in(client: Parlour, settings: Settings) -> None:
    failures, is_logged_in = 0, False
    while True:
        try:
            if not is_logged_in:
                await client.login(settings.token)
                is_logged_in = True
            advice: Any = await client.http.request(Route("GET", "/gateway/bot"))
            break
        except _UNREACHABLE as error:
            if not is_logged_in:
                await client.http.close()  # each login opens a session, on a connector of its own
                client.http.connector = discord.utils.MISSING
            failures += 1
            wait = min(2 ** (failures - 1), MOST_RETRY_SECONDS)
            log.warning("%s Trying again in %d s.", _unreachable(settings, error), wait)
            await asyncio.sleep(wait)
    client.shard_count = settings.shards or advice["shards"]
    if not settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(advice["url"])
    log.info("logged in; to invite the bot, open %s", invite_link(client.application_id or 0))
    logins = advice["session_start_limit"]
    if delay := login_delay(logins["remaining"], logins["total"], logins["reset_after"] / 1000, client.shard_count):
        log.warning("only %d gateway logins are left today, so waiting %d s", logins["remaining"], delay)
        await asyncio.sleep(delay)


def _unreachable(settings: Settings, error: Exception) -> str:
    cause = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
    return f"Discord cannot be reached ({cause}). Check {'DISCORD_API_URL' if settings.api_url else 'the network'}."
