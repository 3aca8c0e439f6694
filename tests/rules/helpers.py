"""A table to play examples at, with stacked or seeded shuffles."""

import re
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from bot.chat.screens import grid, telling
from bot.chat.screens.voice import ChatVoice
from rules import options
from rules.ask import keys_of
from rules.phrases import small
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.simulate import play_game
from rules.voice import voiced

NAMES = "Ann Bob Cy Dee Eve Fay Gus Hal Ivy Jo Kit Lou Max Ned Oz Pam Quin Rex Sue Tom".split()  # noqa: SIM905
CODES = {"kind", "needless", "mark", "move", "verb", "card", "cards", "unplayable"}  # the fields that hold no words
CARD = re.compile(r"\b(?:10|[2-9AJQK])[SHDC]\b")


VOICE = ChatVoice(NAMES)


class HandShown(NamedTuple):
    lines: tuple[str, ...]  # all of it
    news: str
    centre: tuple[str, ...]
    prompt: str
    keys: tuple
    early: tuple


class TableShown(NamedTuple):
    standing: tuple[str, ...]
    centre: tuple[str, ...]
    news: tuple[str, ...]


def hand_shown(game, view):
    """All that the seat's scene and ask say, as the bot tells it where there is no picture."""
    ask, scene = game.wording.ask(view), game.scene(view)
    captions = [zone.caption for zone in scene.hand if len(scene.hand) == 1]
    small_print = spoken([small(*scene.notes), small(*scene.reminders)])
    news, centre = telling.in_full(telling.news_passages(scene, VOICE)), spoken(grid.centre_lines(scene))
    lines = (*small_print, *news, *centre, *spoken([*grid.own_lines(scene), *captions, scene.prompt]))
    prompt = voiced(scene.prompt, VOICE)
    return HandShown(lines, " ".join(news), centre, prompt, keys_of(ask), getattr(ask, "early", ()))


def table_shown(game, view):
    scene = game.scene(view)
    standing = (" · ".join((*(counter.text for counter in seat.counters), *seat.badges)) for seat in scene.seats)
    centre = (*grid.centre_lines(scene), *map(small, scene.notes))
    return TableShown(
        tuple(voiced(each, VOICE) for each in standing),
        spoken(centre),
        tuple(each.text for each in telling.news_passages(scene, VOICE)),
    )


def recap_shown(game, view):
    recap = game.scene(view).showdown
    return recap and replace(recap, lines=spoken(recap.lines), own=spoken(recap.own))


def spoken(lines):
    return tuple(voiced(line, VOICE) for line in lines if line)


def texts_in(part):
    """Every word that a scene or an ask has for a reader."""
    if isinstance(part, tuple) and not hasattr(part, "_fields"):
        return [text for item in part for text in texts_in(item)]
    if isinstance(part, str):
        return [part]
    names = getattr(part, "_fields", None) or getattr(part, "__dataclass_fields__", ())
    return [text for name in names if name not in CODES for text in texts_in(getattr(part, name))]


class Stacked:
    """Puts the cards listed under a shuffle's label on top, and leaves the rest in order."""

    def __init__(self, dealer, tops):
        self.tops = {label: cards.split() for label, cards in tops.items()} | {"dealer": [dealer]}

    def shuffled(self, items, label):
        top = self.tops.get(label, [])
        assert len(set(top)) == len(top), f"{label} repeats a card"
        assert set(top) <= set(items), f"{label} stacks a card that is not in the pack"
        return (*top, *(item for item in items if item not in top))


def seeded(number):
    return FairShuffler(f"{number:064x}", "1")


class Table:
    def __init__(self, game, size, shuffler, **chosen):
        self.game, self.shuffler, self.deals = game, shuffler, []
        self.state = game.play.start(size, options.complete(game.options, chosen), shuffler)

    def play(self, moves, seat=None):
        """Each move is `seat`'s, or else that of the first seat that may act."""
        for move in moves.split():
            self.step = self.game.apply(self.state, move, self.shuffler, seat)
            self.state = self.step.state
            self.deals += [self.step.ended] if self.step.ended else []
        return self

    def choice(self, level="easy", random=None, seat=None):
        return self.game.choose(self.view(self.state.turn if seat is None else seat), level, random or Random(0))

    def finish_deal(self):
        done = len(self.deals)
        while len(self.deals) == done:
            self.play(self.choice())
        return self

    def finish(self):
        while self.state.turn is not None:
            self.finish_deal()
        return self

    def with_scores(self, *scores):
        self.state = replace(self.state, scores=scores)
        return self

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    def scene(self, seat=None):
        return self.game.scene(self.view(seat))

    def ask(self, seat):
        return self.game.wording.ask(self.view(seat))

    def hand(self, seat):
        return hand_shown(self.game, self.view(seat))

    def recap_for(self, seat):
        return recap_shown(self.game, self.view(seat))

    def replayed(self, move):
        """Makes a move, and gives its line in a replay."""
        seat = self.state.turn
        before = self.view(seat)
        return self.game.wording.commentary(before, self.play(move).step.played, self.view(seat), VOICE)

    @property
    def legal(self):
        return set(self.game.moves(self.view(self.state.turn)))

    @property
    def held(self):
        return [" ".join(hand) for hand in self.state.hands]

    @property
    def text(self):
        return table_shown(self.game, self.view())

    @property
    def recap(self):
        return self.recap_for(None)


def everything_shown(game, state, seat):
    """The view of a seat, or of the public, with the scene and the ask that are made from it."""
    view = game.view(state, seat)
    return view, game.scene(view), None if seat is None else game.wording.ask(view)


def varied_options(game, random):
    """Any value of each option, but small numbers, which keep games short."""

    def pick(option):
        return random.choice(option.span[: min(25, len(option.span) // 2 + 1)] or option.words or (False, True))

    return {option.name: pick(option) for option in game.options}


def values_of(option):
    """Every word or position of a switch, or the two lowest numbers and the highest."""
    return (*option.span[:2], option.span[-1]) if option.span else option.words or (False, True)


def simulated(key, size):
    """The record of a game between `easy` and `random` computers, with varied options. It is the caller's to change."""
    return deepcopy(_simulated(key, size))


@cache
def _simulated(key, size):
    random = Random(f"{key}/{size}")
    levels = [("easy", "random")[(seat + size) % 2] for seat in range(size)]
    return play_game(GAMES[key], levels, varied_options(GAMES[key], random), size, 0)


def position(game, size, top="", *moves, **chosen):
    """The view of the seat on turn after some moves, when the last seat deals and the cards `top` come first."""
    table = Table(game, size, Stacked(size - 1, {"deal/1": top}), **chosen).play(" ".join(moves))
    return table.view(table.state.turn)


def share_won(game, level, games, size=4, **chosen):
    """By the first seat's side against `easy` computers."""
    levels = [level if game.side_of(seat, size) == 0 else "easy" for seat in range(size)]
    results = (play_game(game, levels, options.complete(game.options, chosen), 7, index) for index in range(games))
    return sum(levels.count(level) / len(result["winners"]) for result in results if 0 in result["winners"]) / games
