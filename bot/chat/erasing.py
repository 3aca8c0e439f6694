"""Erasing a person from every part of the bot."""

from bot.chat.context import Context
from bot.store import erasures
from bot.store.database import StorageError


async def erase(context: Context, user_id: int, asked_at: float) -> bool:
    """Whether the database's files are already clean of it. If not, the database sees to that by itself."""
    await context.housekeeper.erase(user_id)
    await context.boards.erase(user_id)
    for event in context.events:
        await event.erase(user_id)
    # Last, because a copy of the database that has this note is taken to hold nothing from before it.
    await context.database.write(erasures.note, user_id, asked_at)
    await context.languages.load()
    try:
        await context.database.scrub()
    except StorageError:
        return False
    return True
