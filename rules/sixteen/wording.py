"""What players read in Sweet Sixteen."""

from rules.cards import name
from rules.sixteen.payments import GOAL, Payment, total_of
from rules.sixteen.play import Showdown, SixteenPlay, SixteenView, Turn
from rules.wording import HandText, Key, Lesson, Recap, Shown, TableText, Voice, Wording, signed, spread

_REASONS = {
    "sixteen": "for exactly 16",
    "prize card": "for 16 with the eight of diamonds",
    "under": "for being under 16",
    "over": "for the points over 16",
    "best": "for the best hand",
    "shared best": "for a share of the best hand",
}


class SixteenWording(Wording[SixteenView]):
    units = ("chip", "chips")
    deal_word = "Round"
    dealer_word = "banker"
    lesson = Lesson(
        pitch="Make exactly 16 and win chips from the bank. For 2 to 10.",
        steps=(
            "Your turn brings two cards. Aces count 1, court cards 10. There are no sixes, and no eight but 8♦.",
            "Press a card to **exchange** it, as often as you like. Then **Draw** more if you wish, and **Stand**.",
            "Exactly 16 wins a chip for each player, or two with 8♦. Under 16 costs 1; over costs 1 a point.",
            "The best hand not over 16 wins 10 more. Everyone banks once, and most chips wins.",
        ),
        example="You hold K♠ 9♥, which is 19. You exchange K♠ and get 4♣, making 13, then draw 3♦ for 16 and stand.",
        choices="Lowest cut banks first and plays last. A hand dealt over 16 may be exchanged, but going over later "
        "ends your changes. Ties share, and chips can go into debt.",
        first_time="Aim for exactly 16: press a card to exchange it, Draw to add one, and Stand when you're done.",
    )

    def heading(self, view: SixteenView) -> str:
        return f"Round {view.number} of {view.size}"

    def table(self, view: SixteenView, voice: Voice) -> TableText:
        news = [_describe(turn, turn.seat != view.turn, voice) for turn in view.turns]
        centre = []
        if view.number == 1:
            for index, cuts in enumerate(view.cuts):
                cards = " · ".join(f"{voice.seat(cut.seat)} {voice.card(cut.card)}" for cut in cuts)
                centre.append(f"-# {'Cut again' if index else 'Cut for banker'}: {cards}")
        return TableText(tuple(map(self.score, view.scores)), tuple(centre), tuple(filter(None, news)))

    def hand(self, view: SixteenView, voice: Voice) -> HandText:
        assert view.seat is not None
        lines = ["Your two cards come when your turn begins."]
        if view.hand:
            verdict = "sweet sixteen!" if view.total == GOAL else "over 16" if view.total > GOAL else "under 16"
            lines = [f"## {spread(view.hand, voice)}", f"Total **{view.total}**, {verdict}"]
        if view.on_turn:
            lines.append(_prompt(SixteenPlay().legal(view)))
            if view.waste:
                lines.append(f"-# Thrown away: {' '.join(map(name, view.waste))}")
        if view.last:
            lines.append(f"-# Last round: {_explain(view.last.payments[view.seat])}.")
        lines.append(f"-# You have {self.score(view.scores[view.seat])}.")
        cards = (Key(f"exchange:{card}", name(card), card) for card in view.hand if len(view.hand) == 2)
        draw = [Key("draw", "Draw")] if view.options["draws"] else []
        return HandText(tuple(lines), (*cards, *draw, Key("stand", "Stand")))

    def recap(self, view: SixteenView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        lines = []
        for seat in last.order:
            hand = last.hands[seat]
            lines.append(f"{voice.seat(seat)} {' '.join(map(name, hand))} = **{total_of(hand)}**")
            lines.append(f"-# {_explain(last.payments[seat])} → {self.score(view.scores[seat])}")
        if all(total_of(hand) > GOAL for hand in last.hands):
            lines.append("Everyone was over 16, so the prize for the best hand is unpaid.")
        return Recap(f"Showdown of round {last.number}", tuple(lines), tuple(_shown(last, seat) for seat in last.order))


def _describe(turn: Turn, is_finished: bool, voice: Voice) -> str:
    deeds = [f"{verb} {cards}" for verb, cards in (("exchanged", turn.exchanged), ("drew", turn.drew)) if cards]
    if is_finished:
        return f"{voice.seat(turn.seat)} {', '.join(deeds)}{' and ' if deeds else ''}stood."
    return f"{voice.seat(turn.seat)} {', '.join(deeds)} so far." if deeds else ""


def _prompt(legal: tuple[str, ...]) -> str:
    if legal == ("stand",):
        return "Press Stand to end your turn. Nobody else can see your total."
    exchange = "Press a card to exchange it, " if legal[-1].startswith("exchange") else ""
    draw = ("draw another, " if exchange else "Draw another card, ") if "draw" in legal else ""
    return f"{exchange}{draw}or stand."


def _explain(payments: tuple[Payment, ...]) -> str:
    return ", ".join(f"{signed(payment.chips)} {_REASONS[payment.reason]}" for payment in payments)


def _shown(last: Showdown, seat: int) -> Shown:
    total, gain = total_of(last.hands[seat]), sum(payment.chips for payment in last.payments[seat])
    caption = f"{total} · {signed(gain)}"
    return Shown(seat, last.hands[seat], caption, "won" if gain > 0 else "lost" if total > GOAL else "")
