"""What players read in Sweet Sixteen."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.cards import name
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, card_names, small, who_has_what
from rules.sixteen.lesson import COUNTING, GOING_OVER, OPTIONS, lesson_for, rule
from rules.sixteen.payments import GOAL, PRIZE_CARD, Payment, total_of
from rules.sixteen.play import Showdown, SixteenView, Turn
from rules.state import Played
from rules.text import joined, layout, listed, tr, trc, trn
from rules.wording import HandText, Key, Lesson, Recap, Shown, TableText, Voice, Wording, signed, spread

STAND = Key("stand", trc("take no more cards", "Stand"))
_RECENT_TURNS = 3


def name_of(move: str) -> str:
    if card := move.partition(":")[2]:
        return tr("Exchange {card}", card=name(card))
    return DRAW.label if move == "draw" else STAND.label


class SixteenWording(Wording[SixteenView]):
    units = ("chip", "chips")
    dealer_word = tr("banker")
    lesson = lesson_for(complete(OPTIONS, {}))
    tally_names = MappingProxyType({"sixteens": tr("Hands of exactly 16"), "net_chips": tr("Net chips won")})

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return rule(option.name, value)

    def heading(self, view: SixteenView) -> str:
        return tr("Deal {number} of {deals}", number=view.number, deals=view.size)

    def situation(self, view: SixteenView) -> str:
        return tr("Deal {number}, on a total of {total}", number=view.number, total=view.total)

    def score(self, score: int) -> str:
        return trn("{count} chip", "{count} chips", score)

    def chart_title(self) -> str:
        return tr("Chips after each deal")

    def move_name(self, move: str) -> str:
        return name_of(move)

    def table(self, view: SixteenView, voice: Voice) -> TableText:
        news = [_describe(turn, turn.seat != view.turn, voice) for turn in view.turns]
        centre = []
        for index, cuts in enumerate(view.cuts if view.number == 1 else ()):
            cards = who_has_what(((cut.seat, voice.card(cut.card)) for cut in cuts), voice)
            cut = tr("Cut again: {cards}", cards=cards) if index else tr("Lowest cut is banker: {cards}", cards=cards)
            centre.append(small(cut))
        return TableText(tuple(map(self.score, view.scores)), tuple(centre), tuple(filter(None, news)))

    def hand(self, view: SixteenView, voice: Voice) -> HandText:
        assert view.seat is not None
        if view.turn is None:
            return HandText((), ())
        chips = trn("You have {count} chip.", "You have {count} chips.", view.scores[view.seat])
        lines = [small(chips, COUNTING if view.number == 1 else "")]
        if view.on_turn:
            lines += [*_so_far(view, voice), *_holding(view, voice), _prompt(view)]
        elif view.hand:
            lines += [*_holding(view, voice), tr("You stood. The hands are shown when the banker has played.")]
        else:
            lines.append(tr("Your two cards come when your turn begins."))
        # The cards come last, so that a draw moves no button.
        cards = (
            Key(f"exchange:{card}", name_of(f"exchange:{card}") if len(view.hand) == 2 else name(card), card)
            for card in view.laid_out
        )
        return HandText(tuple(filter(None, lines)), (STAND, *([DRAW] if view.options["draws"] else []), *cards))

    def recap(self, view: SixteenView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        shown = tuple(_shown(last, seat) for seat in last.order)
        lines = (_settled(last, seat, voice) for seat in last.order)
        own = () if view.seat is None else (joined(" ", map(_explain, last.payments[view.seat])),)
        return Recap(tr("Showdown of deal {number}", number=last.number), (*lines, _verdict(last, voice)), shown, own)

    def commentary(self, before: SixteenView, played: Played, after: SixteenView, voice: Voice) -> str:
        who = voice.seat(played.seat)
        if not played.card:
            return tr("{name} stood on **{total}**.", name=who, total=before.total)
        new = {"name": who, "new": voice.card(played.card), "total": after.total}
        if played.move == "draw":
            return tr("{name} drew {new}, making {total}.", **new)
        return tr("{name} exchanged {old} for {new}, making {total}.", **new, old=voice.card(after.waste[-1]))


def _describe(turn: Turn, is_finished: bool, voice: Voice) -> str:
    who = voice.seat(turn.seat)
    exchanged = trn("{count} card exchanged", "{count} cards exchanged", turn.exchanged) if turn.exchanged else ""
    drawn = trn("{count} card drawn", "{count} cards drawn", turn.drew) if turn.drew else ""
    if not (changes := listed([change for change in (exchanged, drawn) if change])):
        return trc("take no more cards", "{name} stood.", name=who) if is_finished else ""
    if is_finished:
        return tr("{name} stood: {changes}.", name=who, changes=changes)
    return tr("{name}, so far: {changes}.", name=who, changes=changes)


def _so_far(view: SixteenView, voice: Voice) -> Iterator[str]:
    *earlier, own = view.turns
    if len(view.waste) > 1:
        yield small(tr("Thrown away: {cards}", cards=card_names(view.waste)))
    if own.drew:
        yield tr("You drew {card}.", card=name(view.hand[-1]))
    elif own.exchanged:
        yield tr("You exchanged {old} for {new}.", old=name(view.waste[-1]), new=name(view.hand[-1]))
    else:
        yield small(*(_describe(turn, True, voice) for turn in earlier[-_RECENT_TURNS:]))


def _holding(view: SixteenView, voice: Voice) -> tuple[str, str]:
    if view.total == GOAL:
        total = tr("Total **16**: sweet sixteen!")
    elif view.total > GOAL:
        total = tr("Total **{total}**, over 16", total=view.total)
    else:
        total = tr("Total **{total}**, under 16", total=view.total)
    return layout("## {}", spread(view.laid_out, voice)), total


def _prompt(view: SixteenView) -> str:
    """What may be done, and why any button is dead."""
    turn, most = view.turns[-1], int(view.options["exchanges"])
    if reason := _why_only_stand(view):
        return joined(" ", (reason, tr("Press Stand: nobody else can see your total.")))
    if view.total > GOAL:
        choice = tr("Over 16, you can only exchange a card or stand.")
    elif turn.drew:
        choice = tr("After a draw you can't exchange: draw again, or stand.")
    elif most and turn.exchanged == most:
        choice = tr("You have no exchanges left: draw, or stand.")
    elif most:
        choice = trn("You have {count} exchange left.", "You have {count} exchanges left.", most - turn.exchanged)
    else:
        choice = ""
    return joined(" ", (choice, GOING_OVER))


def _why_only_stand(view: SixteenView) -> str:
    turn, most = view.turns[-1], view.options["exchanges"]
    if view.total == GOAL:
        return tr("At 16 your hand is finished.")
    if view.total > GOAL and (turn.exchanged or turn.drew):
        return tr("Your new card left you over 16.")
    if not view.pack_size:
        return tr("The pack is empty.")
    return tr("You have no exchanges left.") if most and turn.exchanged == most and not view.options["draws"] else ""


def _settled(last: Showdown, seat: int, voice: Voice) -> str:
    hand, gain = last.hands[seat], _gain(last, seat)
    if gain < 0:
        paid = trn("pays {count} chip", "pays {count} chips", -gain)
    else:
        paid = trn("wins {count} chip", "wins {count} chips", gain)
    return layout("{} {} = **{}** · {}", voice.seat(seat), card_names(hand), total_of(hand), paid)


def _gain(last: Showdown, seat: int) -> int:
    return sum(payment.chips for payment in last.payments[seat])


def _verdict(last: Showdown, voice: Voice) -> str:
    best = [seat for seat in last.order if last.payments[seat][-1].reason in ("best", "shared best")]
    if not best:
        return tr("Everyone was over 16, so the prize for the best hand is unpaid.")
    names = listed([voice.seat(seat) for seat in best])
    return tr("**Best hand:** {names}, with {total}.", names=names, total=total_of(last.hands[best[0]]))


def _explain(payment: Payment) -> str:
    chips = abs(payment.chips)
    match payment.reason:
        case "sixteen":
            return trn("You won {count} chip for exactly 16.", "You won {count} chips for exactly 16.", chips)
        case "prize card":
            card = name(PRIZE_CARD)
            return trn(
                "You won {count} chip for 16 with {card}.",
                "You won {count} chips for 16 with {card}.",
                chips,
                card=card,
            )
        case "under":
            return tr("You paid 1 chip for being under 16.")
        case "over":
            return trn("You paid {count} chip for being over 16.", "You paid {count} chips for being over 16.", chips)
        case "best" | "shared best":
            return trn("The best hand won you {count} chip.", "The best hand won you {count} chips.", chips)


def _shown(last: Showdown, seat: int) -> Shown:
    total, gain = total_of(last.hands[seat]), _gain(last, seat)
    caption = f"{total} · {signed(gain)}"
    return Shown(seat, last.hands[seat], caption, "won" if gain > 0 else "lost" if total > GOAL else "")
