"""Fits SimCord's page, which is made for inspecting a bot, to playing with one.

Only this file uses SimCord's private names or amends its scripts, which is why its version is pinned.
"""

import asyncio
from collections.abc import Mapping
from importlib import resources
from io import BytesIO
from typing import Any

from aiohttp import web
from PIL import Image
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.speech import MessageLanguages
from bot.demo.typed import TypingError, read_command
from bot.demo.world import LANGUAGES, World

KEPT_PICTURES = 200
_OWN_FILES = {f"/demo/{file.name}": file for file in (resources.files("bot.demo") / "static").iterdir()}
_TYPES = {"css": "text/css", "html": "text/html", "js": "text/javascript", "svg": "image/svg+xml"}

# In each of SimCord's files, what to find and what to put in its place, where `$&` is what was found.
AMENDMENTS = {
    "/": {
        "<title>SimCord Preview</title>": '<title>Parlour demo</title><link rel="icon" href="/demo/icon.svg">',
        "</head>": '<link rel="stylesheet" href="/demo/demo.css"></head>',
        'src="/app.js"': 'src="/demo/demo.js"',
    },
    "/app.js": {
        'window.location.hash.startsWith("#") ? window.location.hash.slice(1) : ""': "document.body.dataset.key",
        '"POST", {}, null)': '"POST", { viewer_id: Object.fromEntries(new URLSearchParams(location.search)) }, null)',
        "await presentation.fonts();": "",  # 30 MB, which the browser can fetch as it needs them
        "presentation.observe();": "",  # the style sheet sizes the page
        "state.rendering = false;": '$& window.dispatchEvent(new CustomEvent("drawn", { detail: snapshot }));',
        "\nbootstrap();": "$& export { dispatch, state };",
    },
    "/components.js": {"button.dataset.controlKey = controlKey;": "$& button.dataset.id = component.custom_id;"},
    "/media.js": {"image.height = height;": "$& image.style.aspectRatio = `${width} / ${height}`;"},
    "/text.js": {"if (title) time.title = title;": "$& time.dataset.style = style;"},
}


class PlayablePage(Preview):
    """Each tab shows one person one place. Hold `turn` while driving the simulation."""

    def __init__(self, world: World, assets: Mapping[str, tuple[str, bytes]], port: int) -> None:
        super().__init__(
            world.env, world.channel, (world.people["Player"],), assets=assets, port=port,
            layout="channel", display="responsive", width=960, height=720,
            locale=world.language, timezone="UTC", presentation_time=None,
        )  # fmt: skip
        self.turn = asyncio.Lock()
        self._world, self._server = world, _Server(self, port)
        self._languages = MessageLanguages(world)
        self._pictures: dict[tuple[int, str], tuple[str, bytes, str]] = {}  # by tab and asset, the oldest first

    @property
    def url(self) -> str:
        return f"{self._origin}/"

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to focus on, a tab follows the newest."""

    def _viewer(self, viewer_id: Any) -> Any:
        """In place of an id, a tab sends the query of its address."""
        return self._world.find(viewer_id).actor

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self._world.find(viewer_id).channel
        return super()._open_page(viewer_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # SimCord refuses a press made during a tick, or on a page that a computer has since changed. Discord does not.
        async with self.turn:
            page = self._get_page(context_id)
            body = {**body, "published_revision": page.revision}
            if body["kind"] == "send_message" and body["content"].startswith("/"):
                try:
                    body |= self._as_command(page, body["content"])
                except TypingError as error:
                    refusal = self._reject(page, "validation-failed", request_id=body["request_id"])
                    refusal["mistake"] = str(error)
                    return refusal
            return await super()._action(context_id, body)

    def _as_command(self, page: _Page, text: str) -> dict[str, Any]:
        members = {self.env.backend.get_user(user_id).name: user_id for user_id in self._world.server.member_ids()}
        command, options = read_command(text, page.command_catalog["entries"], members)
        named = {"command_id": command["commandId"], "schema_fingerprint": command["schemaFingerprint"]}
        return {"kind": "run_command", "path": command["path"], "options": options, **named}

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind == "viewer":
            page.channel_id = self._world.find(body["viewer_id"]).channel.id
            if body.get("language") in LANGUAGES:
                self.locale = self._world.language = body["language"]
        places = self._world.places(self._world.people[page.viewer.name])
        self.channel = next((place.channel for place in places if place.channel.id == page.channel_id), self.channel)
        return super()._prepare_action(page, kind, body)

    def _publish(self, page: _Page, **options: Any) -> None:
        if page is self._python:  # SimCord's own page, for screenshots, which nobody sees
            return
        self._advance_presentation_time()
        super()._publish(page, **options)
        posted = self.env.backend.messages.get(page.channel_id, {}).values()
        languages = self._languages.of((each for each in posted if each.visible_to(page.viewer.id)), page.viewer.id)
        page.snapshot["demo"] = self._world.overview(page.viewer.name) | {"messageLanguages": languages}
        # A picture of unknown size collapses whenever it is redrawn, and the jump closes any open menu.
        for asset in page.assets.values():
            if asset.contentType == "image/png" and asset.digest and not asset.validated:
                asset.width, asset.height = Image.open(BytesIO(self._blobs[asset.digest].data)).size
                asset.validated = True
                self._pictures[id(page), asset.id] = "image/png", self._blobs[asset.digest].data, asset.filename
        for key in list(self._pictures)[:-KEPT_PICTURES]:
            del self._pictures[key]

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        # The next move may have replaced a picture while the browser was asking for it. Discord would still serve it.
        if shown := self._pictures.get((id(self._get_page(context_id)), asset_id)):
            return shown
        # SimCord would start a process to re-encode each card in a hand, which takes seconds.
        found = await super()._prepare_asset(context_id, asset_id, download=True)
        return found if found[0] == "image/png" else await super()._prepare_asset(context_id, asset_id, **options)


class _Server(PreviewServer):
    # Ours are answered as one of SimCord's would be, with its check of the host and its headers.
    _STATIC_FILES = PreviewServer._STATIC_FILES | dict.fromkeys(_OWN_FILES, "dom.js")

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if own := _OWN_FILES.get(request.path):
            response.text, response.content_type = own.read_text("utf-8"), _TYPES[own.name.rpartition(".")[2]]
        for old, new in AMENDMENTS.get(request.path, {}).items():
            response.text = str(response.text).replace(old, new.replace("$&", old))
        if request.path == "/":
            # The key travels in the page, which no other site can read, so the address needs no secret.
            opening = f'<body data-key="{self.preview.capability}">{_OWN_FILES["/demo/bar.html"].read_text("utf-8")}'
            response.text = str(response.text).replace("<body>", opening)
        return response
