"""What players read in Hearts."""

from collections.abc import Iterable
from types import MappingProxyType

from rules.cards import SUITS, Cards, name
from rules.hearts import lesson
from rules.hearts.play import ACROSS, LEFT, PASSED, RIGHT, HeartsView, playable
from rules.hearts.tricks import (
    JACK,
    OPENER,
    QUEEN,
    SEATS,
    TRICKS,
    Trick,
    card_of,
    gains,
    in_order,
    points,
    shooter,
    won_by,
)
from rules.options import Option, Options, Value
from rules.phrases import small
from rules.state import Played
from rules.text import joined, labelled, layout, tr, trc, trn
from rules.wording import HandText, Key, Lesson, Recap, TableText, Voice, Wording, signed, spread

_PASSING = {
    LEFT: tr("Everyone passes three cards to the left."),
    RIGHT: tr("Everyone passes three cards to the right."),
    ACROSS: tr("Everyone passes three cards across the table."),
}


class HeartsWording(Wording[HeartsView]):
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
        if not view.trick:
            return tr("Deal {number}, the pass", number=view.number)
        where = {"number": view.number, "trick": len(view.tricks) + 1}
        if not view.trick.cards:
            return tr("Deal {number}, leading to trick {trick}", **where)
        return tr("Deal {number}, trick {trick}, after {cards}", **where, cards=_names(view.trick.cards))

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

    def table(self, view: HeartsView, voice: Voice) -> TableText:
        standing = tuple(joined(" · ", (self.score(view.scores[seat]), _status(view, seat))) for seat in range(SEATS))
        if view.turn is None:
            return TableText(standing)
        if not view.trick:
            return TableText(standing, (_PASSING[view.direction],))
        centre = (_trick_so_far(view.trick, len(view.tricks) + 1, voice), small(_dangers(view)))
        return TableText(standing, centre, _last_trick(view.tricks, view.jack, voice))

    def hand(self, view: HeartsView, voice: Voice) -> HandText:
        keys = tuple(Key(view.move(card), name(card), card) for card in view.hand)
        if view.turn is None:
            lines = []
        elif not view.trick:
            lines = _choosing(view, voice)
        else:
            lines = _playing(view, view.trick, voice) if view.on_turn else _waiting(view, view.trick, voice)
        return HandText(tuple(filter(None, lines)), keys)

    def recap(self, view: HeartsView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        gained, lines = gains(last.tricks, view.jack), [*_last_trick(last.tricks, view.jack, voice)]
        if (moon := shooter(last.tricks)) is not None:
            lines.append(
                tr("{name} **shot the moon**: all 26 points, so the others score them!", name=voice.seat(moon))
            )
        notable = {QUEEN, JACK} if view.jack else {QUEEN}
        hauls = (spread(in_order(notable.intersection(won_by(last.tricks, seat))), voice) for seat in range(SEATS))
        shares = (
            joined(" ", (signed(gain), haul and layout("({})", haul))) for gain, haul in zip(gained, hauls, strict=True)
        )
        lines.append(_by_seat(enumerate(shares), voice))
        own: tuple[str, ...] = ()
        if view.seat is not None:
            gain, total = signed(gained[view.seat]), self.score(view.scores[view.seat])
            own = (tr("You scored {gain}. Your total: {total}.", gain=gain, total=total),)
        return Recap(tr("End of deal {number}", number=last.number), tuple(lines), own=own)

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
        trick = Trick(before.trick.leader, (*before.trick.cards, card))
        if len(trick.cards) < SEATS:
            return ""
        line = layout("{} → {}", _plays(trick, voice), _verdict(trick, before.jack, voice))
        if not (gain := points(trick.cards, before.jack)):
            return line
        return joined(" ", (line, tr("This deal: {points}", points=signed(before.taken[trick.taker] + gain))))


def _names(cards: Cards) -> str:
    return " ".join(map(name, cards))


def _by_seat(items: Iterable[tuple[int, str]], voice: Voice) -> str:
    return joined(" · ", (layout("{} {}", voice.seat(seat), item) for seat, item in items))


def _plays(trick: Trick, voice: Voice) -> str:
    return _by_seat(((seat, voice.card(card)) for seat, card in trick.plays), voice)


def _status(view: HeartsView, seat: int) -> str:
    if not view.trick:
        return "" if seat in view.acting else trc("has chosen three cards to pass", "ready")
    taken = view.taken[seat]
    return tr("{points} this deal", points=signed(taken)) if taken and view.turn is not None else ""


def _dangers(view: HeartsView) -> str:
    """What everyone could remember, and most need to."""
    assert view.trick
    gone = {card for trick in (*view.tricks, view.trick) for card in trick.cards}
    notable = (QUEEN, JACK) if view.jack else (QUEEN,)
    notes = [
        tr("{card} has been played.", card=name(card))
        if card in gone
        else tr("{card} is still to come.", card=name(card))
        for card in notable
    ]
    return joined(" ", (*notes, tr("Hearts may be led.") if points(tuple(gone)) else ""))


def _trick_so_far(trick: Trick, number: int, voice: Voice) -> str:
    title = layout("**{}**", tr("Trick {number} of {tricks}", number=number, tricks=TRICKS))
    return labelled(title, plays) if (plays := _plays(trick, voice)) else title


def _verdict(trick: Trick, jack: bool, voice: Voice) -> str:
    taker = voice.seat(trick.taker)
    if gain := points(trick.cards, jack):
        return trn(
            "{name} took it, with **{count} point**.", "{name} took it, with **{count} points**.", gain, name=taker
        )
    return tr("{name} took it.", name=taker)


def _last_trick(tricks: tuple[Trick, ...], jack: bool, voice: Voice) -> tuple[str, ...]:
    if not tricks:
        return ()
    # Translators: the trick that has just been played.
    cards = tr("Last trick: {cards}", cards=_plays(tricks[-1], voice))
    return (layout("{} → {}", cards, _verdict(tricks[-1], jack, voice)),)


def _choosing(view: HeartsView, voice: Voice) -> list[str]:
    assert view.seat is not None
    other, cards = voice.seat((view.seat + view.direction) % SEATS), spread(view.passed, voice)
    if not view.on_turn:
        return [
            tr("You passed {cards} to {name}.", cards=cards, name=other),
            tr("Your three new cards arrive when everyone has chosen."),
        ]
    left = PASSED - len(view.passed)
    return [
        small(_PASSING[view.direction]),
        cards and tr("Chosen so far: {cards}", cards=cards),
        trn(
            "**Choose {count} card** to pass to {name}.",
            "**Choose {count} cards** to pass to {name}.",
            left,
            name=other,
        ),
    ]


def _exchange(view: HeartsView, voice: Voice) -> list[str]:
    """The pass: both halves until the seat's first card, and then a reminder of where its own three went."""
    assert view.seat is not None
    is_fresh = len(view.hand) == TRICKS
    if not view.direction:
        return [tr("There is no pass in this deal.")] if is_fresh and view.options["passing"] else []
    taker, giver = (voice.seat((view.seat + step) % SEATS) for step in (view.direction, -view.direction))
    lines = [small(tr("You passed {cards} to {name}.", cards=spread(view.passed, voice), name=taker))]
    if is_fresh:
        lines.append(tr("{name} passed you {cards}.", name=giver, cards=spread(view.received, voice)))
    return lines


def _waiting(view: HeartsView, trick: Trick, voice: Voice) -> list[str]:
    """The seat's latest trick only as far as its own card, so that others' moves change nothing."""
    assert view.seat is not None
    if not (number := TRICKS - len(view.hand)):
        return [*_exchange(view, voice), tr("Whoever holds 2♣ leads it.")]
    leader, cards = (*view.tricks, trick)[number - 1]
    seen = Trick(leader, cards[: (view.seat - leader) % SEATS + 1])
    if len(seen.cards) == SEATS:
        return [layout("{} → {}", _trick_so_far(seen, number, voice), _verdict(seen, view.jack, voice))]
    return [joined(" · ", (_trick_so_far(seen, number, voice), "…"))]


def _playing(view: HeartsView, trick: Trick, voice: Voice) -> list[str]:
    taken = [(seat, signed(gain)) for seat, gain in enumerate(view.taken) if gain]
    totals = _by_seat(enumerate(signed(score).lstrip("+") for score in view.scores), voice)
    notes = (
        tr("Before this deal: {points}", points=totals) if view.number > 1 else "",
        tr("This deal: {points}", points=_by_seat(taken, voice)) if taken else "",
        _dangers(view) if view.tricks else "",
    )
    return [
        *(small(note) for note in notes if note),
        *_exchange(view, voice),
        *_last_trick(view.tricks, view.jack, voice),
        _trick_so_far(trick, len(view.tricks) + 1, voice),
        _prompt(view, trick),
    ]


def _prompt(view: HeartsView, trick: Trick) -> str:
    """What to do, which is also why any button is dead."""
    cards = playable(view)
    is_limited = len(cards) < len(view.hand)
    if not trick.cards:
        if cards == [OPENER]:
            return tr("You hold 2♣, so you must lead it.")
        return (
            tr("Your lead. No hearts until a heart or Q♠ is played.") if is_limited else tr("Your lead: play any card.")
        )
    suit = SUITS[trick.suit]
    if cards[0][-1] == trick.suit:
        return tr("Follow suit: {suit}. The highest so far is {card}.", suit=suit, card=name(trick.top))
    if is_limited:
        return tr("You have no {suit}. Hearts and Q♠ can't go on the first trick.", suit=suit)
    return tr("You have no {suit}: play any card. It can't take the trick.", suit=suit)
