"""Words and small layouts that several games share."""

from collections.abc import Iterable
from functools import cache

from rules.ask import Key
from rules.cards import Card, name
from rules.scene import Counter, News
from rules.text import joined, layout, percent, tr, trc, trn
from rules.voice import NAMELESS, Voice, who

DRAW = Key("draw", trc("take a card from the pack", "Draw"))
PACK_LABEL = trc("the cards not yet dealt", "Pack")
DEALERS = tr("Our choices: the first dealer is random, and the deal passes left.")


def small(*sentences: str) -> str:
    """One line of small print, or nothing if there is nothing to say."""
    line = joined(" ", sentences)
    return layout("-# {}", line) if line else ""


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(name, cards))


def who_has_what(pairs: Iterable[tuple[int, str]], voice: Voice = NAMELESS) -> str:
    """Seats, each with a card or a figure, on one line."""
    return joined(" · ", (layout("{} {}", voice.seat(seat), what) for seat, what in pairs))


def card_key(verb: str, card: Card) -> Key:
    return Key(f"{verb}:{card}", name(card), card)


@cache  # every screen tells two deals afresh, and most of their news is this
def card_played(seat: int, card: Card, reader: int | None, *, is_automatic: bool = False) -> News:
    if seat == reader:
        return News(tr("You played {card}.", card=name(card)), seat, is_automatic)
    return News(tr("{name} played {card}.", name=who(seat), card=name(card)), seat, is_automatic)


def points_counter(points: int) -> Counter:
    """A seat's score, or its side's."""
    return Counter("score", tr("Points"), points, trn("{count} point", "{count} points", points), is_shared=True)


def close_call(other_move: str) -> str:
    # Translators: in a hint. {move} is the name of the next best move.
    return tr("It is a close call: “{move}” does about as well.", move=other_move)


def chances_of_winning(idea: str, chance: float, other_chance: float, other_move: str) -> str:
    """A hint. Where the figures come out the same, it does not pretend that the idea matters."""
    first, second = (percent(min(max(0.0, share), 1.0)) for share in (chance, other_chance))
    if first == second:
        return close_call(other_move)
    odds = tr(
        "Estimated chance of winning the game: {chance}, against {other} for “{move}”.",
        chance=first,
        other=second,
        move=other_move,
    )
    return joined(" ", (idea, odds))
