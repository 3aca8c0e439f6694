"""Logging in to Discord, or to whatever stands in for it, and staying there until told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal, Self

import aiohttp
import discord
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route

from bot.chat.client import Parlour
from bot.chat.gateway import Socket
from bot.chat.permissions import NEEDED, install_link, invite_link
from bot.runtime.clock import Clock, doubling
from bot.runtime.settings import Settings, SettingsError

log = logging.getLogger(__name__)
TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page at "
    "https://discord.com/developers/applications, and put the new one in .env."
)
SPARE_LOGINS = 20
CLOSE_SECONDS = 1.0
MOST_STOP_SECONDS = 4.0
MOST_RETRY_SECONDS = 60
REQUEST_SECONDS = 15
_UNREACHABLE = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)


class UnreachableError(Exception):
    """Discord did not answer. The text says how."""


@dataclass(frozen=True)
class Identity:
    name: str
    invite: str
    install: str | None  # to a person's own account, if the application allows that
    problems: tuple[str, ...]
    advice: tuple[str, ...]


def aim(settings: Settings) -> None:
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        gateway = DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
        # discord.py would resume at the address that the gateway names, which behind a proxy is Discord's own.
        DiscordWebSocket.gateway = property(lambda _: gateway, lambda *_: None)  # type: ignore[assignment]


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """For requests alone, which use up no gateway login."""
    aim(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await asyncio.wait_for(client.login(settings.token), REQUEST_SECONDS)
        except discord.LoginFailure:
            raise SettingsError(TOKEN_REJECTED) from None
        except (*_UNREACHABLE, KeyError, TypeError) as error:
            raise UnreachableError(_unreachable(settings, error)) from None
        yield client


async def identify(settings: Settings) -> Identity:
    """Checks the token, and the application's settings in the developer portal."""
    async with logged_in(settings) as client:
        assert client.application
        application, name = client.application, str(client.user)
    config = application.guild_integration_config
    install = (config and config.oauth2_install_params) or application.install_params
    problems = {
        "Clear the Interactions Endpoint URL in the developer portal, or no press will reach Parlour.": (
            application.interactions_endpoint_url
        ),
        "Turn off Requires OAuth2 Code Grant in the developer portal, or the invite link will fail.": (
            application.bot_require_code_grant
        ),
    }
    advice = {
        "Add App on the bot's profile would leave out the bot or its permissions. On the portal's Installation page, "
        "give Guild Install the scope `bot` and the invite link's permissions, or set Install Link to None.": (
            install and not ("bot" in install.scopes and install.permissions.value & NEEDED == NEEDED)
        ),
        "Discord requires a privacy policy. Publish docs/privacy.md, and put its address in the portal as the "
        "Privacy Policy URL; /privacy then shows it.": not application.privacy_policy_url,
    }
    own_install = install_link(application.id) if application.user_integration_config else None
    return Identity(name, invite_link(application.id), own_install, _that_apply(problems), _that_apply(advice))


def _that_apply(lines: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(line for line, applies in lines.items() if applies)


def login_delay(remaining: int, total: int, reset_seconds: float, shards: int) -> float:
    """Discord resets the token of a bot that uses up its day's logins, so the second half is made to last."""
    if remaining > total / 2:
        return 0.0
    return reset_seconds / max((remaining - SPARE_LOGINS) // shards, 1)


async def run(settings: Settings, opening: AbstractAsyncContextManager[Parlour]) -> None:
    aim(settings)
    # Laying screens out makes many objects that soon die. By default the collector would stall answers to look at them.
    gc.freeze()
    gc.set_threshold(5_000, 10, 100)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop() -> None:
        # Every answered move is on the disk, so a stuck thread, such as a name look-up, is not worth waiting for.
        last_resort = threading.Timer(MOST_STOP_SECONDS, os._exit, (0,))
        last_resort.daemon = True
        last_resort.start()
        log.info("stopping")
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, ask_to_stop)
        except NotImplementedError:  # on Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(ask_to_stop))
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(opening)
        gc.freeze()  # the tables just loaded, too
        if settings.metrics_port:
            from bot.chat import health  # a web server takes memory that most hosts can keep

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


def _steady_reconnects(client: Parlour, settings: Settings) -> None:
    """discord.py has no hooks for these, so its sharded client is given subclasses to use."""

    class WatchedSocket(Socket):
        @classmethod
        async def from_client(cls, *args: Any, **kw: Any) -> Self:
            # If a socket closes before its HELLO, discord.py either tries again with no pause or gives up for good.
            try:
                socket = await asyncio.wait_for(super().from_client(*args, **kw), REQUEST_SECONDS)
            except ReconnectWebSocket:
                raise ConnectionError("the gateway closed before it was ready") from None
            client.gateway.sockets[kw["shard_id"]] = socket
            return socket

    class PacedShard(discord.shard.Shard):
        async def reidentify(self, exc: ReconnectWebSocket) -> None:
            if not exc.resume:
                client.gateway.lost(self.id)
                await _await_login(client, settings)
            await super().reidentify(exc)

        async def reconnect(self) -> None:
            await _await_login(client, settings)
            await super().reconnect()

    class Backoff(ExponentialBackoff[Literal[False]]):
        def delay(self) -> float:
            # Left alone it grows to 17 minutes, for which tables would stand still after an outage had passed.
            return min(super().delay(), MOST_RETRY_SECONDS)

    vars(discord.shard).update(DiscordWebSocket=WatchedSocket, Shard=PacedShard, ExponentialBackoff=Backoff)


async def _disconnect(client: Parlour) -> None:
    with suppress(AttributeError):  # discord.py cannot close a sharded client that never began to log in
        await client.close()
    await client.http.close()


async def _serve(client: Parlour, settings: Settings) -> None:
    async def log_in() -> None:
        await client.http.close()  # each try opens a session, on a connector of its own
        client.http.connector = discord.utils.MISSING
        await client.login(settings.token)

    try:
        await _insisting(log_in, settings)
        log.info("logged in; to invite the bot, open %s", invite_link(client.application_id or 0))
        await _await_login(client, settings)
        _steady_reconnects(client, settings)
        client.context.background.spawn(client.gateway.watch(), "watching the gateway", is_optional=True)
        await client.connect()
    except discord.LoginFailure:
        raise SettingsError(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        causes = {4004: TOKEN_REJECTED, 4011: "Discord wants more shards. Raise PARLOUR_SHARDS, or leave it unset."}
        raise SettingsError(causes.get(error.code, f"The gateway refused the bot with code {error.code}.")) from None


async def _await_login(client: Parlour, settings: Settings) -> None:
    """Asks Discord how to connect, and waits until one more of the day's gateway logins can be spared."""
    advice = await _insisting(lambda: client.http.request(Route("GET", "/gateway/bot")), settings)
    client.shard_count = client.shard_count or advice["shards"]
    if not settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(advice["url"])
    logins = advice["session_start_limit"]
    if delay := login_delay(logins["remaining"], logins["total"], logins["reset_after"] / 1000, client.shard_count):
        log.warning("only %d gateway logins are left today, so waiting %d s", logins["remaining"], delay)
        await asyncio.sleep(delay)


async def _insisting(request: Callable[[], Awaitable[Any]], settings: Settings) -> Any:
    def note(error: Exception, pause: float) -> bool:
        if isinstance(error, discord.HTTPException) and error.status == 401:
            raise discord.LoginFailure
        log.warning("%s Trying again in %d s.", _unreachable(settings, error), pause)
        return True

    pauses = doubling(1, MOST_RETRY_SECONDS)
    return await Clock().retry(lambda: asyncio.wait_for(request(), REQUEST_SECONDS), _UNREACHABLE, pauses, note)


def _unreachable(settings: Settings, error: Exception) -> str:
    cause = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
    return f"Discord cannot be reached ({cause}). Check {'DISCORD_API_URL' if settings.api_url else 'the network'}."
