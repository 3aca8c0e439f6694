"""Requests to Discord, sent through discord.py, with every failure reduced to one of a few faults."""

import asyncio
import base64
import io
import json
from collections.abc import Awaitable, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot import metrics
from bot.art.subjects import Subject
from bot.chat.screens.layout import MOST_ALT_TEXT, Picture, Upload
from bot.chat.screens.parts import Json

EPHEMERAL = 1 << 6
ORIGINAL = "@original"
_TIMEOUT = aiohttp.ClientTimeout(total=12)


class Fault(Enum):
    LATE = auto()
    TOKEN = auto()
    MESSAGE_GONE = auto()
    POST_ANEW = auto()  # the message is too old to edit, or its thread is archived
    CHANNEL_GONE = auto()
    FORBIDDEN = auto()
    THREAD_LOCKED = auto()
    DMS_CLOSED = auto()
    DMS_THROTTLED = auto()
    PASSING = auto()
    MALFORMED = auto()


_BY_CODE = {
    code: fault
    for fault, codes in {
        Fault.LATE: (10062, 40060),
        Fault.TOKEN: (50027, 10015),
        Fault.MESSAGE_GONE: (10008,),
        Fault.POST_ANEW: (30046, 50083),
        Fault.CHANNEL_GONE: (10003, 10004),
        Fault.FORBIDDEN: (50001, 50013),
        Fault.THREAD_LOCKED: (160005,),
        Fault.DMS_CLOSED: (50007, 50278, 10013),
        Fault.DMS_THROTTLED: (40003,),
    }.items()
    for code in codes
}
_BY_STATUS = {400: Fault.MALFORMED, 403: Fault.FORBIDDEN, 413: Fault.MALFORMED}


class DiscordError(Exception):
    """Its text is safe to log: Discord's own may quote a token or a hand."""

    def __init__(self, fault: Fault, detail: str, code: int = 0) -> None:
        super().__init__(f"{fault.name.lower()} ({detail})")
        self.fault, self.code = fault, code
        metrics.ERRORS.labels(fault.name.lower()).inc()


class Api:
    """In the methods that write a message, `uploads` of None leaves its attachments as they are."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session = aiohttp.ClientSession(
            timeout=_TIMEOUT, connector=aiohttp.TCPConnector(limit=0), middlewares=(_only_once,)
        )
        self.easel = ThreadPoolExecutor(1, "drawing")

    async def close(self) -> None:
        self.easel.shutdown(wait=False, cancel_futures=True)
        await self._session.close()

    async def draw(self, picture: Picture) -> Upload:
        png = await asyncio.get_running_loop().run_in_executor(self.easel, _draw, picture.subject)
        return Upload(picture.filename, png, picture.alt_text[:MOST_ALT_TEXT])

    # Exempt from the global limit

    async def answer(
        self, interaction_id: int, token: str, kind: int, body: Json, uploads: Sequence[Upload] | None
    ) -> Any:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        payload = {"type": kind, "data": _listing(body, uploads)}
        # Only a new message has an id worth the larger reply.
        return await self._by_token("answer", route, payload, uploads, {"with_response": "1"} if kind == 4 else None)

    async def follow_up(self, token: str, body: Json) -> int:
        sent = await self._by_token("token", self._webhook("POST", token), privately(body), None, {"wait": 1})
        return int(sent["id"])

    async def edit_by_token(self, token: str, target: str, body: Json, uploads: Sequence[Upload] | None) -> int:
        route = self._webhook("PATCH", token, f"/messages/{target}")
        return int((await self._by_token("token", route, _listing(body, uploads), uploads))["id"])

    async def delete_by_token(self, token: str, target: str) -> None:
        await self._by_token("token", self._webhook("DELETE", token, f"/messages/{target}"))

    # Counted against it

    async def post(self, channel_id: int, body: Json, uploads: Sequence[Upload] | None, nonce: str) -> int:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        once = {"nonce": nonce, "enforce_nonce": True}
        return int((await self._as_bot(route, _listing(body | once, uploads), uploads))["id"])

    async def edit(self, channel_id: int, message_id: int, body: Json, uploads: Sequence[Upload] | None) -> None:
        await self._as_bot(_message_route("PATCH", channel_id, message_id), _listing(body, uploads), uploads)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._as_bot(_message_route("DELETE", channel_id, message_id))

    async def open_dm(self, user_id: int) -> int:
        return int((await self._as_bot(Route("POST", "/users/@me/channels"), {"recipient_id": str(user_id)}))["id"])

    async def emoji(self) -> dict[str, int]:
        listed = await self._as_bot(self._application("GET", "emojis"))
        return {item["name"]: int(item["id"]) for item in listed["items"]}

    async def add_emoji(self, name: str, png: bytes) -> int:
        body = {"name": name, "image": f"data:image/png;base64,{base64.b64encode(png).decode()}"}
        return int((await self._as_bot(self._application("POST", "emojis"), body))["id"])

    async def commands(self) -> list[Json]:
        return list(await self._as_bot(self._application("GET", "commands")))

    async def set_commands(self, commands: list[Json]) -> None:
        await self._as_bot(self._application("PUT", "commands"), commands)

    def _application(self, method: str, part: str) -> Route:
        return Route(method, "/applications/{application_id}/" + part, application_id=self._client.application_id)

    def _webhook(self, method: str, token: str, tail: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _by_token(
        self,
        kind: str,
        route: Route,
        payload: Json | None = None,
        uploads: Sequence[Upload] | None = None,
        params: Json | None = None,
    ) -> Any:
        files, form = _multipart(payload, uploads)
        adapter = async_context.get()
        request = adapter.request(
            route, self._session, payload=None if form else payload, multipart=form, files=files, params=params
        )
        return await _sent(kind, request)

    async def _as_bot(self, route: Route, payload: Any = None, uploads: Sequence[Upload] | None = None) -> Any:
        files, form = _multipart(payload, uploads)
        body = {"json": payload} if payload is not None and not form else {}
        return await _sent("global", self._client.http.request(route, files=files, form=form, timeout=_TIMEOUT, **body))


def privately(body: Json) -> Json:
    return body | {"flags": body.get("flags", 0) | EPHEMERAL}


async def _only_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Forestalls discord.py's own retries on token routes, which double a follow-up and outlast an answer's 3 s."""
    try:
        response = await send(request)
    except OSError as error:
        raise DiscordError(Fault.PASSING, type(error).__name__) from None
    if response.status >= 500:
        response.release()
        raise DiscordError(Fault.PASSING, f"HTTP {response.status}")
    return response


async def _sent(kind: str, request: Awaitable[Any]) -> Any:
    metrics.REQUESTS.labels(kind).inc()
    try:
        return await request
    except discord.HTTPException as error:
        unlisted = Fault.TOKEN if kind != "global" and error.status in (401, 404) else Fault.PASSING
        fault = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, unlisted)
        raise DiscordError(fault, f"HTTP {error.status}, code {error.code}", error.code) from None
    except (discord.RateLimited, aiohttp.ClientError, OSError, json.JSONDecodeError, KeyError) as error:
        # KeyError is discord.py meeting a 429 that does not say how long to wait.
        raise DiscordError(Fault.PASSING, type(error).__name__) from None


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    return Route(method, "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id)


def _listing(body: Json, uploads: Sequence[Upload] | None) -> Json:
    if uploads is None:
        return body
    listed = [
        {"id": index, "filename": upload.filename} | ({"description": upload.alt_text} if upload.alt_text else {})
        for index, upload in enumerate(uploads)
    ]
    return body | {"attachments": listed}


def _multipart(payload: Any, uploads: Sequence[Upload] | None) -> tuple[list[discord.File] | None, list[Json] | None]:
    if not uploads:
        return None, None
    files = [discord.File(io.BytesIO(each.data), each.filename, description=each.alt_text or None) for each in uploads]
    parts = [
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    ]
    return files, [{"name": "payload_json", "value": json.dumps(payload)}, *parts]


def _draw(subject: Subject) -> bytes:
    from bot.art import pictures  # Pillow loads on the drawing thread, and only once it is needed

    return pictures.draw(subject)
