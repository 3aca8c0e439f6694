"""Fits SimCord's page, which is made for inspecting a bot, to playing with one. This is why its version is pinned."""

import asyncio
from collections.abc import Mapping
from importlib import resources
from typing import Any

from aiohttp import web
from simcord.preview import Preview


def fit_for_play(preview: Preview, turn: asyncio.Lock) -> None:
    """Call before entering the preview, and hold `turn` while driving the simulation."""
    act, prepare, static = preview._action, preview._prepare_asset, preview._server._static

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # SimCord refuses a press made during a tick, or on a page that a computer has since changed. Discord does not.
        async with turn:
            if "published_revision" in body and (page := preview._pages.get(context_id or "")):
                body = {**body, "published_revision": page.revision}
            return await act(context_id, body)

    async def picture_as_it_is(context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        # SimCord would start a process to re-encode each card in a hand, which takes seconds.
        found = await prepare(context_id, asset_id, download=True)
        return found if found[0] == "image/png" else await prepare(context_id, asset_id, **options)

    async def static_with_following(request: web.Request) -> web.Response:
        response: web.Response = await static(request)
        if request.path == "/app.js" and isinstance(response.body, bytes):
            response.body += b"\n" + (resources.files("bot.demo") / "follow.js").read_bytes()
        return response

    preview._action = act_in_turn  # type: ignore[method-assign]
    preview._prepare_asset = picture_as_it_is  # type: ignore[method-assign]
    preview._server._static = static_with_following  # type: ignore[method-assign]
