"""Card faces as application emoji. Until every one is there, text serves."""

import base64

from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.sender import Sender
from bot.chat.screens.voice import EmojiIds, emoji_name
from rules.cards import PACK


class CardEmoji:
    def __init__(self, sender: Sender) -> None:
        self.ids: EmojiIds = {}
        self._sender = sender

    async def upload_missing(self) -> None:
        # Discord's own list says how far an earlier attempt got, so nothing is stored or uploaded twice.
        sender, path = self._sender, f"{self._sender.api.application}/emojis"
        listed = await sender.call(Urgency.AWAITED_HAND, "GET", path)
        uploaded = {item["name"]: int(item["id"]) for item in listed["items"]}
        for card in PACK:
            if (name := emoji_name(card)) not in uploaded:
                png = await sender.api.painter.face(card)
                body = {"name": name, "image": f"data:image/png;base64,{base64.b64encode(png).decode()}"}
                uploaded[name] = int((await sender.call(Urgency.SPARE, "POST", path, body))["id"])
        self.ids = {card: uploaded[emoji_name(card)] for card in PACK}
