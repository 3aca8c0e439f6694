"""What players read in Spades."""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.kit.bid_wording import ONE_DEAL_RULE, TRICK_RULE, TRICKS_TAKEN, BiddingWording, bid_keys, side_needs, side_of
from rules.kit.bidding import BiddingView, PastDeal, bid_of, bids_in, of_side, partner_of
from rules.kit.tricks import tricks_taken
from rules.options import Option, Options, Value
from rules.scene import Counter, SceneSeat
from rules.spades.play import BAG_LIMIT, NIL, SEATS, SpadesPlay, are_spades_broken, bags_in, is_on_nil, still_needed
from rules.state import Played
from rules.text import joined, tr, trc, trn
from rules.voice import who
from rules.wording import Lesson, signed

# Translators: in Spades, a bid to take no trick at all.
_NIL = Key(f"bid:{NIL}", tr("Nil: no tricks"))
# Translators: in Spades, a bag is a trick beyond those that were bid.
ONLY_BAGS = tr("Your side has its tricks: any more are bags.")


def _ending(target: Value) -> str:
    if not target:
        return ONE_DEAL_RULE
    return tr("After a deal that takes a side to {target} or −{target}, the higher score wins.", target=target)


def _steps(target: Value) -> tuple[str, ...]:
    return (
        tr("Partners sit opposite, with 13 cards each."),
        tr("Each **bids** how many tricks they will take: count aces, kings and long spades. Partners' bids add up."),
        TRICK_RULE,
        tr("Spades are **trumps**, but may not be led until one has been played, unless you hold nothing else."),
        tr(
            "A side that takes its bid scores 10 a trick bid; otherwise it loses as much. Each extra trick is a "
            "**bag**: it scores 1, but every tenth costs 100."
        ),
        tr("A bid of **nil** wins 100 if you take no trick, and costs 100 if you take any."),
        _ending(target),
    )


class SpadesWording(BiddingWording):
    play = SpadesPlay()
    lesson = Lesson(
        pitch=tr("Bid your tricks with a partner, and take them. Spades are trumps. For 4."),
        steps=_steps(200),
        example=tr(
            "With A♠, K♠ and A♥ you bid 3, and your partner bids 2. Together you take 6 tricks, and score 51. "
            "With only 4 you would lose 50."
        ),
        choices=tr("The standard game ends at 200, not the usual 500. A nil's tricks count for its side."),
        first_time=tr("Bid about one trick for each ace, king and high spade. A spade beats any other suit."),
    )
    tally_names = MappingProxyType(
        {"tricks_taken": TRICKS_TAKEN, "contracts_made": tr("Bids made"), "nils_made": tr("Nils made")}
    )

    def lesson_for(self, options: Options) -> Lesson:
        return replace(self.lesson, steps=_steps(options["target"]))

    def rule(self, option: Option, value: Value) -> str:
        return _ending(value)

    def call_name(self, move: str) -> str:
        return _NIL.label if move == _NIL.move else super().call_name(move)

    def call_told(self, call: Played) -> str:
        return tr("{name} bid nil.", name=who(call.seat)) if call.move == _NIL.move else super().call_told(call)

    def call_prompt(self, view: BiddingView, seat: int) -> str:
        question = tr("How many tricks will you take?")
        if (partner := partner_of(seat)) not in view.bids:
            return question
        return joined(" ", (question, tr("Your partner bid {number}.", number=view.bids[partner])))

    def call_ask(self, view: BiddingView) -> Ask:
        return OneOf(bid_keys(bid for bid in map(bid_of, self.play.legal_calls(view)) if bid != NIL), apart=(_NIL,))

    def bid_counter(self, bid: int) -> Counter:
        counter, nil = super().bid_counter(bid), trc("a bid of no tricks", "nil")
        return replace(counter, value=nil, text=nil) if bid == NIL else counter

    def seat(self, view: BiddingView, seat: int) -> SceneSeat:
        shown = super().seat(view, seat)
        if not (bags := bags_in(view.scores[seat])) or view.turn is None:
            return shown
        # Translators: in Spades, a bag is a trick beyond those that were bid.
        counter = Counter("other", tr("Bags"), bags, trn("{count} bag", "{count} bags", bags), BAG_LIMIT, True)
        return replace(shown, counters=(*shown.counters, counter))

    def lead_prompt(self, view: BiddingView) -> str:
        if are_spades_broken(view) or self.play.playable(view) == view.hand:
            return super().lead_prompt(view)
        return tr("Your lead. No spades until one is played.")

    def aim(self, view: BiddingView, seat: int) -> str:
        if is_on_nil(view, seat):
            return tr("You bid nil: take no trick.")
        return side_needs(needed) if (needed := still_needed(view, seat)) > 0 else ONLY_BAGS

    def outcome(self, view: BiddingView, last: PastDeal) -> Iterator[str]:
        bids, taken = bids_in(last.calls), tricks_taken(last.tricks, SEATS)
        for side in range(2):
            contract, tricks, gain = of_side(bids, side), of_side(taken, side), last.gains[side]
            notes = [_nil_told(seat, taken[seat]) for seat in (side, partner_of(side)) if bids[seat] == NIL]
            if bags_in(view.scores[side] - gain) + tricks - contract >= BAG_LIMIT:
                notes.append(tr("Ten bags cost 100."))
            result = tr(
                "{names} bid {bid} and took {tricks}: {gain}.",
                names=side_of(side),
                bid=contract,
                tricks=tricks,
                gain=signed(gain),
            )
            yield joined(" ", (result, *notes))


def _nil_told(seat: int, taken: int) -> str:
    return tr("{name} failed at nil.", name=who(seat)) if taken else tr("{name} made nil.", name=who(seat))
