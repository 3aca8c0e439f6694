"""Pure: from a table, and what is known around it, to the messages that it should have."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.chat.delivery.messages import Key, Message, Urgency, Wanted
from bot.chat.languages import Languages
from bot.chat.screens import notes
from bot.chat.screens.hand import Asides, hand_screen
from bot.chat.screens.layout import Screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.table import table_screen
from bot.chat.screens.voice import EmojiIds
from bot.store.people import Contact
from bot.tables import turns, views
from bot.tables.model import Person, Table

DM_FAILURES_UNTIL_DIVERTED = 3


class Finale(NamedTuple):
    """What follows a game: a result for the channel, or in a private table's own place, and lines for each hand."""

    screen: Screen | None
    lines: Mapping[int, tuple[str, ...]] = {}


@dataclass(frozen=True)
class Scene:
    table: Table
    awaited: list[int]
    emoji: EmojiIds = field(default_factory=dict)  # changed only between deals, so that waiting hands stay still
    contacts: Mapping[int, Contact] = field(default_factory=dict)
    reach: Mapping[int, tuple[str, float]] = field(default_factory=dict)  # each person's latest token, and its expiry
    obstacle: str = ""  # what has stopped the clock
    past_obstacle: str = ""
    hint: tuple[int, str] = (-1, "")  # with the number of the decision it is for
    finale: Finale | None = None


def plan(scene: Scene, messages: Mapping[Key, Message], languages: Languages, now: float) -> list[Wanted]:
    table, wanted = scene.table, []
    channel, language = table.place.channel_id, languages.of_place(table.place)
    is_public = not table.is_private and table.ending != "gone"

    def public() -> Screen:
        if table.state is None:
            return lobby_screen(views.of_lobby(table)).translated(language)
        return table_screen(views.of_table(table), scene.emoji, scene.past_obstacle).translated(language)

    if is_public:
        basis = table.revision, scene.past_obstacle, scene.emoji, language
        urgency = Urgency.NEW_MESSAGE if table.ending or ("table", None) not in messages else Urgency.TABLE
        opening = None if ("table", None) in messages else Message("table", channel=channel)
        wanted.append(Wanted(("table", None), basis, public, urgency, opening, mark=f"rules:{table.id}:"))
    for index in dict.fromkeys([*scene.awaited, *range(len(table.seats))] if table.state else ()):
        if person := table.seats[index].person:
            wanted += _for_person(scene, index, person, messages, languages, now)
    if is_public and scene.finale and (result := scene.finale.screen):
        post = _post(Message("result", channel=channel), table.revision, lambda: result, language, Urgency.NEW_MESSAGE)
        # After the hands too, so that no live button outlasts the game.
        wanted.append(post._replace(after=("table", "dm", "private"), mark=f"record:{table.id}"))
    return wanted


def _post(message: Message, basis: object, screen: Callable[[], Screen], language: str, urgency: Urgency) -> Wanted:
    """A message in the channel, which follows the table's."""
    return Wanted(message.key, (basis, language), lambda: screen().translated(language), urgency, message, ("table",))


def _for_person(
    scene: Scene, index: int, person: Person, messages: Mapping[Key, Message], languages: Languages, now: float
) -> Iterator[Wanted]:
    table, user, seat = scene.table, person.id, scene.table.seats[index]
    dm, private, contact = messages.get(("dm", user)), messages.get(("private", user)), scene.contacts.get(user)
    language, is_awaited = languages.of_person(person), index in scene.awaited
    takes_dms = table.holds_channel if table.is_private else contact is None or contact.takes_dms(now)
    is_diverted = bool(dm and (dm.failures >= DM_FAILURES_UNTIL_DIVERTED or dm.fault in ("timeout", "throttled")))
    needs_channel = table.is_playing and not table.is_private and seat.is_attended and (is_diverted or not takes_dms)
    is_dm_blocked = needs_channel and bool(contact and contact.wants_dms)

    def hand(is_dm: bool) -> Screen:
        if table.is_private and scene.finale and scene.finale.screen:
            return scene.finale.screen.translated(language)
        hint = scene.hint[1] if is_awaited and scene.hint[0] == turns.decision(table, index) else ""
        ending = scene.finale.lines.get(user, ()) if scene.finale else ()
        asides = Asides(hint, scene.obstacle, is_dm_blocked and not is_dm, ending)
        return hand_screen(views.of_hand(table, index), scene.emoji, asides, is_dm=is_dm).translated(language)

    # The games promise that a waiting hand changes only with its own cards.
    is_waiting = table.is_playing and not table.is_private and index not in table.cards.acting
    own = (table.cards.number, table.cards.hands[index], seat, table.presets, len(table.people)) if is_waiting else None
    basis = own or (table.revision, scene.hint, scene.finale), scene.obstacle, scene.emoji, language, is_dm_blocked
    urgency = Urgency.AWAITED_HAND if is_awaited else Urgency.TABLE if dm and dm.id else Urgency.NEW_MESSAGE
    if takes_dms or (dm and table.is_private):
        channel = table.place.channel_id if table.is_private else contact.dm_channel_id if contact else None
        serial = table.moves if private else 0  # a hand that returns to DMs is not the post that it was
        opening = Message("dm", user, channel, serial=serial) if contact and not dm and table.is_playing else None
        yield Wanted(("dm", user), basis, lambda: hand(True), urgency, opening, mark=f":{table.id}:")
    token, expires = scene.reach.get(user, (None, 0.0))
    is_reachable = needs_channel and now < expires
    if private or is_reachable:
        opening = None if private else Message("private", user, is_ephemeral=True, token=token, expires=expires)
        # A token can send nothing more until its own press is answered.
        yield Wanted(("private", user), basis, lambda: hand(False), urgency, opening, after=("table",))
    if table.is_private or not table.is_playing:
        return
    ping = partial(Message, user=user, channel=table.place.channel_id, trace=rf'^\["[^"]*<@{user}>.*"hand:{table.id}"')
    spoken = languages.of_place(table.place)
    if needs_channel and not (private.id or private.route(now) if private else is_reachable):
        advice = partial(notes.advice_screen, table.id, user, is_dm_blocked)
        yield _post(ping("advice", serial=private.serial if private else 0), is_dm_blocked, advice, spoken, urgency)
    if is_awaited and table.turn.alarms and contact and contact.wants_pings:
        nudge = ping("nudge", serial=table.turn.first_move * 10 + table.turn.alarms)
        yield _post(nudge, table.turn, lambda: notes.nudge_screen(views.of_table(table), index), spoken, Urgency.SPARE)


def is_unseen(scene: Scene, messages: Mapping[Key, Message], stale: Collection[Key]) -> bool:
    """Whether anyone who is awaited has been kept from knowing it."""
    if scene.obstacle:
        return True
    for user in (person.id for index in scene.awaited if (person := scene.table.seats[index].person)):
        keys: list[Key] = [("dm", user), ("private", user), ("advice", user)]
        is_told = any(key in messages and messages[key].shown and key not in stale for key in keys[:2])
        is_led = ("advice", user) in messages and ("advice", user) not in stale and ("table", None) not in stale
        if not (is_told or is_led) and any(key in stale for key in (*keys, ("table", None))):
            return True
    return False
