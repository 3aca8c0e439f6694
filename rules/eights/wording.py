"""What players read in Crazy Eights."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from types import MappingProxyType

from rules.cards import RANK, SUITS, Cards, name
from rules.eights.lesson import OPTIONS, lesson_for, rule
from rules.eights.play import ACE, EIGHT, RESHUFFLES, DealResult, EightsView, Turn, in_order, legal_moves, points
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, card_names, small
from rules.state import Played
from rules.text import joined, labelled, layout, noted, tr, trc, trn
from rules.wording import HandText, Key, Lesson, Recap, Shown, TableText, Voice, Wording

TURNS_ON_TABLE = 4
TURNS_IN_HAND = 7  # aces and queens can keep a player waiting for longer
MOST_PICTURED = 13  # cards of a hand; more could not be read

_PASS = Key("pass", trc("end a turn without playing", "Pass"))
_SUIT_NAMES = {
    "S": trc("suit", "Spades"),
    "H": trc("suit", "Hearts"),
    "D": trc("suit", "Diamonds"),
    "C": trc("suit", "Clubs"),
}


class EightsWording(Wording[EightsView]):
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

    def table(self, view: EightsView, voice: Voice) -> TableText:
        standing = tuple(
            joined(" · ", (_holding(held), self.score(score) if view.options["target"] else ""))
            for held, score in zip(view.held, view.scores, strict=True)
        )
        if view.turn is None:
            return TableText(standing)
        centre = (_top(view, voice), _demand(view, voice), _direction(view, voice), small(_pack(view)))
        news = tuple(_describe(turn, view, voice) for turn in view.turns[-TURNS_ON_TABLE:])
        return TableText(standing, tuple(filter(None, centre)), news)

    def hand(self, view: EightsView, voice: Voice) -> HandText:
        if not view.on_turn:
            return HandText(tuple(filter(None, (_own_cards(view), _just_drawn(view)))), (DRAW, _PASS))
        lines = (
            _since_own_turn(view, voice),
            _rivals(view, voice),
            _own_cards(view),
            _just_drawn(view),
            _top(view, voice),
            _prompt(view),
        )
        return HandText(tuple(filter(None, lines)), tuple(map(_key, legal_moves(view))))

    def recap(self, view: EightsView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        left = [(seat, in_order(hand), self.score(points(hand))) for seat, hand in enumerate(last.hands) if hand]
        lines = [labelled(voice.seat(seat), layout("{} · {}", card_names(hand), cost)) for seat, hand, cost in left]
        shown = [Shown(seat, hand, cost) for seat, hand, cost in left]
        if last.closing.card:
            shown.insert(0, Shown(last.closing.seat, (last.closing.card,), tr("went out"), "won"))
        return Recap(
            tr("End of deal {number}", number=last.number),
            (_ending(last, voice), *lines),
            tuple(shown) if max(map(len, last.hands)) <= MOST_PICTURED else (),
            () if view.seat is None else (_own_result(last.hands[view.seat], view.scores[view.seat], view.options),),
        )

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
        who, (verb, _, subject) = voice.seat(played.seat), played.move.partition(":")
        if verb == "play":
            line, change = tr("{name} played {card}.", name=who, card=voice.card(subject)), -1
        elif played.card:
            line, change = tr("{name} drew {card}.", name=who, card=voice.card(played.card)), 1
        else:
            return tr("Suit named: {suit}.", suit=SUITS[subject]) if subject else tr("{name} passed.", name=who)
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
    return layout("❗**{}**", tr("last card")) if held == 1 else trn("{count} card", "{count} cards", held)


def _top(view: EightsView, voice: Voice) -> str:
    if RANK[view.top] == EIGHT and not view.is_naming:
        return tr("Top card: {card}. Suit to follow: **{suit}**", card=voice.card(view.top), suit=_suit(view.suit))
    return tr("Top card: {card}", card=voice.card(view.top))


def _demand(view: EightsView, voice: Voice) -> str:
    turn, who = view.current, voice.seat(view.current.seat)
    if view.is_naming:
        return tr("{name} is naming a suit.", name=who)
    if turn.owed:
        return trn(
            "{name} faces a penalty of {count} card.", "{name} faces a penalty of {count} cards.", turn.owed, name=who
        )
    return tr("{name} drew a card, and may play or pass.", name=who) if turn.drawn else ""


def _direction(view: EightsView, voice: Voice) -> str:
    if view.size == 2:
        return ""
    now, following = voice.seat(view.current.seat), voice.seat(view.after(view.current.seat))
    if view.direction > 0:
        return tr("🔃 Clockwise: {name}, then {next}", name=now, next=following)
    return tr("🔄 **Reversed:** {name}, then {next}", name=now, next=following)


def _pack(view: EightsView) -> str:
    return tr(
        "Cards in the pack: {cards} · Reshuffles left: {left}", cards=view.in_pack, left=RESHUFFLES - view.reshuffles
    )


def _describe(turn: Turn, view: EightsView, voice: Voice) -> str:
    return joined(" ", _sentences(turn, view, voice))


def _sentences(turn: Turn, view: EightsView, voice: Voice) -> Iterator[str]:
    who = voice.seat(turn.seat)
    if turn.reshuffled:
        yield tr("The discards were reshuffled.")
    if turn.card and turn.drawn:
        yield tr("{name} drew, then played {card}.", name=who, card=name(turn.card))
    elif turn.card:
        yield tr("{name} played {card}.", name=who, card=name(turn.card))
    elif turn.drawn and turn.owed:
        yield trn("{name} picked up {count} card.", "{name} picked up {count} cards.", turn.drawn, name=who)
    else:
        yield tr("{name} drew and passed.", name=who) if turn.drawn else tr("{name} passed.", name=who)
    if turn.named:
        yield tr("Suit named: {suit}.", suit=SUITS[turn.named])
    if turn.skipped is not None:
        yield tr("{name} missed a turn.", name=voice.seat(turn.skipped))
    if turn.card and RANK[turn.card] == ACE and view.options["specials"] and view.size > 2:
        yield tr("Play changed direction.")


def _since_own_turn(view: EightsView, voice: Voice) -> str:
    missed = list(takewhile(lambda turn: turn.seat != view.seat, reversed(view.turns[-TURNS_IN_HAND:])))
    # With two players, a queen brings the turn straight back, which needs explaining.
    told = missed[::-1] or view.turns[-1:]
    return small(*(_describe(turn, view, voice) for turn in told))


def _rivals(view: EightsView, voice: Voice) -> str:
    seats = [view.after(view.current.seat, places) for places in range(1, view.size)]
    players = joined(" → ", (noted(voice.seat(seat), _holding(view.held[seat])) for seat in seats))
    if view.direction > 0:
        return tr("After you: {players}", players=players)
    return tr("🔄 **Reversed.** After you: {players}", players=players)


def _own_cards(view: EightsView) -> str:
    if not view.hand:
        return tr("You have no cards left.")
    suits = (card_names(cards) for _, cards in groupby(in_order(view.hand), key=lambda card: card[-1]))
    return trn(
        "You hold {count} card: **{cards}**",
        "You hold {count} cards: **{cards}**",
        len(view.hand),
        cards=joined(" · ", suits),
    )


def _just_drawn(view: EightsView) -> str:
    """The cards that the seat drew in this turn, or while it waits, in its last."""
    turn = next((turn for turn in reversed((*view.turns, view.current)) if turn.seat == view.seat), None)
    if not turn or not turn.drawn or turn.card:
        return ""
    return tr("You drew {cards}.", cards=card_names(view.hand[-turn.drawn :]))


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


def _ending(last: DealResult, voice: Voice) -> str:
    if not (card := last.closing.card):
        return tr("Nobody could play or draw. Cards left count against their holders:")
    # Translators: to go out is to play one's last card, which wins the deal.
    return tr(
        "{name} **went out** with {card}. Cards left count against their holders:",
        name=voice.seat(last.closing.seat),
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
