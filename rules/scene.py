"""What a game shows of one view, as plain data that a picture, a text grid or plain words can all be made from.

A scene is made from a view alone, so it holds no hidden card. Its text is made with `rules.text`, has no Markdown and
names nobody: see `rules.voice`. (Only the lines of a game that is written the simple way may be Markdown.)
A `kind` tells a renderer where and how to draw a thing; the words beside it must be enough without it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from rules.cards import Card, Cards
from rules.voice import cards_named

NEWS_A_DEAL = 100_000  # the numbers that each deal has to itself

ZoneKind: TypeAlias = Literal[
    "hand",  # held by a seat: all its cards, one suit of them, or one of its split hands
    "meld",
    "trick",  # being played, with `by`
    "last trick",  # likewise; worth drawing until the next is led
    "pack",
    "pile",  # cards laid one on another, the top last
    "board",  # shared by everyone
    "starter",  # turned up after the deal
    "crib",
    "bank",  # the bank's hand
    "aside",  # out of play
]
CounterKind: TypeAlias = Literal[
    "score", "lives", "chips", "bet", "bid", "tricks", "cards", "gain", "total", "pot", "trumps", "suit", "other"
]


class Mark(NamedTuple):
    """Picks a card out: one that has just come, a trump of another suit, or one that wins or counts."""

    card: Card
    kind: Literal["new", "trump", "best"]
    label: str = ""  # if it should be said as well as drawn


@dataclass(frozen=True)
class Zone:
    """Cards that lie together, on the table or before a seat."""

    kind: ZoneKind
    cards: Cards = ()  # face up, in the order shown
    hidden: int = 0  # how many more lie face down
    label: str = ""  # what it is: "Starter"
    caption: str = ""  # what it comes to: "Total 14, under 16"
    by: tuple[int, ...] = ()  # who played each of `cards`, where that matters
    marks: tuple[Mark, ...] = ()
    is_active: bool = False  # of a seat's several hands, the one being played


@dataclass(frozen=True)
class Counter:
    """A figure of a seat's or the table's. Where room is short, `label` and `value` stand for `text`."""

    kind: CounterKind
    label: str  # "Lives"; empty if only `text` will do
    value: int | str  # 3, or a suit's symbol
    text: str  # "3 lives"
    limit: int | None = None  # what `value` is out of
    is_shared: bool = False  # partners both carry it, so it is shown once for their side


@dataclass(frozen=True)
class SceneSeat:
    """What everyone may see of a seat. The reader's own cards lie face down here too, and open in `Scene.hand`."""

    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()  # the chief one first
    badges: tuple[str, ...] = ()  # a word or two each: "ready", "all in", "folded"
    is_out: bool = False  # of the game or of this deal; a badge says which
    side: int | None = None  # if there are partners; `Game.scene` fills it in


@dataclass(frozen=True)
class Race:
    """A race to a target, as on a pegging board. Each side has a lane, in the order of its first seat."""

    target: int
    pegs: tuple[int, ...]
    back_pegs: tuple[int, ...]  # where each stood before it last scored


class News(NamedTuple):
    """One thing that happened, in whole sentences. It keeps its number, though a reader who knows more is told more."""

    text: str
    by: int | None = None  # whose move it was; None for what followed from a move, such as a trick being taken
    is_automatic: bool = False  # the move was made unasked, so its player may not have been looking
    is_lasting: bool = False  # worth repeating for the rest of the deal
    is_interim: bool = False  # the same player's next move will tell it again, so only the latest need be read
    number: int = 0  # last, for `numbered`: it rises through the game, and is the same for every reader

    @property
    def deal(self) -> int:
        return self.number // NEWS_A_DEAL

    @property
    def cards(self) -> Cards:
        return cards_named(self.text)


@dataclass(frozen=True)
class Shown:
    """One hand turned face up. A seat may show several."""

    seat: int
    cards: Cards
    caption: str
    mark: Literal["won", "lost", ""] = ""
    groups: tuple[Zone, ...] = ()  # the same cards, if they are best seen in melds or with marks


@dataclass(frozen=True)
class Recap:
    """How a deal came out. `lines` say it all in words, and `shown` and `zones` are for a picture."""

    title: str
    lines: tuple[str, ...]
    shown: tuple[Shown, ...] = ()
    own: tuple[str, ...] = ()  # what it did to the reader
    zones: tuple[Zone, ...] = ()  # what lay on the table: the board, the bank's hand
    deal: int = 0  # its number
    retold: int = 0  # how many of that deal's last news these lines tell again


@dataclass(frozen=True, kw_only=True)
class Scene:
    """While the reader waits, `hand`, `reminders`, `prompt` and the ask change only with their cards or the deal."""

    seats: tuple[SceneSeat, ...]
    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()
    track: Race | None = None
    direction: int = 1  # of play; -1 is anticlockwise
    notes: tuple[str, ...] = ()  # small print about the table: "Q♠ is still to come."
    news: tuple[News, ...] = ()  # all of the last finished deal and of the one being played, oldest first
    showdown: Recap | None = None  # of the last finished deal, or of the one that put the reader out

    # These are the reader's own, and empty in the public scene.
    hand: tuple[Zone, ...] = ()  # in the game's own order and groups
    unplayable: Cards = ()  # of the hand, on turn
    reminders: tuple[str, ...] = ()  # small print: "You put 5♥ 5♣ in the crib."
    prompt: str = ""  # what they are asked, which is also why any key is dead; or what they wait for

    # `Game.scene` fills these in.
    reader: int | None = None
    heading: str = ""
    deal: int = 0
    dealer: int | None = 0  # None at a table of one
    dealer_word: str = ""
    acting: tuple[int, ...] = ()  # empty once the game is over

    def news_after(self, number: int) -> tuple[News, ...]:
        """For a reader who has seen as far as `number`."""
        return tuple(
            item
            for item, following in zip_longest(self.news, self.news[1:])
            if item.number > number and not (item.is_interim and following and following.by == item.by)
        )

    def news_since_turn(self, *, or_automatic: bool = False) -> tuple[News, ...]:
        """The latest turn that the reader chose to take, and all since. If they have had none, everything."""
        news = self.news_after(0)
        own = [item.by == self.reader and (or_automatic or not item.is_automatic) for item in news]
        if self.reader is None or not any(own):
            return news
        start = max(index for index, is_own in enumerate(own) if is_own)
        while start and own[start - 1] and news[start - 1].deal == news[start].deal:
            start -= 1
        return news[start:]


def numbered(deal: int, news: Iterable[News]) -> tuple[News, ...]:
    """One deal's news, from its beginning."""
    first = deal * NEWS_A_DEAL + 1
    return tuple(News(*item[:-1], number=number) for number, item in enumerate(news, first))


def face_down(count: int) -> tuple[Zone, ...]:
    """A seat's zones, when all that it has is a hand of this many cards."""
    return (Zone("hand", hidden=count),) if count else ()
