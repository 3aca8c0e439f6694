"""What players read in Crazy Eights."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.cards import RANK, SUITS, Card, Cards, name
from rules.eights.lesson import OPTIONS, lesson_for, rule
from rules.eights.play import (
    ACE,
    EIGHT,
    RESHUFFLES,
    EightsResult,
    EightsTurn,
    EightsView,
    in_order,
    legal_moves,
    points,
)
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, PACK_LABEL, card_names, card_played, points_counter
from rules.scene import Counter, Mark, News, Recap, Scene, SceneSeat, Shown, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, labelled, layout, noted, tr, trc, trn
from rules.voice import Voice, who
from rules.wording import Lesson, SceneWording

MOST_PICTURED = 13  # cards of a hand; more could not be read

_PASS = Key("pass", trc("end a turn without playing", "Pass"))
_SUIT_NAMES = {
    "S": trc("suit", "Spades"),
    "H": trc("suit", "Hearts"),
    "D": trc("suit", "Diamonds"),
    "C": trc("suit", "Clubs"),
}


class EightsWording(SceneWording[EightsView]):
    units = ("point", "points")
    tally_names = MappingProxyType(
        {
            # Translators: to go out is to play one's last card, which wins the deal.
            "times_gone_out": tr("Times gone out"),
            "eights_played": tr("Eights played"),
            "biggest_hand": tr("Most cards held"),
        }
    )
    lesson = lesson_for(complete(OPTIONS, {}))

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return rule(option.name, value)

    def scene(self, view: EightsView) -> Scene:
        seats = tuple(_seat(view, seat) for seat in range(view.size))
        news, showdown = _news(view), _recap(view, view.last) if view.last else None
        if view.turn is None:
            return Scene(seats=seats, news=news, showdown=showdown)
        fitting = () if view.is_naming or view.is_taking else view.fitting
        return Scene(
            seats=seats,
            zones=(
                Zone("pack", hidden=view.in_pack, label=PACK_LABEL, caption=_pack(view)),
                Zone("pile", (view.top,), len(view.discards) - 1, tr("Top card")),
            ),
            counters=tuple(_demands(view)),
            direction=view.direction,
            notes=(_direction(view),) if view.size > 2 else (),
            news=news,
            showdown=showdown,
            hand=_own_cards(view),
            unplayable=tuple(card for card in view.hand if view.on_turn and card not in fitting),
            prompt=_prompt(view) if view.on_turn else "",
        )

    def ask(self, view: EightsView) -> Ask:
        return OneOf(tuple(map(_key, legal_moves(view))) if view.on_turn else (DRAW, _PASS))

    def situation(self, view: EightsView) -> str:
        return trn(
            "Deal {number}, on {card} with {count} card in hand",
            "Deal {number}, on {card} with {count} cards in hand",
            len(view.hand),
            number=view.number,
            card=name(view.top),
        )

    def score(self, score: int) -> str:
        return trn("{count} point", "{count} points", score)

    def final_score(self, view: EightsView, seat: int) -> str:
        return trn("{count} point against", "{count} points against", view.scores[seat])

    def chart_title(self) -> str:
        return tr("Points after each deal: lowest wins")

    def move_name(self, move: str) -> str:
        return move_name(move)

    def commentary(self, before: EightsView, played: Played, after: EightsView, voice: Voice) -> str:
        mover, (verb, _, subject) = voice.seat(played.seat), played.move.partition(":")
        if verb == "play":
            line, change = tr("{name} played {card}.", name=mover, card=voice.card(subject)), -1
        elif played.card:
            line, change = tr("{name} drew {card}.", name=mover, card=voice.card(played.card)), 1
        else:
            return tr("Suit named: {suit}.", suit=SUITS[subject]) if subject else tr("{name} passed.", name=mover)
        return noted(line, _holding(len(before.hand) + change))


def move_name(move: str) -> str:
    verb, _, subject = move.partition(":")
    if verb == "play":
        return tr("Play {card}", card=name(subject))
    if verb == "suit":
        # Translators: to name is to choose the suit that follows an eight. {suit} is a symbol, such as ♥.
        return tr("Name {suit}", suit=SUITS[subject])
    return DRAW.label if verb == "draw" else _PASS.label


def _suit(suit: str) -> str:
    return layout("{} {}", SUITS[suit], _SUIT_NAMES[suit])


def _holding(held: int) -> str:
    # Translators: beside the name of a player who has only one card left.
    return layout("❗{}", tr("last card")) if held == 1 else trn("{count} card", "{count} cards", held)


def _seat(view: EightsView, seat: int) -> SceneSeat:
    held = view.held[seat]
    score = (points_counter(view.scores[seat]),) if view.options["target"] else ()
    return SceneSeat(face_down(held), (Counter("cards", tr("Cards"), held, _holding(held)), *score))


def _demands(view: EightsView) -> Iterator[Counter]:
    """What the seat on turn faces, besides the top card."""
    if RANK[view.top] == EIGHT and not view.is_naming:
        label = tr("Suit to follow")
        yield Counter("suit", label, SUITS[view.suit], labelled(label, _suit(view.suit)))
    if owed := view.current.owed:
        text = trn(
            "{name} faces a penalty of {count} card.",
            "{name} faces a penalty of {count} cards.",
            owed,
            name=who(view.current.seat),
        )
        # Translators: the cards that a player must draw after a two, in Crazy Eights.
        yield Counter("other", tr("Penalty"), owed, text)


def _direction(view: EightsView) -> str:
    now, following = who(view.current.seat), who(view.after(view.current.seat))
    if view.direction > 0:
        return tr("🔃 Clockwise: {name}, then {next}", name=now, next=following)
    return tr("🔄 Reversed: {name}, then {next}", name=now, next=following)


def _pack(view: EightsView) -> str:
    return tr(
        "Cards in the pack: {cards} · Reshuffles left: {left}", cards=view.in_pack, left=RESHUFFLES - view.reshuffles
    )


def _news(view: EightsView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view, view.starter, view.turns, view.current, is_over=view.turn is None))
    if (last := view.last) and last.starter and last.number < view.number:
        return (*numbered(last.number, _story(view, last.starter, last.turns, last.closing, is_over=True)), *news)
    return news


def _story(
    view: EightsView, starter: Card, turns: Sequence[EightsTurn], latest: EightsTurn, *, is_over: bool
) -> Iterator[News]:
    yield News(tr("The first card is {card}.", card=name(starter)))
    drawing, drawn = (None, ()) if is_over else _just_drawn(view)
    for turn in turns:
        yield from _moves(turn, view.seat, drawn if turn is drawing else (), is_finished=True)
        if turn.skipped is not None:
            yield News(tr("{name} missed a turn.", name=who(turn.skipped)))
        if turn.card and RANK[turn.card] == ACE and view.options["specials"] and view.size > 2:
            yield News(tr("Play changed direction."))
    yield from _moves(latest, view.seat, drawn if latest is drawing else (), is_finished=is_over)


def _moves(turn: EightsTurn, reader: int | None, drawn: Cards, *, is_finished: bool) -> Iterator[News]:
    """`drawn` are the turn's new cards, if the reader knows them."""
    seat = turn.seat
    if turn.reshuffled:
        yield News(tr("The discards were reshuffled."), seat)
    if turn.drawn and (is_finished or not turn.owed):
        yield News(tr("You drew {cards}.", cards=card_names(drawn)) if drawn else _drew(turn), seat)
    if turn.card:
        yield card_played(seat, turn.card, reader)
    elif is_finished and not (turn.owed and turn.drawn):
        yield News(tr("{name} passed.", name=who(seat)), seat)
    if turn.named:
        yield News(tr("Suit named: {suit}.", suit=SUITS[turn.named]), seat)


def _drew(turn: EightsTurn) -> str:
    if turn.owed:
        return trn("{name} picked up {count} card.", "{name} picked up {count} cards.", turn.drawn, name=who(turn.seat))
    return tr("{name} drew from the pack.", name=who(turn.seat))


def _just_drawn(view: EightsView) -> tuple[EightsTurn | None, Cards]:
    """The seat's latest turn, and the cards that it drew then, if it has played none since."""
    turn = next((turn for turn in reversed((*view.turns, view.current)) if turn.seat == view.seat), None)
    return turn, view.hand[-turn.drawn :] if turn and turn.drawn and not turn.card else ()


def _own_cards(view: EightsView) -> tuple[Zone, ...]:
    _, drawn = _just_drawn(view)
    suits = (tuple(cards) for _, cards in groupby(in_order(view.hand), key=lambda card: card[-1]))
    return tuple(
        Zone("hand", cards, marks=tuple(Mark(card, "new") for card in cards if card in drawn)) for cards in suits
    )


def _prompt(view: EightsView) -> str:
    if view.is_naming:
        return tr("Name the suit to follow.")
    if view.is_taking:
        return tr("The rest of the penalty is being drawn for you.")
    if view.current.drawn:
        return tr("Play a card that fits, or pass.") if view.fitting else tr("Nothing fits, so pass.")
    if not view.can_draw:
        only_twos = tr("Only a two fits.") if view.current.owed else ""
        return joined(" ", (only_twos, tr("There is nothing to draw: play if you can, or else pass.")))
    if not (owed := view.current.owed):
        return tr("Match the suit or rank, play an eight, or draw.") if view.fitting else tr("Nothing fits, so draw.")
    if view.fitting:
        return trn(
            "Play a two to hand the penalty on, or draw {count} card and miss your turn.",
            "Play a two to hand the penalty on, or draw {count} cards and miss your turn.",
            owed,
        )
    return trn(
        "You have no two, so draw {count} card and miss your turn.",
        "You have no two, so draw {count} cards and miss your turn.",
        owed,
    )


def _key(move: str) -> Key:
    verb, _, subject = move.partition(":")
    if verb == "play":
        return Key(move, name(subject), subject)
    return Key(move, _suit(subject) if verb == "suit" else move_name(move))


def _recap(view: EightsView, last: EightsResult) -> Recap:
    left = [(seat, in_order(hand), points_counter(points(hand)).text) for seat, hand in enumerate(last.hands) if hand]
    lines = [labelled(who(seat), layout("{} · {}", card_names(hand), cost)) for seat, hand, cost in left]
    shown = [Shown(seat, hand, cost) for seat, hand, cost in left]
    if last.closing.card:
        shown.insert(0, Shown(last.closing.seat, (last.closing.card,), tr("went out"), "won"))
    return Recap(
        tr("End of deal {number}", number=last.number),
        (_ending(last), *lines),
        tuple(shown) if max(map(len, last.hands)) <= MOST_PICTURED else (),
        () if view.seat is None else (_own_result(last.hands[view.seat], view.scores[view.seat], view.options),),
        deal=last.number,
        retold=1,
    )


def _ending(last: EightsResult) -> str:
    if not (card := last.closing.card):
        return tr("Nobody could play or draw. Cards left count against their holders:")
    # Translators: to go out is to play one's last card, which wins the deal.
    return tr(
        "{name} went out with {card}. Cards left count against their holders:",
        name=who(last.closing.seat),
        card=name(card),
    )


def _own_result(hand: Cards, total: int, options: Options) -> str:
    cost = (
        trn("Your cards cost you {count} point.", "Your cards cost you {count} points.", points(hand))
        if hand
        else tr("You got rid of all your cards.")
    )
    if not options["target"]:
        return cost
    return joined(
        " ", (cost, tr("Your total: {total}. The game ends at {target}.", total=total, target=options["target"]))
    )
