"""What players read in Hearts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf, SomeCards
from rules.cards import SUITS, card_of, name
from rules.hearts import lesson
from rules.hearts.play import ACROSS, LEFT, PASSED, RIGHT, HeartsResult, HeartsView, playable
from rules.hearts.tricks import JACK, OPENER, QUEEN, SEATS, TRICKS, gains, in_order, points, shooter
from rules.kit.telling import (
    follow_suit,
    hand_by_suit,
    trick_news,
    trick_recap,
    trick_situation,
    trick_zones,
    who_played_what,
    who_took,
)
from rules.kit.tricks import Trick, won_by
from rules.kit.trumps import NO_TRUMPS
from rules.options import Option, Options, Value
from rules.phrases import card_names, points_counter, who_has_what
from rules.scene import Counter, News, Recap, Scene, SceneSeat, face_down, numbered
from rules.state import Played
from rules.text import joined, layout, noted, tr, trc, trn
from rules.voice import Voice, voiced, who
from rules.wording import Lesson, SceneWording, signed, spread

_PASSING = {
    LEFT: tr("Everyone passes three cards to the left."),
    RIGHT: tr("Everyone passes three cards to the right."),
    ACROSS: tr("Everyone passes three cards across the table."),
}


class HeartsWording(SceneWording[HeartsView]):
    units = ("point", "points")
    lesson = lesson.LESSON
    tally_names = MappingProxyType(
        {
            # Translators: deals of Hearts in which the player took all 26 points.
            "moons_shot": tr("Moons shot"),
            "clean_deals": tr("Deals without a point"),
            "queens_taken": tr("Times caught with Q♠"),
        }
    )

    def heading(self, view: HeartsView) -> str:
        if not (target := view.options["target"]):
            return tr("One deal, lowest score wins")
        return tr("Deal {number}, lowest wins when someone reaches {target}", number=view.number, target=target)

    def situation(self, view: HeartsView) -> str:
        return trick_situation(view) if view.trick else tr("Deal {number}, the pass", number=view.number)

    def score(self, score: int) -> str:
        return trn("{count} point", "{count} points", score)

    def chart_title(self) -> str:
        return tr("Points after each deal (lowest wins)")

    def move_name(self, move: str) -> str:
        card = name(card_of(move))
        if move.startswith("pass:"):
            # Translators: to give a card to another player, in Hearts.
            return tr("Pass {card}", card=card)
        return tr("Play {card}", card=card)

    def lesson_for(self, options: Options) -> Lesson:
        return lesson.lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return lesson.rule(option.name, value)

    def scene(self, view: HeartsView) -> Scene:
        is_playing = view.turn is not None
        allowed = playable(view) if view.trick and view.on_turn else view.hand
        note = _dangers(view) if view.trick else _PASSING[view.direction]
        return Scene(
            seats=tuple(_seat(view, seat) for seat in range(SEATS)),
            zones=tuple(trick_zones(view, TRICKS, partial(_verdict, jack=view.jack))),
            notes=(note,) if is_playing else (),
            news=_news(view),
            showdown=_recap(view, view.last) if view.last else None,
            hand=hand_by_suit(view.hand, NO_TRUMPS, new=view.received if len(view.hand) == TRICKS else ()),
            unplayable=tuple(card for card in view.hand if card not in allowed),
            reminders=tuple(_exchange(view, view.seat)) if view.seat is not None and is_playing else (),
            prompt=_prompt(view, view.seat) if view.seat is not None else "",
        )

    def ask(self, view: HeartsView) -> Ask:
        keys = tuple(Key(view.move(card), name(card), card) for card in view.hand)
        return SomeCards(PASSED - len(view.passed), keys) if view.on_turn and not view.trick else OneOf(keys)

    def commentary(self, before: HeartsView, played: Played, after: HeartsView, voice: Voice) -> str:
        """A line for each seat's whole pass, and for each whole trick."""
        card = card_of(played.move)
        if not before.trick:
            if len(before.passed) < PASSED - 1:
                return ""
            return tr(
                "{name} passed {cards} to {other}.",
                name=voice.seat(played.seat),
                cards=spread(in_order((*before.passed, card)), voice),
                other=voice.seat((played.seat + before.direction) % SEATS),
            )
        trick = before.trick.with_card(card)
        if not trick.is_complete:
            return ""
        line = voiced(layout("{} → {}", who_played_what(trick), _verdict(trick, before.jack)), voice)
        if not (gain := points(trick.cards, before.jack)):
            return line
        return joined(" ", (line, tr("This deal: {points}", points=signed(before.taken[trick.taker] + gain))))


def _seat(view: HeartsView, seat: int) -> SceneSeat:
    score = points_counter(view.scores[seat])
    if not view.trick and seat in view.acting:
        return SceneSeat(face_down(TRICKS), (score,))
    if not view.trick:
        return SceneSeat(face_down(TRICKS - PASSED), (score,), (trc("has chosen three cards to pass", "ready"),))
    held, taken = TRICKS - view.played_by(seat), view.taken[seat]
    gain = Counter("gain", tr("This deal"), taken, tr("{points} this deal", points=signed(taken)))
    return SceneSeat(face_down(held), (score, gain) if taken and view.turn is not None else (score,))


def _dangers(view: HeartsView) -> str:
    """What everyone could remember, and most need to."""
    gone = view.gone
    notes = tuple(
        tr("{card} has been played.", card=name(card))
        if card in gone
        else tr("{card} is still to come.", card=name(card))
        for card in ((QUEEN, JACK) if view.jack else (QUEEN,))
    )
    return joined(" ", (*notes, tr("Hearts may be led.") if view.hearts_are_broken else ""))


def _verdict(trick: Trick, jack: bool) -> str:
    if not (gain := points(trick.cards, jack)):
        return who_took(trick)
    return trn(
        "{name} took it, with {count} point.", "{name} took it, with {count} points.", gain, name=who(trick.taker)
    )


def _news(view: HeartsView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view, (*view.tricks, view.trick))) if view.trick else ()
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, _story(replace(view, number=last.number, received=()), last.tricks)), *news)
    return news


def _story(view: HeartsView, tricks: Sequence[Trick]) -> Iterator[News]:
    if view.direction:
        yield News(_received(view, view.seat) if view.seat is not None and view.received else _PASSING[view.direction])
    yield from trick_news(tricks, TRICKS, view.seat, partial(_verdict, jack=view.jack))


def _received(view: HeartsView, seat: int) -> str:
    return tr("{name} passed you {cards}.", name=who((seat - view.direction) % SEATS), cards=card_names(view.received))


def _recap(view: HeartsView, last: HeartsResult) -> Recap:
    gained, lines = gains(last.tricks, view.options), []
    if (moon := shooter(last.tricks)) is not None and view.options["moon"] == "add":
        lines.append(tr("{name} shot the moon: all 26 points, so the others score them!", name=who(moon)))
    elif moon is not None:
        lines.append(tr("{name} shot the moon: all 26 points, which count as −26!", name=who(moon)))
    notable = {QUEEN, JACK} if view.jack else {QUEEN}
    hauls = (card_names(in_order(notable.intersection(won_by(last.tricks, seat)))) for seat in range(SEATS))
    shares = (noted(signed(gain), haul) if haul else signed(gain) for gain, haul in zip(gained, hauls, strict=True))
    lines.append(who_has_what(enumerate(shares)))
    return trick_recap(view, last.number, last.tricks, gained, lines, partial(_verdict, jack=view.jack))


def _exchange(view: HeartsView, seat: int) -> Iterator[str]:
    """The pass: both halves until the seat's first card, and then where its own three went."""
    is_fresh, cards = len(view.hand) == TRICKS, card_names(view.passed)
    if len(view.passed) == PASSED:
        yield tr("You passed {cards} to {name}.", cards=cards, name=who((seat + view.direction) % SEATS))
    elif view.passed:
        yield tr("Chosen so far: {cards}", cards=cards)
    if is_fresh and view.direction and view.trick:
        yield _received(view, seat)
    if is_fresh and not view.direction and view.options["passing"]:
        yield tr("There is no pass in this deal.")


def _prompt(view: HeartsView, seat: int) -> str:
    if view.trick and view.on_turn:
        return _what_to_play(view, view.trick)
    if view.trick:
        return tr("Whoever holds 2♣ leads it.") if len(view.hand) == TRICKS else ""
    if not view.on_turn:
        return tr("Your three new cards arrive when everyone has chosen.")
    left, other = PASSED - len(view.passed), who((seat + view.direction) % SEATS)
    return trn("Choose {count} card to pass to {name}.", "Choose {count} cards to pass to {name}.", left, name=other)


def _what_to_play(view: HeartsView, trick: Trick) -> str:
    """What to do, which is also why any button is dead."""
    cards = playable(view)
    is_limited = len(cards) < len(view.hand)
    if not trick.cards:
        if cards == [OPENER]:
            return tr("You hold 2♣, so you must lead it.")
        if not is_limited:
            return tr("Your lead: play any card.")
        if view.options["queen_breaks"]:
            return tr("Your lead. No hearts until a heart or Q♠ is played.")
        return tr("Your lead. No hearts until one is played.")
    suit = SUITS[trick.suit]
    if cards[0][-1] == trick.suit:
        return follow_suit(trick)
    if is_limited:
        return tr("You have no {suit}. Hearts and Q♠ can't go on the first trick.", suit=suit)
    return tr("You have no {suit}: play any card. It can't take the trick.", suit=suit)
