"""Tours the bot in a pseudo-language. No word may bypass the catalogue, and each screen must fit in every language."""

import re
from functools import partial
from itertools import count, product

import pytest
from simcord.components import walk_components

from bot import locales
from bot.art import lettering, pictures
from bot.art.subjects import Tableau
from bot.chat import commands, handlers, routes
from bot.chat.screens import layout
from bot.chat.screens.layout import Screen
from bot.chat.screens.voice import COMPUTERS
from rules.game import LEVELS
from rules.registry import GAMES
from rules.text import translate
from tests.chat.pseudo import PSEUDO_WORD, pseudo_russian
from tests.conftest import undrawn
from tests.games import FACTS
from tests.harness.messages import buttons, marked_up_text, menus, with_id

CATALOGUES = {language: locales.read(language) for language in locales.LANGUAGES}
_NAMES = ["Parlour", "TestBot", "Par", *COMPUTERS, *(language.name for language in locales.LANGUAGES.values())]
_TYPED = [*LEVELS, *(word for game in GAMES.values() for option in game.options for word in option.words)]
# What is typed, Discord's markup, addresses, usernames and their initial, ranks, and names that never change.
_UNIVERSAL = re.compile(
    r"`[^`]*`|<[^ >]+>|https://\S+|\bplayer[a-z]{4}\b|\b[AJQKP]\b|" + "|".join(rf"\b{w}\b" for w in [*_NAMES, *_TYPED])
)
_NOT_EXPLORED = ("move:", "erase:yes", "language", "setting:", "rematch:", "hint:", "review:", "new:")


class Tour:
    """Notes every text that reaches Discord, and the longest screen of each kind as it was before it was translated."""

    def __init__(self, world, monkeypatch):
        self.world, self.texts, self.screens, self.explored = world, set(), {}, set()
        self._spy(monkeypatch, world, "_note", self._note_message)
        self._tableaux = count()
        monkeypatch.setattr(pictures, "draw", self._draw_some)
        self._spy(monkeypatch, lettering, "_remembered_ink", self._note_drawn)
        self._spy(monkeypatch, Screen, "translated", self._note_screen)

    @staticmethod
    def _spy(monkeypatch, owner, name, note):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: (note(*arguments), real(*arguments))[1])

    def _draw_some(self, subject):
        """For their lettering. A table's picture comes with every move, and changes little between them."""
        if not isinstance(subject, Tableau) or next(self._tableaux) % 11 == 0:
            pictures._image(subject)
        return undrawn(subject)

    def _note_screen(self, screen, language):
        actions = frozenset(control.get("custom_id", "").partition(":")[0] for row in screen.rows for control in row)
        kind = actions, bool(screen.content), *(re.sub(r"\d", "", panel.title) for panel in screen.panels)
        self.screens[kind] = max(self.screens.get(kind, screen), screen, key=length)

    def _note_drawn(self, text, size):
        self.texts.add(re.sub(r"\w+…$", "", text))  # half of a name is no longer known as one

    def _note_message(self, message):
        self.texts.update(marked_up_text(message).splitlines())
        for menu in menus(message):
            self.texts.update([menu.get("placeholder", ""), *(option["label"] for option in menu.get("options", ()))])

    async def room(self, people, guild=None):
        """Its people have names as long as Discord allows."""
        room = await self.world.room(0, guild or self.world.guild("Клуб", "ru"), "игры")
        room.players = [room.add_player(f"{n:02}_{'ю' * 13}_{'я' * 14}_", "ru") for n in range(people)]
        await self.world.settle()
        return room

    def staff(self, room):
        return room.add_player("Шеф", "ru", manage_guild=True, manage_messages=True)

    async def explore(self, player, page):
        """Presses each kind of button once, on this page and on those that it leads to."""
        shown = page and self.world.photograph(page)
        for control in [*buttons(page), *(menus(page) if page else ())]:
            custom_id = control.get("custom_id", "")
            kind = re.sub(rf"-?\d+|{'|'.join(GAMES)}", "", custom_id)
            if custom_id and kind not in self.explored and not custom_id.startswith(_NOT_EXPLORED):
                self.explored.add(kind)
                if options := control.get("options"):
                    await self.explore(player, await player.pick(page, control, [options[0]["value"]]))
                else:
                    await self.explore(player, await player.press_anyway(page, custom_id, shown))

    async def commands(self, player, /, *names, **options):
        for name in names:
            await self.explore(player, await player.slash(name, **options))

    def check(self):
        threads = [channel.name for channel in self.world.backend.channels.values() if channel.is_thread]
        assert any(PSEUDO_WORD in text for text in self.texts)
        faults = [f"in English: {text}" for text in {*self.texts, *threads} if has_english(text)]
        for screen, (language, catalogue) in product(self.screens.values(), CATALOGUES.items()):
            translated = layout._rewritten(screen, partial(translate, catalogue=catalogue))
            faults += [f"too much in {language}: {each}" for each in misfits(translated)]
        assert not faults, "\n".join(sorted(set(faults)))


def length(screen):
    return len(screen.content) + sum(len(line) for panel in screen.panels for line in panel.lines)


def has_english(text):
    return bool(re.search("[A-Za-z]", _UNIVERSAL.sub("", text)))


def misfits(screen):
    """Whatever Discord would refuse, or the bot would have to cut short."""
    whole = [screen.content, *(paragraph for panel in screen.panels for paragraph in panel.paragraphs())]
    parts, controls = list(walk_components(screen.body["components"])), [each for row in screen.rows for each in row]
    sent = "\n".join(part.get("content") or "" for part in (screen.body, *parts))
    needed = whole
    if screen.is_plain and screen.panels:
        # A hand by DM has half the room. It may skip seats in a list, but not its ends, nor what a move rests on.
        needed = [line for lines in map(str.splitlines, whole) for line in (*lines[:1], *lines[-2:])]
        if any(control["custom_id"].startswith("move:") for control in controls):
            needed += screen.panels[-1].paragraphs()
    if not all(text in sent for text in needed):
        yield f"{sum(map(len, whole))} characters, from {''.join(whole)[:80]!r}"
    if len(parts) > 40:
        yield f"{len(parts)} components"
    for control in controls:
        texts = [(control.get("label", ""), layout.MOST_LABEL), (control.get("placeholder", ""), 150)]
        texts += [(option["label"], 100) for option in control.get("options", ())]
        yield from (repr(text) for text, most in texts if len(text) > most)


@pytest.fixture
async def tour(open_world, monkeypatch):
    with pseudo_russian():
        yield Tour(await open_world(), monkeypatch)


def test_the_checks_see_english_and_what_is_too_long():
    assert [has_english(text) for text in ("жж K♠ `/play` <t:1:R> Oak", "жж and жж")] == [False, True]
    assert len([*misfits(Screen("word " * 800, rows=[[{"type": 2, "label": "x" * 81}]]))]) == 2


@pytest.mark.parametrize("game", FACTS)
async def test_a_game_at_its_fullest_table(tour, game):
    room = await tour.room(GAMES[game].seats[-1])
    latecomer = room.add_player("Гость", "ru")
    await room.gather(game, **FACTS[game].SHORT, level="easy")
    for action in ("rules:", "join:", "start:"):
        await latecomer.press_on_table(action)
    await room.host.press_on_table("start:")
    await latecomer.press_on_table("queue:")
    await tour.world.wait(31)
    for player in room.players[1:]:
        if mover := room.on_turn:
            await mover.move()
        if not room.is_over:
            await player.slash("leave")
    await tour.explore(room.host, await room.play_out())
    await tour.commands(room.host, "stats")
    await tour.commands(room.host, "rules", game=game)
    tour.check()


async def test_every_command_and_page(tour):
    room = await tour.room(3)
    staff, (host, guest, _) = tour.staff(room), room.players
    bare = [
        name
        for name, command in routes.COMMANDS.items()
        if command.handler and name not in ("play", "daily") and not any(o.get("required") for o in command.options())
    ]
    await tour.commands(staff, *bare)
    await staff.slash("notify")
    await room.gather("ranter", lives=1)
    await tour.world.wait(30)
    await tour.explore(guest, room.table)
    await guest.press(await guest.slash("play hearts"), "new:")
    await staff.slash("stop")
    await room.start("ranter", lives=1)
    await tour.world.wait(61)
    await tour.commands(guest, "tables", "table", "hand", "stop")
    await tour.explore(guest, room.table)
    await host.press(await room.play_out(), "review:")
    tour.explored.clear()
    await tour.commands(host, "stats", "leaderboard", "history")
    for name in ("moderate remove", "moderate reset", "moderate bar", "moderate unbar"):
        await tour.commands(staff, name, player=guest)
    await tour.commands(staff, "moderate void")
    await guest.press(await guest.press(await guest.slash("privacy"), "erase:"), "erase:yes")
    await tour.commands(host, "history")
    tour.check()


async def test_alone_in_a_dm(tour):
    room = await tour.world.dm(locale="ru")
    await room.start("twenty-one", **FACTS["twenty-one"].SHORT)
    await room.host.press(room.host.hand, "hint:")
    await room.play_out()
    await tour.commands(room.host, "help", "stats", "history", "hand")
    await room.start("ranter")
    await tour.commands(room.host, "leave")
    tour.check()


async def test_a_tournament(tour):
    room = await tour.room(6)
    await room.host.slash("tournament open", game="ranter", rounds=2, starts="in 20m", weekly=True)
    await room.host.slash("tournament rules", rule="lives", value="1")
    for player in room.players:
        await player.press_on_table("enter:")
    sign_up = room.newest_with("enter:")
    await room.host.press(sign_up, "begin:")
    await tour.commands(room.host, "tournament standings")
    for _ in range(200):
        hands = [(player, hand) for player in room.players for hand in player.hands if with_id(hand, "move:")]
        if not hands:
            break
        await hands[0][0].press(hands[0][1], "move:")
    (crown,) = [message for message in room.public if "🏆" in marked_up_text(message)]
    await tour.explore(room.host, crown)
    await tour.commands(room.host, "tournament champions", "tournament league", "stats")
    tour.check()


async def test_the_daily_deal(tour):
    room = await tour.room(1)
    staff = tour.staff(room)
    page = await staff.slash("settings")
    await staff.pick(page, next(each for each in menus(page) if each["custom_id"] == "setting:daily"), [room.channel])
    hand = await room.host.slash("daily")
    while with_id(hand, "move:"):
        await room.host.press(hand, "move:")
    await tour.explore(room.host, hand)
    tour.world.step_clock(25 * 3600)
    await tour.world.restart()
    tour.explored.clear()
    await tour.explore(room.host, room.public[-1])
    assert len(room.public) == 2, "what was shared, and the day's results"
    tour.check()


def test_commands_are_described_through_the_catalogue_and_in_full(monkeypatch):
    handlers.load()
    with pseudo_russian():
        nodes = [node for node in commands._nodes(commands.definitions()) if "description" in node]
    said = [node.get("description_localizations", {}).get("ru", node["description"]) for node in nodes]
    assert list(filter(has_english, said)) == []
    monkeypatch.setattr(commands, "MOST_DESCRIPTION", None)
    nodes = [node for node in commands._nodes(commands.definitions()) if "description" in node]
    said = {
        text for node in nodes for text in (node["description"], *node.get("description_localizations", {}).values())
    }
    assert [text for text in said if len(text) > 100] == []


def test_commands_fit_discords_limits_however_long_their_translations(monkeypatch):
    handlers.load()
    monkeypatch.setattr(commands, "translate", lambda text, catalogue: "ж" * 100)
    for command in commands.definitions():
        assert commands.characters(command) <= 8000, command["name"]
        for node in commands._nodes([command]):
            assert max(len(node.get("options", ())), len(node.get("choices", ()))) <= 25, node["name"]
            assert "description" not in node or "description_localizations" in node, node["name"]


def test_added_games_cost_translations_and_not_every_command(monkeypatch):
    handlers.load()
    monkeypatch.setattr(commands, "translate", lambda text, catalogue: "ж" * 100)
    for number in range(5):
        monkeypatch.setitem(GAMES, f"added-{number}", GAMES["hearts"])
    (play,) = (command for command in commands.definitions() if command["name"] == "play")
    assert 7900 < commands.characters(play) <= 8000
    assert "description_localizations" in play["options"][0]
