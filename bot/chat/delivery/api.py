"""Requests to Discord, sent through discord.py within a deadline, with every failure reduced to one of a few faults."""

import asyncio
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.delivery.painter import Painter
from bot.chat.screens.layout import Attachment
from bot.chat.screens.parts import Json
from bot.runtime import metrics

EPHEMERAL = 1 << 6
ORIGINAL = "@original"
_REQUEST_SECONDS, _UPLOAD_SECONDS = 5, 12
_DEADLINE_SECONDS = 20  # with any wait for a bucket, which discord.py would sit out however long it is
_SHORT_WAIT_SECONDS = 5.0  # as long as an ordinary bucket takes to refill
_FAILURES_UNTIL_DOWN = 3

Files: TypeAlias = Sequence[Attachment] | None  # None leaves a message's own as they are
Fault: TypeAlias = Literal[
    "passing",
    "timeout",
    "throttled",
    "late",
    "token",
    "message_gone",
    "post_anew",  # the message is too old to edit, or its thread is archived
    "channel_gone",
    "forbidden",
    "thread_locked",
    "dms_closed",
    "dms_throttled",
    "no_uploads",
    "malformed",
    "quarantined",  # Discord takes the bot for a spammer, and lets it DM nobody
    "too_many_threads",
    "title_refused",  # a thread's, by AutoMod
]
UNANSWERED: tuple[Fault, ...] = ("passing", "timeout")  # so the request may have taken effect
PASSING: tuple[Fault, ...] = (*UNANSWERED, "throttled")
_CODES: dict[Fault, tuple[int, ...]] = {
    "late": (10062, 40060),
    "token": (50027, 10015),
    "message_gone": (10008,),
    "post_anew": (30046, 50083),
    "channel_gone": (10003, 10004),
    "forbidden": (50001, 50013),
    "thread_locked": (160005,),
    "dms_closed": (50007, 50278, 10013),
    "dms_throttled": (40003,),
    "no_uploads": (400001,),
    "quarantined": (20026,),
    "too_many_threads": (160006,),
    "title_refused": (200001,),
}
_BY_CODE = {code: fault for fault, codes in _CODES.items() for code in codes}
_BY_STATUS: dict[int, Fault] = {400: "malformed", 403: "forbidden", 404: "message_gone", 413: "no_uploads"}


class DiscordError(Exception):
    """Its text is safe to log: Discord's own may quote a token or a hand. `wait` is what Discord asked for."""

    def __init__(self, fault: Fault, detail: str, code: int = 0, wait: float = 0.0) -> None:
        super().__init__(f"{fault} ({detail})")
        self.fault, self.code, self.wait = fault, code, wait
        metrics.ERRORS.labels(fault).inc()


class Api:
    def __init__(self, client: discord.Client, painter: Painter) -> None:
        self._client, self._failures, self.painter = client, 0, painter
        connector, headers = aiohttp.TCPConnector(limit=0), {"User-Agent": client.http.user_agent}
        unused: Json = {"cookie_jar": aiohttp.DummyCookieJar(), "timeout": aiohttp.ClientTimeout()}
        self._session = aiohttp.ClientSession(connector=connector, headers=headers, middlewares=(_only_once,), **unused)

    @property
    def is_down(self) -> bool:
        """Whether the latest several requests all went unanswered."""
        return self._failures >= _FAILURES_UNTIL_DOWN

    @property
    def user_id(self) -> int:
        assert self._client.user
        return self._client.user.id

    @property
    def application(self) -> str:
        return f"/applications/{self._client.application_id}"

    async def aclose(self) -> None:
        self.painter.close()
        await self._session.close()

    async def answer(self, interaction_id: int, token: str, kind: int, body: Json, files: Files) -> Any:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        query = {"with_response": "1"} if kind == 4 or files else None  # only an id is worth the larger reply
        return await self._send("answer", route, {"type": kind, "data": _listing(body, files)}, files, query)

    async def by_token(
        self, method: str, token: str, target: str | None, body: Json | None, files: Files, *, is_public: bool = False
    ) -> Any:
        """Exempt from the global limit. With no target, it posts a follow-up, which is private by default."""
        path = "/webhooks/{webhook_id}/{webhook_token}" + (f"/messages/{target}" if target else "")
        route = Route(method, path, webhook_id=self._client.application_id, webhook_token=token)
        payload = body and _listing(body if target or is_public else privately(body), files)
        return await self._send("token", route, payload, files, None if target else {"wait": 1})

    async def as_bot(self, method: str, path: str, body: Any = None, files: Files = None, **ids: Any) -> Any:
        """Counted against the global limit. `ids` fill the path, as discord.py's buckets need, and `query` follows."""
        query = ids.pop("query", None)
        return await self._send("global", Route(method, path, **ids), _listing(body, files), files, query)

    async def _send(self, kind: str, route: Route, payload: Any, attached: Files, query: Json | None) -> Any:
        files, form = _multipart(payload, [each for each in attached or () if each.id is None])
        payload, session = None if form else payload, self._session
        metrics.REQUESTS.labels(kind).inc()
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                request: Any = self._client.http.request if kind == "global" else async_context.get().request
                if kind == "global":
                    extras = {"params": query} if query else {} if payload is None else {"json": payload}
                    answer = await request(route, files=files, form=form, middlewares=(_only_once,), **extras)
                else:
                    answer = await request(route, session, payload=payload, multipart=form, files=files, params=query)
        except (DiscordError, discord.HTTPException, aiohttp.ClientError, OSError, json.JSONDecodeError) as cause:
            error = cause if isinstance(cause, DiscordError) else _reduced(cause, by_token=kind != "global")
            self._failures = self._failures + 1 if error.fault in UNANSWERED else 0
            raise error from None
        self._failures = 0
        return answer


def file_ids(part: Json) -> Iterator[int]:
    """Of a message. Discord leaves a file that a component shows out of `attachments`, and names it there instead."""
    for item in part.get("items", ()):
        if file_id := item["media"].get("attachment_id"):
            yield int(file_id)
    for inner in part.get("components", ()):
        yield from file_ids(inner)
    yield from (int(each["id"]) for each in part.get("attachments", ()))


def privately(body: Json) -> Json:
    return body | {"flags": body.get("flags", 0) | EPHEMERAL}


async def _only_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Forestalls discord.py's own retries, which double a follow-up, outlast an answer and sit out any 429."""
    is_upload = isinstance(request.body, aiohttp.MultipartWriter)
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS if is_upload else _REQUEST_SECONDS):
            response = await send(request)
    except OSError as error:
        raise _reduced(error, by_token=False) from None
    if response.status >= 500:
        response.release()
        raise DiscordError("passing", f"HTTP {response.status}")
    if response.status == 429:
        said = await response.json() if response.content_type == "application/json" else {}
        code, wait = said.get("code", 0), float(said.get("retry_after", response.headers.get("Retry-After", 5)))
        if code in _BY_CODE or said.get("global") or wait > _SHORT_WAIT_SECONDS:
            fault = _BY_CODE.get(code, "passing" if said.get("global") else "throttled")
            raise DiscordError(fault, f"HTTP 429, code {code}", code, wait)
    return response


def _reduced(error: Exception, *, by_token: bool) -> DiscordError:
    if not isinstance(error, discord.HTTPException):
        return DiscordError("timeout" if isinstance(error, TimeoutError) else "passing", type(error).__name__)
    unlisted = "token" if by_token and error.status in (401, 404) else _BY_STATUS.get(error.status, "passing")
    return DiscordError(_BY_CODE.get(error.code, unlisted), f"HTTP {error.status}, code {error.code}", error.code)


def _listing(body: Any, files: Files) -> Any:
    if files is None:
        return body
    listed = [
        {"id": str(each.id) if each.id else index, "filename": each.filename}
        | ({"description": each.alt_text} if each.alt_text else {})
        for index, each in enumerate(files)
    ]
    return body | {"attachments": listed}


def _multipart(payload: Any, uploads: Sequence[Attachment]) -> tuple[list[discord.File] | None, list[Json] | None]:
    if not uploads:
        return None, None
    files = [discord.File(io.BytesIO(each.data), each.filename, description=each.alt_text or None) for each in uploads]
    kind = {"content_type": "application/octet-stream"}
    parts = [
        {"name": f"files[{i}]", "value": file.fp, "filename": file.filename} | kind for i, file in enumerate(files)
    ]
    return files, [{"name": "payload_json", "value": json.dumps(payload)}, *parts]
