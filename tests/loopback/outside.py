"""Places where the bot is no member, and is there only through one person's own install. SimCord has none."""

import discord
from simcord.backend import Backend
from simcord.backend.errors import BackendError
from simcord.http import router

MOST_FOLLOW_UPS = 5
EPHEMERAL = 1 << 6
GROUP_DM = 3
IN_A_SERVER, IN_A_PRIVATE_CHANNEL = 0, 2


class Outside:
    """Stands in front of the backend's routes, whichever harness reaches them."""

    def __init__(self, backend: Backend) -> None:
        self.backend, backend.outside = backend, self
        self.is_allowed = False  # by the application's owner
        self.installers: dict[int, int] = {}  # by channel
        self.servers: dict[int, int] = {}  # by channel; the backend knows them as group DMs, so the bot is in none
        self.withholding: set[int] = set()  # channels without Use External Apps
        self.moderated: set[int] = set()  # channels whose AutoMod refuses every public answer
        self.trespasses: list[str] = []  # requests that the bot had no right to make

    def dress(self, payload: dict) -> None:
        """An interaction, as it comes from such a place."""
        if (channel_id := int(payload["channel_id"])) not in self.installers:
            return
        payload["authorizing_integration_owners"] = {"1": str(self.installers[channel_id])}
        payload["context"] = IN_A_PRIVATE_CHANNEL
        if server_id := self.servers.get(channel_id):
            allowed = discord.Permissions(send_messages=True, use_external_apps=channel_id not in self.withholding)
            member = {"user": payload.pop("user"), "roles": [], "flags": 0, "permissions": str(allowed.value)}
            channel = {"id": str(channel_id), "type": 0, "name": "general", "position": 0}
            payload |= {"context": IN_A_SERVER, "guild_id": str(server_id), "member": member, "channel": channel}

    def check(self, method: str, path: str, body: dict | None) -> None:
        """Raises what Discord would."""
        _, kind, *rest = path.split("/")
        if kind in ("channels", "guilds") and int(rest[0]) in (*self.installers, *self.servers.values()):
            self.trespasses.append(f"{method} {path}")
            raise BackendError(403, 50001, "Missing Access")
        if kind not in ("webhooks", "interactions"):
            return
        record = self.backend.interactions.get(self.backend.interaction_tokens.get(rest[1]))
        if not record or record.channel_id not in self.installers:
            return
        if (method, kind, len(rest)) == ("POST", "webhooks", 2) and len(record.followup_ids) >= MOST_FOLLOW_UPS:
            self.trespasses.append("a sixth follow-up")
            raise BackendError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        if record.channel_id in self.moderated and body and not self._is_private(method, record, rest, body):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")

    def _is_private(self, method: str, record, rest: list[str], body: dict) -> bool:
        if method == "POST" and body.get("type") != 7:
            return bool(body.get("data", body).get("flags", 0) & EPHEMERAL)
        target = int(rest[-1]) if rest[-1].isdecimal() else record.message_id or record.source_message_id
        return self.backend.get_message(record.channel_id, target).is_ephemeral


def _dispatch(backend, method, path, _simcords=router.dispatch, **given):
    if outside := getattr(backend, "outside", None):
        outside.check(method, path, given.get("json"))
    reply = _simcords(backend, method, path, **given)
    if outside and outside.is_allowed and path.endswith("/applications/@me"):
        reply["integration_types_config"] = {"0": {}, "1": {}}
    return reply


router.dispatch = _dispatch
