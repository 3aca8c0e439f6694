"""What a hand gives its reader to read, apart from its picture and buttons."""

import re

from simcord.components import walk_components


def prose(message):
    """Neither labels nor alt text, and without markup."""
    parts = [message.content, *(part.get("content") for part in walk_components(message.components))]
    return re.sub(r"<[^>]*>|[*_#\ufe0f]", "", "\n".join(filter(None, parts)))


def rows_of(message):
    return [row["components"] for row in message.components if row["type"] == 1]
