"""A person's own choices, which hold on every server."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.pages import picked, show_page
from bot.chat.screens.choices import AUTOMATIC, LANGUAGE_CHOICES
from bot.chat.screens.preferences import preferences_screen
from bot.store import people
from rules.text import tr


@routes.command(
    "preferences", tr("Your own choices: hands by DM, pings, language, and pictures or plain words"), in_dms=True
)
async def preferences(context: Context, reply: Reply) -> None:
    contact = (await context.database.read(people.contacts, [reply.user_id]))[reply.user_id]
    language = await context.database.read(people.language, reply.user_id)
    of_events = await context.database.read(
        lambda db: [each for event in context.events for each in event.preferences(db, reply.user_id)]
    )
    wants_words = context.languages.wants_words(reply.user_id)
    screen = preferences_screen(contact, language, context.clock.now(), wants_words, of_events)
    await show_page(context, reply, screen, in_place=reply.is_on_private_message)


@routes.button("dms:WORD")
async def choose_dms(context: Context, reply: Reply, state: str) -> None:
    await context.database.write(people.choose_dms, reply.user_id, state == "on")
    await _apply(context, reply)


@routes.button("pings:WORD")
async def choose_pings(context: Context, reply: Reply, state: str) -> None:
    await context.database.write(people.choose_pings, reply.user_id, state == "on")
    await _apply(context, reply)


@routes.button("words:WORD")
async def choose_words(context: Context, reply: Reply, state: str) -> None:
    await context.database.write(people.choose_words, reply.user_id, state == "on")
    await context.languages.load()
    await _apply(context, reply)


@routes.button("language")
async def choose_language(context: Context, reply: Reply) -> None:
    language = picked(reply, LANGUAGE_CHOICES)
    await set_language(context, reply.user_id, None if language == AUTOMATIC else language)
    await preferences(context, reply)


async def set_language(context: Context, user_id: int, language: str | None) -> None:
    await context.database.write(people.choose_language, user_id, language)
    await context.languages.load()
    await context.boards.contact_changed(user_id)


async def _apply(context: Context, reply: Reply) -> None:
    await context.boards.contact_changed(reply.user_id)
    await preferences(context, reply)
