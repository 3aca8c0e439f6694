"""The baseline of `benchmarks.cpu`: a discord.py client that has no game, database or layout to work out.

For each press it looks up what Parlour sent for the same press. It builds the view and any `File`s, answers
with `response.edit_message`, and edits the other messages with `edit_original_response` on the interaction that last
touched each. With `raw` it skips discord.py's models, and hands the recorded bodies straight to its HTTP layer.
"""

import asyncio
import gc
import io
import json
import os
import pickle
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import discord
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context


class Request(NamedTuple):
    route: str  # answer, token, edit or post
    channel: int
    message: int
    body: dict[str, Any]
    files: list[tuple[str, bytes, str | None]]

    def uploads(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name, description=alt) for name, data, alt in self.files]


def item(part: dict[str, Any]) -> ui.Item[Any]:
    match discord.ComponentType(part["type"]).name:
        case "action_row":
            return ui.ActionRow(*map(item, part["components"]))
        case "container":
            return ui.Container(*map(item, part["components"]), accent_colour=part["accent_color"])
        case "text_display":
            return ui.TextDisplay(part["content"])
        case "separator":
            return ui.Separator()
        case "media_gallery":
            (picture,) = part["items"]
            return ui.MediaGallery(
                discord.MediaGalleryItem(picture["media"]["url"], description=picture["description"])
            )
    return ui.Button(
        style=discord.ButtonStyle(part["style"]),
        label=part["label"],
        custom_id=part["custom_id"],
        disabled="disabled" in part,
        emoji=discord.PartialEmoji.from_dict(part["emoji"]) if "emoji" in part else None,
    )


class Bare(discord.Client):
    def __init__(self, intents: int, script: dict[str, list[Request]]) -> None:
        super().__init__(intents=discord.Intents._from_value(intents), max_messages=None)
        self.script = script
        self.latest: dict[int, discord.Interaction] = {}  # by message
        self.locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        assert interaction.message
        self.latest[interaction.message.id] = interaction
        if requests := self.script.get(interaction.data["custom_id"]):
            await asyncio.gather(*map(self.send_in_order, requests))
        else:
            await interaction.response.defer()

    async def send_in_order(self, request: Request) -> None:
        async with self.locks[request.message]:
            await self.send(request)

    async def send(self, request: Request) -> None:
        body = request.body
        view = ui.LayoutView(timeout=None) if body.get("flags") else ui.View(timeout=None)
        for part in body["components"]:
            for each in [part] if body.get("flags") else part["components"]:
                view.add_item(item(each))
        view.stop()  # or discord.py would keep it for ever
        fields: dict[str, Any] = {"view": view, "allowed_mentions": discord.AllowedMentions.none()}
        if "content" in body:
            fields["content"] = body["content"]
        if "attachments" in body:
            fields["files" if request.route == "post" else "attachments"] = request.uploads()
        if request.route == "answer":
            await self.latest[request.message].response.edit_message(**fields)
        elif request.route == "token":
            await self.latest[request.message].edit_original_response(**fields)
        elif request.route == "edit":
            await self.get_partial_messageable(request.channel).get_partial_message(request.message).edit(**fields)
        else:
            await self.get_partial_messageable(request.channel).send(**fields)


class Raw(Bare):
    async def send(self, request: Request) -> None:
        body = {"type": 7, "data": request.body} if request.route == "answer" else request.body
        sent = MultipartParameters(body, None, None)
        if files := request.uploads():
            form = [{"name": f"files[{i}]", "value": f.fp, "filename": f.filename} for i, f in enumerate(files)]
            sent = MultipartParameters(None, [{"name": "payload_json", "value": json.dumps(body)}, *form], files)
        if request.route == "post":
            await self.http.send_message(request.channel, params=sent)
        elif request.route == "edit":
            await self.http.edit_message(request.channel, request.message, params=sent)
        else:
            press, adapter = self.latest[request.message], async_context.get()
            if request.route == "answer":
                await adapter.create_interaction_response(press.id, press.token, session=press._session, params=sent)
            else:
                await adapter.edit_original_interaction_response(
                    press.application_id, press.token, session=press._session, **sent._asdict()
                )


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    intents, stored = pickle.loads(Path(sys.argv[2]).read_bytes())
    script = {custom_id: [Request(*request) for request in requests] for custom_id, requests in stored.items()}
    gc.freeze()  # the script is no part of the work
    {"ordinary": Bare, "raw": Raw}[sys.argv[1]](intents, script).run(os.environ["DISCORD_TOKEN"])
