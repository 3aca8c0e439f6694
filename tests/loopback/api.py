"""Discord's REST API: SimCord's model of it, and what the real one does besides."""

import json
import re
import time
from typing import Any, NamedTuple

import discord
from simcord.backend import Backend
from simcord.backend.errors import BackendError
from simcord.backend.models import Channel, Interaction, Message
from simcord.backend.serializers import thread_payload
from simcord.http import router, routes  # noqa: F401  (importing `routes` registers them)

COMPONENTS_V2 = 1 << 15
UPDATE_MESSAGE = 7
ENTRY_POINT = 4
PRIVATE_THREAD = 12
HAVE_THREADS = (0, 5, 15)  # text, announcement and forum channels
ANSWERED_TWICE, ARCHIVED, NO_USER_AGENT = 40060, 50083, 40333


class Request(NamedTuple):
    method: str
    path: str
    body: Any
    query: dict[str, str]
    files: list[discord.File]
    user_agent: str

    @property
    def is_by_token(self) -> bool:
        return self.path.startswith(("/interactions/", "/webhooks/"))

    @property
    def parts(self) -> list[str]:
        return self.path.split("/")[1:]


class Api:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.application: dict[str, Any] = {}  # what its owner has set in the developer portal
        self.checks_form = True
        self.nonce_seconds = 120.0
        self.nonces: dict[str, tuple[float, Any]] = {}  # when each was first sent, and the reply
        self.entry_point: dict[str, Any] | None = None  # the command that an app with Activities has

    def serve(self, request: Request) -> Any:
        """The reply's body. A refusal is a `BackendError`."""
        message = self._changed_message(request)
        if self.checks_form:
            self.check_form(request, message)
        if request.parts[0] == "webhooks" and (record := self._interaction(request)) and not record.responded:
            raise BackendError(404, 10015, "Unknown Webhook")
        if message:
            self._check_change(message)
        match request.method, request.parts:
            case "POST", ["channels", channel_id, "messages"]:
                return self._post(request, self.backend.get_channel(int(channel_id)))
            case "POST", ["channels", channel_id, *_, "threads"]:
                return self._open_thread(request, self.backend.get_channel(int(channel_id)))
            case "PATCH", ["channels", channel_id] if self._is_own_thread(int(channel_id)):
                return self._edit_own_thread(request, self.backend.get_channel(int(channel_id)))
            case "GET", ["oauth2", "applications", "@me"]:
                return self._dispatch(request) | self.application
            case "GET", ["applications", _, "commands"]:
                return self._list_commands(request)
            case "PUT", ["applications", _, "commands"]:
                return self._overwrite_commands(request)
        return self._dispatch(request)

    def _dispatch(self, request: Request) -> Any:
        method, path, body, query, files, _ = request
        return _without_shown_files(router.dispatch(self.backend, method, path, json=body, params=query, files=files))

    # Messages

    def _post(self, request: Request, channel: Channel) -> Any:
        self._check_unlocked(channel)
        nonce = request.body.get("nonce") if request.body.get("enforce_nonce") else None
        if nonce in self.nonces and time.monotonic() < self.nonces[nonce][0] + self.nonce_seconds:
            return self.nonces[nonce][1]
        reply = self._dispatch(request)
        if nonce is not None:
            self.nonces[nonce] = time.monotonic(), reply
        if channel.is_thread:
            if channel.thread_metadata.archived:
                self.backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
            for user_id in self.backend.get_message(channel.id, int(reply["id"])).ping_user_ids:
                self.backend.add_thread_member(channel.id, user_id)
        return reply

    def _interaction(self, request: Request) -> Interaction | None:
        return self.backend.interactions.get(self.backend.interaction_tokens.get(request.parts[2]))

    def _changed_message(self, request: Request) -> Message | None:
        """The message that the request edits or deletes, by whichever route."""
        match request.method, request.parts:
            case "PATCH" | "DELETE", ["channels", channel_id, "messages", message_id]:
                pass
            case "PATCH" | "DELETE", ["webhooks", _, _, "messages", target] if record := self._interaction(request):
                channel_id, message_id = record.channel_id, record.message_id if target == "@original" else target
            case "POST", ["interactions", *_] if request.body["type"] == UPDATE_MESSAGE and (
                record := self._interaction(request)
            ):
                channel_id, message_id = record.channel_id, record.source_message_id
            case _:
                return None
        return self.backend.messages.get(int(channel_id), {}).get(int(message_id or 0))

    def _check_change(self, message: Message) -> None:
        channel = self.backend.get_channel(message.channel_id)
        if channel.is_thread and not message.is_ephemeral:
            if channel.thread_metadata.archived:
                raise BackendError(400, ARCHIVED, "Thread is archived")
            self._check_unlocked(channel)

    def check_form(self, request: Request, message: Message | None) -> None:
        """What Discord documents or is reported to require. `message` is the one that the request changes."""
        if not request.user_agent.startswith("DiscordBot ("):
            raise BackendError(403, NO_USER_AGENT, "A valid User-Agent is required")
        if message and request.body:
            edit = request.body.get("data", request.body)
            _check_kept_pictures(edit, message, request.files)
            if (edit.get("flags") or 0) & COMPONENTS_V2 and message.content and edit.get("content", "") is not None:
                raise BackendError(400, 50035, "Invalid Form Body: content must be null to change to components")

    # Threads

    def _check_unlocked(self, channel: Channel) -> None:
        if channel.is_thread and channel.thread_metadata.locked:
            allowed = self.backend.compute_permissions(channel.guild_id, self.backend.bot_user.id, channel.id)
            if not discord.Permissions(allowed).manage_threads:
                raise BackendError(403, 160005, "Thread is locked")

    def _open_thread(self, request: Request, parent: Channel) -> Any:
        if parent.type not in HAVE_THREADS:
            raise BackendError(400, 50024, "Cannot execute action on this channel type")
        is_from_message = "messages" in request.parts
        default = {} if is_from_message else {"type": PRIVATE_THREAD}
        return self._dispatch(request._replace(body=default | request.body))

    def _is_own_thread(self, channel_id: int) -> bool:
        return self.backend.get_channel(channel_id).owner_id == self.backend.bot_user.id

    def _edit_own_thread(self, request: Request, thread: Channel) -> Any:
        """Its creator may rename or archive it, with no further permission."""
        if not request.body.keys() <= {"name", "archived", "auto_archive_duration"}:
            return self._dispatch(request)
        self._check_unlocked(thread)
        state = dict(request.body)
        if thread.thread_metadata.archived and state.get("archived") is not False:
            raise BackendError(400, ARCHIVED, "Thread is archived")
        self.backend.edit_channel(thread.id, {"name": state.pop("name", thread.name)}, thread_metadata=state)
        return thread_payload(self.backend, thread)

    # Commands

    def _list_commands(self, request: Request) -> Any:
        listed = [*self._dispatch(request), *filter(None, [self.entry_point])]
        return listed if request.query.get("with_localizations", "").lower() in ("true", "1") else _untranslated(listed)

    def _overwrite_commands(self, request: Request) -> Any:
        others = [command for command in request.body if command.get("type") != ENTRY_POINT]
        if self.entry_point and others == request.body:
            raise BackendError(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
        return [*self._dispatch(request._replace(body=others)), *filter(None, [self.entry_point])]


def _check_kept_pictures(edit: dict[str, Any], message: Message, files: list[discord.File]) -> None:
    shown = re.findall(r'"attachment://([^"]+)"', json.dumps([edit.get("components"), edit.get("embeds")]))
    listed = {(str(item.get("id")), item.get("filename")) for item in edit.get("attachments") or ()}
    kept = {item["filename"] for item in message.attachments if (str(item["id"]), item["filename"]) in listed}
    if missing := set(shown) - kept - {file.filename for file in files}:
        raise BackendError(400, 50035, f"Invalid Form Body: attachments lacks the id and filename of {min(missing)}")


def _without_shown_files(reply: Any) -> Any:
    """A file that a component shows is named there by its id, and left out of the message's `attachments`."""
    if isinstance(reply, list):
        return [*map(_without_shown_files, reply)]
    if not isinstance(reply, dict):
        return reply
    if "components" not in reply:  # an interaction's answer holds its message further in
        return {key: _without_shown_files(value) for key, value in reply.items()}
    shown = re.findall(r'"attachment_id": "(\d+)"', json.dumps(reply["components"]))
    return reply | {"attachments": [each for each in reply.get("attachments", ()) if each["id"] not in shown]}


def _untranslated(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untranslated(item) for key, item in value.items() if not key.endswith("_localizations")}
    return [*map(_untranslated, value)] if isinstance(value, list) else value
