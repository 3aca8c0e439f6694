"""What players read in Euchre."""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.cards import SUITS, card_of, name
from rules.euchre.play import MAJORITY, TRICKS, EuchrePlay, contract_in, is_discarding, is_first_round
from rules.kit.bid_wording import ONE_DEAL_RULE, TRICK_RULE, BiddingWording, side_needs, side_of
from rules.kit.bidding import BiddingView, PastDeal, of_side
from rules.options import Option, Options, Value
from rules.phrases import DEALERS, card_key
from rules.scene import SceneSeat, Zone
from rules.state import Played
from rules.text import joined, tr, trc, trn
from rules.voice import who
from rules.wording import Lesson, signed

_CALLS = {
    "pass": trc("end a turn without playing", "Pass"),
    "partner": tr("With partner"),
    # Translators: in Euchre, to play the deal without one's partner.
    "alone": tr("Go alone"),
}
ALONE = tr("Alone, all five tricks score 4 rather than 2.")


def _rule(option: str, value: Value) -> str:
    if option == "stick":
        return tr("The dealer, who is last, must name one.") if value else tr("If all pass again, nobody scores.")
    if not value:
        return ONE_DEAL_RULE
    return trn("The first side to {count} point wins.", "The first side to {count} points wins.", int(value))


def _steps(options: Options) -> tuple[str, ...]:
    making = tr(
        "In turn, **pass** or make its suit **trumps**; the dealer then takes it and discards. If all pass, each may "
        "name another suit."
    )
    return (
        tr("Partners sit opposite, with five cards each from a pack of nines to aces. One more is turned up."),
        joined(" ", (making, _rule("stick", options["stick"]))),
        tr("The top trump is its **jack**. Then come the other jack of that colour, a trump too, and A, K, Q, 10, 9."),
        TRICK_RULE,
        tr("The side that made trumps scores 1 for three tricks, and 2 for all five. With fewer, the others score 2."),
        joined(" ", (tr("Whoever made trumps may play without their partner."), ALONE)),
        _rule("target", options["target"]),
    )


class EuchreWording(BiddingWording):
    play = EuchrePlay()
    lesson = Lesson(
        pitch=tr("Choose trumps, and take three of five tricks with your partner. For 4."),
        steps=_steps({"target": 10, "stick": True}),
        example=tr(
            "With ♥ as trumps, J♥ is highest and J♦ next. If ♥ is led, J♦ follows suit; if ♦ is led, it does not."
        ),
        choices=DEALERS,
        first_time=tr(
            "Make trumps with three or more of a suit. Its jack is highest, then the other jack of that colour."
        ),
    )
    tally_names = MappingProxyType(
        {
            "trumps_made": tr("Times trumps made"),
            "marches": tr("Deals with all five tricks"),
            # Translators: in Euchre, deals in which the other side made trumps and took fewer than three tricks.
            "euchres": tr("Opponents euchred"),
        }
    )

    def lesson_for(self, options: Options) -> Lesson:
        return replace(self.lesson, steps=_steps(options))

    def rule(self, option: Option, value: Value) -> str:
        if option.name == "stick" and value:
            return tr("If everyone else passes twice, the dealer must name trumps.")
        return _rule(option.name, value)

    def call_name(self, move: str) -> str:
        if move.startswith("discard:"):
            return tr("Discard {card}", card=name(card_of(move)))
        return _CALLS.get(move) or tr("Make {suit} trumps", suit=SUITS[move[-1]])

    def call_told(self, call: Played) -> str:
        verb, _, subject = call.move.partition(":")
        caller = who(call.seat)
        if verb == "trump":
            return tr("{name} made {suit} trumps.", name=caller, suit=SUITS[subject])
        if verb == "discard" and subject:
            return tr("{name} discarded {card}.", name=caller, card=name(subject))
        return {
            "pass": tr("{name} passed.", name=caller),
            "discard": tr("{name} took the card and discarded.", name=caller),
            "partner": tr("{name} plays with their partner.", name=caller),
            "alone": tr("{name} goes alone.", name=caller),
        }[verb]

    def call_prompt(self, view: BiddingView, seat: int) -> str:
        assert view.starter
        card, suit = name(view.starter), SUITS[view.starter[-1]]
        if is_discarding(view):
            return tr("You took {card}. Discard one of your other cards.", card=card)
        if contract_in(view.calls):
            return joined(" ", (tr("Play with your partner, or alone?"), ALONE))
        if not is_first_round(view.calls):
            can_pass = "pass" in self.play.legal_calls(view)
            return tr("Name another suit as trumps, or pass.") if can_pass else tr("As dealer, you must name trumps.")
        if seat == view.dealer:
            return tr("Make {suit} trumps and take {card}, or pass.", suit=suit, card=card)
        return tr("Make {suit} trumps, giving {card} to {name}, or pass.", suit=suit, card=card, name=who(view.dealer))

    def call_ask(self, view: BiddingView) -> Ask:
        if is_discarding(view):
            return OneOf(tuple(card_key("discard", card) for card in view.hand))
        return OneOf(tuple(Key(move, self.call_name(move)) for move in self.play.legal_calls(view)))

    def seat(self, view: BiddingView, seat: int) -> SceneSeat:
        shown, contract = super().seat(view, seat), contract_in(view.calls)
        if not contract or view.turn is None:
            return shown
        if seat == contract.sitting_out:
            return replace(shown, zones=(), badges=(tr("sitting out"),), is_out=True)
        badge = trc("playing without a partner", "alone") if contract.is_alone else tr("made trumps")
        return replace(shown, badges=(badge,)) if seat == contract.maker else shown

    def turned_up(self, view: BiddingView) -> tuple[Zone, ...]:
        return super().turned_up(view) if is_first_round(view.calls) and not contract_in(view.calls) else ()

    def notes(self, view: BiddingView) -> tuple[str, ...]:
        assert view.starter
        if view.tricks:
            return ()
        if not is_first_round(view.calls):
            return (tr("{card} was turned down.", card=name(view.starter)),)
        taken = tr("{name} took {card}.", name=who(view.dealer), card=name(view.starter))
        return (taken,) if contract_in(view.calls) and not is_discarding(view) else ()

    def aim(self, view: BiddingView, seat: int) -> str:
        ours, theirs = of_side(view.taken, seat), of_side(view.taken, (seat + 1) % view.size)
        return side_needs(MAJORITY - ours) if max(ours, theirs) < MAJORITY else ""

    def outcome(self, view: BiddingView, last: PastDeal) -> Iterator[str]:
        if not (contract := contract_in(last.calls)):
            yield tr("Everyone passed twice, so nobody scores.")
            return
        made, gain = contract.tricks_made(last.tricks), signed(max(last.gains))
        if made < MAJORITY:
            others = side_of((contract.maker + 1) % view.size)
            # Translators: in Euchre, they stopped the side that made trumps from taking three tricks.
            yield tr("{names} euchred the makers: {gain}.", names=others, gain=gain)
        elif contract.is_alone:
            yield tr(
                "{name} took {made} of {tricks} alone: {gain}.",
                name=who(contract.maker),
                made=made,
                tricks=TRICKS,
                gain=gain,
            )
        else:
            yield tr(
                "{names} took {made} of {tricks}: {gain}.",
                names=side_of(contract.maker),
                made=made,
                tricks=TRICKS,
                gain=gain,
            )
