import re
from typing import NamedTuple

from simcord import interactions
from simcord.backend import serializers
from simcord.backend.command_access import command_access
from simcord.backend.models import Channel, Interaction

from tests.harness.messages import buttons, confirm, find_button, label_on, labelled, moves, onward
from tests.harness.waiting import expect

COMMAND, COMPONENT, AUTOCOMPLETE, FORM_SENT = 2, 3, 4, 5


class Answer(NamedTuple):
    record: Interaction
    seconds: float


class Player:
    """One person in one room. What they do returns the message that answered it."""

    def __init__(self, room, user, locale="en-US"):
        self.room, self.world, self.backend = room, room.world, room.backend
        self.user, self.id, self.mention, self.locale = user, user.id, f"<@{user.id}>", locale
        self.last_answer = None
        self.has_moved = False  # and their hand has not been written since
        self.world.people[self.id].append(self)

    def at(self, room):
        """The same person, seated in another room."""
        room.players.append(room.admit(self.user, self.locale))
        return room.players[-1]

    # What they are called

    @property
    def name(self):
        member = self.room.guild and self.room.guild.members.get(self.id)
        return (member and member.nick) or self.user.global_name or self.user.name

    @property
    def escaped_name(self):
        return re.sub(r"[\\*_~|`\[\]()<>@:]", r"\\\g<0>", self.name)

    @property
    def shown(self):
        """How a message names them when it does not ping them."""
        return self.escaped_name

    def is_named_in(self, words):
        """By their display name, however it was escaped. A mention does not count."""
        return self.name.replace("\\", "") in words.replace("\\", "")

    # What they see

    @property
    def dms(self):
        return list(self.backend.messages.get(self.backend.dm_channels.get(self.id), {}).values())

    @property
    def private(self):
        """Their ephemeral messages in the room."""
        return [message for message in self.room.messages if message.is_ephemeral and message.visible_to(self.id)]

    @property
    def hands(self):
        """At any table, also those whose game is over."""
        return [hand for table_id in self.world.hands[self.id] for hand in self.hands_at(table_id)]

    @property
    def hand(self):
        """At the room's latest table: the one by DM, unless only one written since has a move to make."""
        hands = self.hands_at(self.room.table_id)
        by_dm = [hand for hand in hands if not hand.is_ephemeral]
        if by_dm and (moves(by_dm[-1]) or not moves(hands[-1])):
            return by_dm[-1]
        return hands[-1] if hands else None

    def hands_at(self, table_id):
        seen = self.world.hands[self.id].get(table_id, {}).values()
        return [hand for hand in seen if hand.id in self.backend.messages.get(hand.channel_id, ())]

    # What they do

    async def slash(self, command, **options):
        """An option may be a `Player` or a room's `channel`."""
        return await self._answer(self.send_slash(command, **options))

    async def suggestions(self, command, option, typed):
        """What is offered while they type an option: each name's value."""
        name, *path = command.split()
        root = self.backend.find_command(name, self.room.channel.guild_id)
        leaf, nesting = interactions.walk_to_subcommand(root, path)
        (declared,) = (each for each in leaf["options"] if each["name"] == option and each["autocomplete"])
        given = [{"name": option, "type": declared["type"], "value": typed, "focused": True}]
        data = {"id": root["id"], "name": name, "type": 1, "options": interactions.nest_options(root, nesting, given)}
        await self.world.answered(record := self._send(AUTOCOMPLETE, self.room.channel.id, data))
        return {choice["name"]: choice["value"] for choice in record.autocomplete_choices}

    async def press(self, message, button, shown=None):
        """`button` is one, a label, or the start of an id such as "join:". `shown` is from `World.photograph`."""
        found = find_button(message, button) if isinstance(button, str) else button
        expect(found, f"no live button {button!r} among {[label_on(each) for each in buttons(message)]}")
        expect(message.visible_to(self.id), "that message is somebody else's")
        return await self.press_anyway(message, found["custom_id"], shown)

    async def press_anyway(self, message, custom_id, shown=None):
        """As an out-of-date client might: whatever the message shows now."""
        return await self._answer(self.send_press(message, custom_id, shown))

    async def press_on_table(self, name):
        await self.room.showing(name)
        return await self.press(self.room.newest_with(name), name)

    async def pick(self, message, menu, values):
        offered, resolved = [option["value"] for option in menu.get("options", ())], {}
        chosen = [self._resolve(value, resolved) for value in values]
        expect(not offered or set(chosen) <= set(offered), f"{chosen} is not among {offered}")
        expect(menu.get("min_values", 1) <= len(chosen) <= menu.get("max_values", 1), "too few or too many choices")
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": chosen, "resolved": resolved}
        return await self._answer(self._send(COMPONENT, message.channel_id, data, self.world.photograph(message)))

    async def type_amount(self, typed):
        """Opens the form, and sends it back filled in."""
        await self.press(hand := self.hand, "amount:")
        form = self.last_answer.record.modal
        (label,) = form["components"]
        field = {"type": 4, "id": 2, "custom_id": label["component"]["custom_id"], "value": typed}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "id": 1, "component": field}]}
        return await self._answer(self._send(FORM_SENT, hand.channel_id, data, self.world.photograph(hand)))

    async def move(self, button=None):
        """A random live move, unless one is given. Where cards are chosen, that is one pick, or Confirm."""
        hand, self.has_moved = self.hand, True
        try:
            return await self.press(hand, button or self.room.random.choice(onward(hand)))
        except BaseException:
            self.has_moved = False  # with no answer, they would try again
            raise

    async def choose_cards(self):
        """Picks as many more as are asked for, and confirms them."""
        while not confirm(self.hand):
            await self.move()
        return await self.move()

    async def take_turn(self):
        """The whole turn, which in Sweet Sixteen only Stand ends."""
        return await self.move(labelled(self.hand, "Stand"))

    def close_dms(self, code=50007):
        self.world.fail("*", f"/channels/{self.backend.get_dm_channel(self.id).id}/messages*", 403, code, times=None)

    # Without waiting: these return SimCord's record of the interaction

    def send_slash(self, command, **options):
        (name, *path), channel, resolved = command.split(), self.room.channel, {}
        root = self.backend.find_command(name, channel.guild_id)
        expect(root, f"/{name} is not registered")
        access = command_access(self.backend, root, user_id=self.id, channel_id=channel.id)
        expect(access.allowed, f"/{name} is not offered to them here: {access.reason}")
        leaf, nesting = interactions.walk_to_subcommand(root, path)
        declared, given = {option["name"]: option for option in leaf.get("options") or []}, []
        required = {key for key, option in declared.items() if option.get("required")}
        expect(required <= options.keys() <= declared.keys(), f"/{command} takes {[*declared]}, not {[*options]}")
        for key, value in options.items():
            if not isinstance(value, Player | Channel):
                interactions.validate_option_value(command, declared[key], value)
            given.append({"name": key, "type": declared[key]["type"], "value": self._resolve(value, resolved)})
        data = {"id": root["id"], "name": name, "type": 1, "options": interactions.nest_options(root, nesting, given)}
        return self._send(COMMAND, channel.id, data | ({"resolved": resolved} if resolved else {}))

    def send_press(self, message, custom_id, shown=None):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._send(COMPONENT, message.channel_id, data, shown or self.world.photograph(message))

    def _send(self, kind, channel_id, data, shown=None):
        guild = self.backend.guilds.get(self.backend.get_channel(channel_id).guild_id)
        record, payload = interactions.base_payload(
            self.backend, type=kind, channel_id=channel_id, guild_id=guild and guild.id, user_id=self.id, data=data
        )
        payload["locale"] = self.locale
        if guild:
            payload["guild_locale"] = guild.preferred_locale
        if shown:
            payload["message"], record.source_message_id = shown, int(shown["id"])
        self.world.outside.dress(payload)
        self.backend.emit("INTERACTION_CREATE", payload)
        return record

    def _resolve(self, value, resolved):
        """People and channels travel as ids, with their details beside them."""
        backend, guild = self.backend, self.room.guild
        if isinstance(value, Player):
            resolved.setdefault("users", {})[str(value.id)] = serializers.user_payload(value.user)
            if guild and (member := guild.members.get(value.id)):
                details = serializers.member_payload(backend, guild, member, with_user=False)
                allowed = backend.compute_permissions(guild.id, value.id, self.room.channel.id)
                resolved.setdefault("members", {})[str(value.id)] = details | {"permissions": str(allowed)}
        elif isinstance(value, Channel):
            details = serializers.channel_payload(backend, value)
            allowed = backend.compute_permissions(guild.id, self.id, value.id)
            resolved.setdefault("channels", {})[str(value.id)] = details | {"permissions": str(allowed)}
        else:
            return value
        return str(value.id)

    async def _answer(self, record):
        self.last_answer = Answer(record, await self.world.answered(record))
        await self.world.until(lambda: not record.loading, "the bot was left thinking")
        return self.backend.messages.get(record.channel_id, {}).get(record.message_id)
