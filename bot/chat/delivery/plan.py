"""Pure: from a table, and what is known around it, to the messages that it should have."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.chat.delivery.messages import MAIN, Key, Message, Role, Token, Trouble, Urgency, Wanted
from bot.chat.languages import Languages
from bot.chat.screens import notes
from bot.chat.screens.hand import Asides, hand_screen
from bot.chat.screens.layout import Screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.table import table_screen
from bot.chat.screens.voice import EmojiIds
from bot.store.people import Contact
from bot.tables import turns, views
from bot.tables.model import Table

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
    language = languages.of_place(table.place)
    is_public = table.venue.is_public and table.ending != "gone"
    if is_public:
        wanted.append(_table(situation, language, is_kept=MAIN in messages))
    order = dict.fromkeys([*situation.awaited, *range(len(table.seats))] if table.state else ())
    seats = [_SeatPlan(situation, index, messages, languages, now) for index in order if table.seats[index].person]
    for seat in seats:
        wanted += seat.wanted()
    wanted += _nudges(table, [seat for seat in seats if seat.is_nudged], language)
    if is_public and situation.finale and situation.finale.screen:
        wanted.append(_result(table, situation.finale.screen, language))
    return wanted


def _table(situation: Situation, language: str, *, is_kept: bool) -> Wanted:
    table = situation.table

    def screen(*, has_picture: bool = True) -> Screen:
        if table.state is None:
            return lobby_screen(views.of_lobby(table)).translated(language)
        view = views.of_table(table)
        return table_screen(view, situation.emoji, situation.past_obstacle, has_picture=has_picture).translated(
            language
        )

    basis = table.revision, situation.past_obstacle, situation.emoji, language
    urgency = Urgency.TABLE if is_kept and not table.ending else Urgency.NEW_MESSAGE
    opening = None if is_kept else Message("table", channel=table.place.channel_id)
    text = partial(screen, has_picture=False)
    return Wanted(MAIN, basis, screen, urgency, opening, mark=f"rules:{table.id}:", text_alone=text)


def _result(table: Table, screen: Screen, language: str) -> Wanted:
    post, basis = Message("result", channel=table.place.channel_id, kind="lasting"), (table.revision, language)
    after = "table", "dm", "private"  # so that no live button outlasts the game
    mark = f'"record:{table.id}"'
    return Wanted(post.key, basis, lambda: screen.translated(language), Urgency.NEW_MESSAGE, post, after, mark)


def _nudges(table: Table, seats: Sequence["_SeatPlan"], language: str) -> list[Wanted]:
    """Those who choose at once share a ping, since one each would push their hands' buttons out of view."""

    def nudge(user: int | None, called: Sequence["_SeatPlan"]) -> Wanted:
        turn, indexes = table.turn, [seat.index for seat in called]
        post = Message("nudge", user, table.place.channel_id, kind="ping", serial=turn.first_move * 10 + turn.alarms)

        def screen() -> Screen:
            return notes.nudge_screen(views.of_table(table), indexes).translated(language)

        mark = _ping_mark(table, [seat.user for seat in called])
        return Wanted(post.key, (turn, indexes, language), screen, Urgency.SPARE, post, ("table",), mark)

    if seats and (table.turn.decisions or table.cards.acting[1:]) and table.venue.reach != "token":
        return [nudge(None, seats)]
    return [nudge(seat.user, [seat]) for seat in seats]


def _ping_mark(table: Table, users: Sequence[int]) -> str:
    return rf'^\["[^"]*<@({"|".join(map(str, users))})>.*"hand:{table.id}"'


class _SeatPlan:
    """One person's messages: a hand by DM or in the channel, and advice that leads to it."""

    def __init__(
        self, situation: Situation, index: int, messages: Mapping[Key, Message], languages: Languages, now: float
    ) -> None:
        table, person = situation.table, situation.table.seats[index].person
        assert person
        self.situation, self.table, self.index, self.user, self.now = situation, table, index, person.id, now
        self.dm, self.private = messages.get(("dm", person.id)), messages.get(("private", person.id))
        self.contact, self.is_awaited = situation.contacts.get(person.id), index in situation.awaited
        self.dm_language, self.public_language = languages.of_person(person), languages.of_place(table.place)
        self.private_language = languages.of_private_message(person, table.place)
        self.wants_words = languages.wants_words(person.id)

        reach, dm = table.venue.reach, self.dm
        is_open = self.contact is None or self.contact.takes_dms(now)
        is_withheld = person.id in situation.withheld and not (dm and dm.id and not dm.is_moving)
        self.takes_dms = reach == "this_dm" or (reach == "dm_or_channel" and is_open and not is_withheld)
        self.has_channel = table.is_playing and reach in ("dm_or_channel", "token")
        is_beyond_dms = not self.takes_dms or (dm is not None and _is_failing(dm.trouble))
        self.needs_channel = self.has_channel and table.seats[index].is_attended and is_beyond_dms
        wants_dms = bool(self.contact and self.contact.wants_dms) and reach == "dm_or_channel"
        self.is_dm_blocked = self.needs_channel and wants_dms and not (is_open and is_withheld)

    def wanted(self) -> Iterator[Wanted]:
        table, private, token = self.table, self.private, self.situation.reach.get(self.user)
        has_token = token is not None and self.now < token.expires
        if self.takes_dms or (self.dm and table.venue.reach == "press"):
            yield self._dm_hand()
        if private or (self.needs_channel and has_token):
            yield self._private_hand(token)
        can_reach_hand = bool(private.id or private.route(self.now)) if private else has_token
        wants_pings = self.contact and self.contact.wants_pings
        # One ping is enough: a slow game's notice of each turn leads to the hand, and so does an event's call.
        is_led = (table.is_slow and wants_pings) or (table.terms.is_announced and not (private or self.is_dm_blocked))
        if self.needs_channel and not can_reach_hand and not is_led:
            yield self._advice()

    @property
    def is_nudged(self) -> bool:
        is_due = self.has_channel and self.is_awaited and self.table.turn.alarms > 0
        return is_due and self.contact is not None and self.contact.wants_pings

    def _dm_hand(self) -> Wanted:
        table, opening = self.table, None
        if self.contact and not self.dm and table.is_playing:
            channel = self.contact.dm_channel_id if table.venue.reach == "dm_or_channel" else table.place.channel_id
            serial = table.moves if self.private else 0  # a hand that returns to DMs is not the post that it was
            opening = Message("dm", self.user, channel, kind="dm", serial=serial)
        return self._wanted_hand("dm", opening)._replace(mark=f":{table.id}:")

    def _private_hand(self, token: Token | None) -> Wanted:
        opening = None if self.private else Message("private", self.user, kind="private", token=token)
        # A token can send nothing more until its press is answered.
        return self._wanted_hand("private", opening)._replace(after=("table",))

    def _wanted_hand(self, role: Role, opening: Message | None) -> Wanted:
        screen, key = partial(self._hand, is_dm=role == "dm"), (role, self.user)
        text = partial(screen, has_picture=False)
        return Wanted(key, self._basis(), screen, self._urgency(), opening, detail=self._detail(), text_alone=text)

    def _advice(self) -> Wanted:
        table, language, serial = self.table, self.public_language, self.private.serial if self.private else 0

        def screen() -> Screen:
            return notes.advice_screen(table.id, self.user, self.is_dm_blocked).translated(language)

        post = Message("advice", self.user, table.place.channel_id, kind="ping", serial=serial)
        basis, mark = (self.is_dm_blocked, language), _ping_mark(table, [self.user])
        return Wanted(post.key, basis, screen, self._urgency(), post, ("table",), mark)

    def _hand(self, *, is_dm: bool, has_picture: bool = True) -> Screen:
        situation, table, finale = self.situation, self.table, self.situation.finale
        language = self.dm_language if is_dm else self.private_language
        hint = situation.hint[1] if self.is_awaited and situation.hint[0] == turns.decision(table, self.index) else ""
        ending = finale.lines.get(self.user, ()) if finale else ()
        asides = Asides(hint, situation.obstacle, self.is_dm_blocked and not is_dm, ending, language, self.wants_words)
        if not table.venue.is_public and finale and finale.screen:
            screen = finale.screen
        else:
            screen = hand_screen(
                views.of_hand(table, self.index), situation.emoji, asides, is_dm=is_dm, has_picture=has_picture
            )
        return (screen.in_words() if self.wants_words else screen).translated(language)

    def _basis(self) -> object:
        situation, table, index = self.situation, self.table, self.index
        game: object = table.revision, situation.hint, situation.finale
        if table.is_playing and index not in table.cards.acting:
            # A waiting hand's buttons change only with its own cards. The rest is detail.
            game = (
                table.cards.number,
                table.cards.hands[index],
                table.seats[index],
                turns.preset_of(table, index),
                len(table.people),
            )
        return game, situation.obstacle, situation.emoji, self.private_language, self.is_dm_blocked, self.wants_words

    def _detail(self) -> object:
        table = self.table
        return table.moves, table.seats, table.turn.lapsed, table.is_paused, table.is_quick

    def _urgency(self) -> Urgency:
        if self.is_awaited:
            return Urgency.AWAITED_HAND
        return Urgency.TABLE if self.dm and self.dm.id else Urgency.NEW_MESSAGE


def _is_failing(dm: Trouble) -> bool:
    return dm.failures >= DM_FAILURES_UNTIL_DIVERTED or dm.fault in ("timeout", "throttled")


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
