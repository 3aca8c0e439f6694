"""Pure: from a table, and what is known around it, to the messages that it should have."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.chat.delivery.messages import MAIN, Key, Message, Token, Urgency, Wanted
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
class Situation:
    table: Table
    awaited: list[int]
    emoji: EmojiIds = field(default_factory=dict)  # changed only between deals, so that waiting hands stay still
    contacts: Mapping[int, Contact] = field(default_factory=dict)
    withheld: frozenset[int] = frozenset()  # who may be sent no new DM in this game: see dms.py
    reach: Mapping[int, Token] = field(default_factory=dict)  # of each person's latest press on the table
    obstacle: str = ""  # what has stopped the clock
    past_obstacle: str = ""
    hint: tuple[int, str] = (-1, "")  # with the number of the decision it is for
    finale: Finale | None = None


def plan(situation: Situation, messages: Mapping[Key, Message], languages: Languages, now: float) -> list[Wanted]:
    table, wanted = situation.table, []
    channel, language = table.place.channel_id, languages.of_place(table.place)
    is_public = table.venue.is_public and table.ending != "gone"

    def public() -> Screen:
        if table.state is None:
            return lobby_screen(views.of_lobby(table)).translated(language)
        return table_screen(views.of_table(table), situation.emoji, situation.past_obstacle).translated(language)

    if is_public:
        basis = table.revision, situation.past_obstacle, situation.emoji, language
        urgency = Urgency.NEW_MESSAGE if table.ending or MAIN not in messages else Urgency.TABLE
        opening = None if MAIN in messages else Message("table", channel=channel)
        wanted.append(Wanted(MAIN, basis, public, urgency, opening, mark=f"rules:{table.id}:"))
    for index in dict.fromkeys([*situation.awaited, *range(len(table.seats))] if table.state else ()):
        if person := table.seats[index].person:
            wanted += _for_person(situation, index, person, messages, languages, now)
    if is_public and situation.finale and (result := situation.finale.screen):
        post = _post(
            Message("result", channel=channel, kind="lasting"),
            table.revision,
            lambda: result,
            language,
            Urgency.NEW_MESSAGE,
            f'"record:{table.id}"',
        )
        # After the hands too, so that no live button outlasts the game.
        wanted.append(post._replace(after=("table", "dm", "private")))
    return wanted


def _post(
    message: Message, basis: object, screen: Callable[[], Screen], language: str, urgency: Urgency, mark: str
) -> Wanted:
    """A message in the channel, which follows the table's."""
    return Wanted(
        message.key, (basis, language), lambda: screen().translated(language), urgency, message, ("table",), mark
    )


def _for_person(
    situation: Situation, index: int, person: Person, messages: Mapping[Key, Message], languages: Languages, now: float
) -> Iterator[Wanted]:
    table, user, seat = situation.table, person.id, situation.table.seats[index]
    dm, private, contact = messages.get(("dm", user)), messages.get(("private", user)), situation.contacts.get(user)
    in_dm, in_channel = languages.of_person(person), languages.of_private_message(person, table.place)
    is_awaited, is_open = index in situation.awaited, contact is None or contact.takes_dms(now)
    is_withheld = user in situation.withheld and not (dm and dm.id and not dm.is_moving)
    reach = table.venue.reach
    has_channel = table.is_playing and reach == "dm_or_channel"
    takes_dms = reach == "this_dm" or (reach == "dm_or_channel" and is_open and not is_withheld)
    is_diverted = bool(
        dm and (dm.trouble.failures >= DM_FAILURES_UNTIL_DIVERTED or dm.trouble.fault in ("timeout", "throttled"))
    )
    needs_channel = has_channel and seat.is_attended and (is_diverted or not takes_dms)
    is_dm_blocked = needs_channel and bool(contact and contact.wants_dms) and not (is_open and is_withheld)

    def hand(is_dm: bool) -> Screen:
        language = in_dm if is_dm else in_channel
        if not table.venue.is_public and situation.finale and situation.finale.screen:
            return situation.finale.screen.translated(language)
        hint = situation.hint[1] if is_awaited and situation.hint[0] == turns.decision(table, index) else ""
        ending = situation.finale.lines.get(user, ()) if situation.finale else ()
        asides = Asides(hint, situation.obstacle, is_dm_blocked and not is_dm, ending)
        return hand_screen(views.of_hand(table, index), situation.emoji, asides, is_dm=is_dm).translated(language)

    # The games promise that a waiting hand changes only with its own cards.
    is_waiting = table.is_playing and table.venue.is_public and index not in table.cards.acting
    own = (table.cards.number, table.cards.hands[index], seat, table.presets, len(table.people)) if is_waiting else None
    basis = (
        own or (table.revision, situation.hint, situation.finale),
        situation.obstacle,
        situation.emoji,
        in_channel,
        is_dm_blocked,
    )
    urgency = Urgency.AWAITED_HAND if is_awaited else Urgency.TABLE if dm and dm.id else Urgency.NEW_MESSAGE
    if takes_dms or (dm and reach == "press"):
        own_dm = contact.dm_channel_id if contact else None
        channel = own_dm if reach == "dm_or_channel" else table.place.channel_id
        serial = table.moves if private else 0  # a hand that returns to DMs is not the post that it was
        opening = (
            Message("dm", user, channel, kind="dm", serial=serial) if contact and not dm and table.is_playing else None
        )
        yield Wanted(("dm", user), basis, lambda: hand(True), urgency, opening, mark=f":{table.id}:")
    token = situation.reach.get(user)
    is_reachable = needs_channel and token is not None and now < token.expires
    if private or is_reachable:
        opening = None if private else Message("private", user, kind="private", token=token)
        # A token can send nothing more until its own press is answered.
        yield Wanted(("private", user), basis, lambda: hand(False), urgency, opening, after=("table",))
    if not has_channel:
        return
    ping = partial(Message, user=user, channel=table.place.channel_id, kind="ping")
    mark = rf'^\["[^"]*<@{user}>.*"hand:{table.id}"'
    spoken = languages.of_place(table.place)
    if needs_channel and not (private.id or private.route(now) if private else is_reachable):
        advice = partial(notes.advice_screen, table.id, user, is_dm_blocked)
        yield _post(
            ping("advice", serial=private.serial if private else 0), is_dm_blocked, advice, spoken, urgency, mark
        )
    if is_awaited and table.turn.alarms and contact and contact.wants_pings:
        nudge = ping("nudge", serial=table.turn.first_move * 10 + table.turn.alarms)
        yield _post(
            nudge, table.turn, lambda: notes.nudge_screen(views.of_table(table), index), spoken, Urgency.SPARE, mark
        )


def is_unseen(situation: Situation, messages: Mapping[Key, Message], stale: Collection[Key]) -> bool:
    """Whether anyone who is awaited has been kept from knowing it."""
    if situation.obstacle:
        return True
    for user in (person.id for index in situation.awaited if (person := situation.table.seats[index].person)):
        keys: list[Key] = [("dm", user), ("private", user), ("advice", user)]
        is_told = any(key in messages and messages[key].shown and key not in stale for key in keys[:2])
        is_led = ("advice", user) in messages and ("advice", user) not in stale and MAIN not in stale
        if not (is_told or is_led) and any(key in stale for key in (*keys, MAIN)):
            return True
    return False
