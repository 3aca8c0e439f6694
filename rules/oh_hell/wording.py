"""What players read in Oh Hell."""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType

from rules.ask import Ask, OneOf
from rules.kit.bid_wording import ONE_DEAL_RULE, TRICK_RULE, TRICKS_TAKEN, BiddingWording, bid_keys
from rules.kit.bidding import BiddingView, PastDeal, bids_in
from rules.kit.tricks import tricks_taken
from rules.oh_hell.play import OhHellPlay, barred_bid, deals_in
from rules.options import Option, Options, Value
from rules.phrases import who_has_what
from rules.text import joined, labelled, noted, tr, trn
from rules.wording import Lesson, signed


def _rule(option: str, value: Value) -> str:
    if option == "cards":
        return trn("The first deal is of {count} card each.", "The first deal is of {count} cards each.", int(value))
    if value:
        return tr("Each later deal is of one card fewer, down to one. Then the highest total wins.")
    return ONE_DEAL_RULE


def _steps(options: Options) -> tuple[str, ...]:
    return (
        joined(" ", (_rule("cards", options["cards"]), tr("One more is turned up, and its suit is **trumps**."))),
        tr("Each **bids** how many tricks they will take. The dealer may not make the bids add up to the tricks."),
        TRICK_RULE,
        tr("Each trick scores 1, and taking **exactly** your bid scores 10 more."),
        _rule("countdown", options["countdown"]),
    )


class OhHellWording(BiddingWording):
    play = OhHellPlay()
    lesson = Lesson(
        pitch=tr("Say how many tricks you will take, and take exactly that many. For 3 to 7."),
        steps=_steps({"cards": 5, "countdown": True}),
        example=tr("With ♥ as trumps, you hold K♥ and A♣ and bid 2. Two tricks score 12, but three score only 3."),
        choices=tr("Oh Hell is scored in many ways, and this is our choice. A tie is shared."),
        first_time=tr("Bid about one trick for each ace and high trump. Once you have your tricks, avoid any more."),
    )
    tally_names = MappingProxyType({"tricks_taken": TRICKS_TAKEN, "exact_bids": tr("Bids made")})

    def lesson_for(self, options: Options) -> Lesson:
        return replace(self.lesson, steps=_steps(options))

    def rule(self, option: Option, value: Value) -> str:
        return _rule(option.name, value)

    def heading(self, view: BiddingView) -> str:
        if (deals := deals_in(view.options)) == 1:
            return tr("One deal")
        return tr("Deal {number} of {deals}", number=view.number, deals=deals)

    def notes(self, view: BiddingView) -> tuple[str, ...]:
        if not view.bids or view.trick:
            return ()
        tricks = self.play.cards_each(view.options, view.number)
        return (tr("Tricks bid so far: {bid} of {tricks}.", bid=sum(view.bids.values()), tricks=tricks),)

    def call_prompt(self, view: BiddingView, seat: int) -> str:
        question = tr("How many tricks will you take?")
        if (barred := barred_bid(view)) is None:
            return question
        return joined(" ", (question, tr("As dealer you can't bid {number}: someone must fail.", number=barred)))

    def call_ask(self, view: BiddingView) -> Ask:
        return OneOf(bid_keys(range(len(view.hand) + 1)))

    def aim(self, view: BiddingView, seat: int) -> str:
        if (needed := view.bids[seat] - view.taken[seat]) > 0:
            return trn("You need {count} more trick.", "You need {count} more tricks.", needed)
        return tr("You are over your bid, but each trick scores 1.") if needed else tr("You want no more tricks.")

    def outcome(self, view: BiddingView, last: PastDeal) -> Iterator[str]:
        bids, taken = bids_in(last.calls), tricks_taken(last.tricks, view.size)
        results = (noted(f"{taken[seat]}/{bids[seat]}", signed(gain)) for seat, gain in enumerate(last.gains))
        # Translators: heads figures such as 2/3, for two tricks taken and three bid.
        yield labelled(tr("Taken/bid"), who_has_what(enumerate(results)))
