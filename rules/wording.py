"""How a game describes itself, so that screens need know nothing about any one game.

A `SceneWording` gives a scene and an ask. A `Wording` is the simple way: it writes lines of Markdown.
What is made with `rules.text` is translated, and a plain string stays in English.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Generic

from rules.ask import Ask, OneOf
from rules.ask import Key as Key
from rules.cards import RANK, SUITS, Card, name
from rules.options import Option, Options, Value
from rules.scene import Counter, News, Scene, SceneSeat, Zone, numbered
from rules.scene import Race as Race
from rules.scene import Recap as Recap
from rules.scene import Shown as Shown
from rules.state import Played, V
from rules.text import joined, layout, tr
from rules.text import listed as listed  # public here, since the sample game High Card imports it from here
from rules.voice import NAMELESS
from rules.voice import Voice as Voice


@dataclass(frozen=True)
class TableText:
    standing: tuple[str, ...]  # beside each seat's name
    centre: tuple[str, ...] = ()  # what lies on the table
    news: tuple[str, ...] = ()  # oldest first
    race: Race | None = None


@dataclass(frozen=True)
class HandText:
    lines: tuple[str, ...]  # the last stand directly above the buttons, so they hold what the choice rests on
    keys: tuple[Key, ...]
    early: tuple[Key, ...] = ()  # one for each of `Play.early`, labelled with its condition


@dataclass(frozen=True)
class Lesson:
    pitch: str  # at most 100 characters: it describes the slash command too
    steps: tuple[str, ...]
    example: str
    choices: str  # where the traditional rules are silent, and what Parlour does
    first_time: str


class SceneWording(ABC, Generic[V]):
    lesson: Lesson
    units: tuple[str, str]  # of the score: one, and many
    deal_word = tr("Deal")
    dealer_word = tr("dealer")
    tally_names: Mapping[str, str] = MappingProxyType({})  # by the keys of `Play.tallies`, with _ for each space

    @abstractmethod
    def scene(self, view: V) -> Scene: ...

    @abstractmethod
    def ask(self, view: V) -> Ask:
        """For a seat's view, on turn or off. Every legal move must be in it."""

    def heading(self, view: V) -> str:
        return layout("{} {}", self.deal_word, view.number)

    def situation(self, view: V) -> str:
        """Enough to call a past decision to mind."""
        return layout("{} {}", self.deal_word, view.number)

    def score(self, score: int) -> str:
        one, many = self.units
        return layout("{} {}", str(score).replace("-", "−"), one if abs(score) == 1 else many)

    def final_score(self, view: V, seat: int) -> str:
        """Beside the seat's name in the result."""
        return self.score(view.scores[seat])

    def chart_title(self) -> str:
        return f"{self.units[1].capitalize()} after each {self.deal_word.lower()}"

    def move_name(self, move: str) -> str:
        """By default, `play:7D` reads as "Play 7♦", and `suit:H` as "Suit ♥"."""
        verb, _, subject = move.partition(":")
        return f"{verb.capitalize()} {name(subject) if subject in RANK else SUITS.get(subject, subject)}".rstrip()

    def choice_name(self, view: V, move: str) -> str:
        """In a hint or a review, where the name may depend on the position."""
        return self.move_name(move)

    def commentary(self, before: V, played: Played, after: V, voice: Voice) -> str:
        """One short line of a replay, in which every card is open, from the mover's views around the move.

        If the move ended a deal, `after` may be of the next. An empty line is left out.
        """
        drawn = f"→ {voice.card(played.card)}" if played.card else ""
        return joined(" ", (voice.seat(played.seat), self.move_name(played.move), drawn))

    def lesson_for(self, options: Options) -> Lesson:
        """The lesson as it is true of a table with these options."""
        return self.lesson

    def rule(self, option: Option, value: Value) -> str:
        """What applies at a table where the option has this value."""
        return tr("Does not apply: {rule}", rule=option.meaning) if value is False else option.meaning


class Wording(SceneWording[V]):
    """A game that is told in lines. They become a scene that has little but news."""

    @abstractmethod
    def table(self, view: V, voice: Voice) -> TableText: ...

    @abstractmethod
    def hand(self, view: V, voice: Voice) -> HandText:
        """Off turn, this must hold nothing that changes with other players' moves but the seat's own cards."""

    @abstractmethod
    def recap(self, view: V, voice: Voice) -> Recap | None:
        """The last finished deal, or for a seat that is out of the game, the deal that put it out."""

    def scene(self, view: V) -> Scene:
        table = self.table(view, NAMELESS)
        seats = tuple(
            SceneSeat(counters=(Counter("score", "", score, standing, is_shared=True),))
            for score, standing in zip(view.scores, table.standing, strict=True)
        )
        # The lines are written afresh for each view, so none can be taken as already seen.
        news = (News(line, is_lasting=True) for line in (*table.news, *table.centre))
        return Scene(
            seats=seats,
            track=table.race,
            news=numbered(view.number, news),
            showdown=self.recap(view, NAMELESS),
            hand=(Zone("hand", view.hand),) if view.hand else (),
            prompt="" if view.seat is None else joined("\n", self.hand(view, NAMELESS).lines),
        )

    def ask(self, view: V) -> Ask:
        hand = self.hand(view, NAMELESS)
        return OneOf(hand.keys, early=hand.early)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def spread(cards: Iterable[Card], voice: Voice) -> str:
    return " ".join(map(voice.card, cards))
