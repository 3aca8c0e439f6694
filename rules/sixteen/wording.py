"""What players read in Sweet Sixteen."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.cards import name
from rules.kit.chips import ChipsWording, chips_counter
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, PACK_LABEL, card_names, who_has_what
from rules.scene import Mark, News, Recap, Scene, SceneSeat, Shown, Zone, face_down, numbered
from rules.sixteen.lesson import COUNTING, GOING_OVER, OPTIONS, lesson_for, rule
from rules.sixteen.payments import GOAL, PRIZE_CARD, Payment, total_of
from rules.sixteen.play import SixteenShowdown, SixteenTurn, SixteenView
from rules.state import Played
from rules.text import joined, layout, listed, tr, trc, trn
from rules.voice import Voice, who
from rules.wording import Lesson, signed

STAND = Key("stand", trc("take no more cards", "Stand"))


def name_of(move: str) -> str:
    if card := move.partition(":")[2]:
        return tr("Exchange {card}", card=name(card))
    return DRAW.label if move == "draw" else STAND.label


class SixteenWording(ChipsWording[SixteenView]):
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

    def move_name(self, move: str) -> str:
        return name_of(move)

    def scene(self, view: SixteenView) -> Scene:
        is_playing = view.seat is not None and view.turn is not None
        thrown = (tr("Thrown away: {cards}", cards=card_names(view.waste)),) if len(view.waste) > 1 else ()
        return Scene(
            seats=tuple(self._seat(view, seat) for seat in range(view.size)),
            zones=(Zone("pack", hidden=view.pack_size, label=PACK_LABEL),),
            # In a hand, the cuts could be taken for its cards.
            notes=tuple(_cuts(view)) if view.number == 1 and view.seat is None else (),
            news=_news(view),
            showdown=_recap(view.last, view.seat) if view.last else None,
            hand=(_holding(view),) if is_playing and view.hand else (),
            reminders=(COUNTING, *thrown) if is_playing and view.number == 1 else thrown,
            prompt=_prompt(view) if is_playing else "",
        )

    def _seat(self, view: SixteenView, seat: int) -> SceneSeat:
        held, chips = sum(2 + turn.drew for turn in view.turns if turn.seat == seat), view.scores[seat]
        return SceneSeat(face_down(held), (chips_counter(chips),))

    def ask(self, view: SixteenView) -> Ask:
        if view.turn is None:
            return OneOf()
        # The cards come last, so that a draw moves no button.
        cards = (
            Key(f"exchange:{card}", name_of(f"exchange:{card}") if len(view.hand) == 2 else name(card), card)
            for card in view.laid_out
        )
        return OneOf((STAND, *([DRAW] if view.options["draws"] else []), *cards))

    def commentary(self, before: SixteenView, played: Played, after: SixteenView, voice: Voice) -> str:
        mover = voice.seat(played.seat)
        if not played.card:
            return tr("{name} stood on **{total}**.", name=mover, total=before.total)
        new = {"name": mover, "new": voice.card(played.card), "total": after.total}
        if played.move == "draw":
            return tr("{name} drew {new}, making {total}.", **new)
        return tr("{name} exchanged {old} for {new}, making {total}.", **new, old=voice.card(after.waste[-1]))


def _cuts(view: SixteenView) -> Iterator[str]:
    for index, cuts in enumerate(view.cuts):
        cards = who_has_what((cut.seat, name(cut.card)) for cut in cuts)
        yield tr("Cut again: {cards}", cards=cards) if index else tr("Lowest cut is banker: {cards}", cards=cards)


def _news(view: SixteenView) -> tuple[News, ...]:
    news = list(_story(view.number, view.turns, view.turn))
    if view.on_turn and (own := _own_move(view)):
        news[-1] = News(own, view.seat)
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, _story(last.number, last.turns, None)), *numbered(view.number, news))
    return numbered(view.number, news)


def _story(number: int, turns: Sequence[SixteenTurn], on_turn: int | None) -> Iterator[News]:
    if number == 1 and turns:
        yield News(tr("The cut has chosen the first banker, and {name} begins.", name=who(turns[0].seat)))
    for turn in turns:
        for exchanged in range(1, turn.exchanged + 1):
            yield News(_describe(SixteenTurn(turn.seat, exchanged), is_finished=False), turn.seat, is_interim=True)
        for drew in range(1, turn.drew + 1):
            yield News(_describe(turn._replace(drew=drew), is_finished=False), turn.seat, is_interim=True)
        if turn.seat != on_turn:
            yield News(_describe(turn, is_finished=True), turn.seat)


def _describe(turn: SixteenTurn, *, is_finished: bool) -> str:
    exchanged = trn("{count} card exchanged", "{count} cards exchanged", turn.exchanged) if turn.exchanged else ""
    drawn = trn("{count} card drawn", "{count} cards drawn", turn.drew) if turn.drew else ""
    if not (changes := listed([change for change in (exchanged, drawn) if change])):
        return trc("take no more cards", "{name} stood.", name=who(turn.seat))
    if is_finished:
        return tr("{name} stood: {changes}.", name=who(turn.seat), changes=changes)
    return tr("{name}, so far: {changes}.", name=who(turn.seat), changes=changes)


def _own_move(view: SixteenView) -> str:
    """The latest move of a turn that goes on."""
    if view.turns[-1].drew:
        return tr("You drew {card}.", card=name(view.hand[-1]))
    if view.waste:
        return tr("You exchanged {old} for {new}.", old=name(view.waste[-1]), new=name(view.hand[-1]))
    return ""


def _holding(view: SixteenView) -> Zone:
    if view.total == GOAL:
        total = tr("Total 16: sweet sixteen!")
    elif view.total > GOAL:
        total = tr("Total {total}, over 16", total=view.total)
    else:
        total = tr("Total {total}, under 16", total=view.total)
    marks = (Mark(view.hand[-1], "new"),) if view.on_turn and _own_move(view) else ()
    return Zone("hand", view.laid_out, caption=total, marks=marks)


def _prompt(view: SixteenView) -> str:
    """What may be done, and why any button is dead."""
    if not view.hand:
        return tr("Your two cards come when your turn begins.")
    if not view.on_turn:
        return tr("You stood. The hands are shown when the banker has played.")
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


def _recap(last: SixteenShowdown, reader: int | None) -> Recap:
    return Recap(
        tr("Showdown of deal {number}", number=last.number),
        (*(_settled(last, seat) for seat in last.order), _verdict(last)),
        tuple(_shown(last, seat) for seat in last.order),
        () if reader is None else (joined(" ", map(_explain, last.payments[reader])),),
        deal=last.number,
    )


def _settled(last: SixteenShowdown, seat: int) -> str:
    hand, gain = last.hands[seat], _gain(last, seat)
    if gain < 0:
        paid = trn("pays {count} chip", "pays {count} chips", -gain)
    else:
        paid = trn("wins {count} chip", "wins {count} chips", gain)
    return layout("{} {} = {} · {}", who(seat), card_names(hand), total_of(hand), paid)


def _gain(last: SixteenShowdown, seat: int) -> int:
    return sum(payment.chips for payment in last.payments[seat])


def _verdict(last: SixteenShowdown) -> str:
    best = [seat for seat in last.order if last.payments[seat][-1].reason in ("best", "shared best")]
    if not best:
        return tr("Everyone was over 16, so the prize for the best hand is unpaid.")
    names = listed([who(seat) for seat in best])
    return tr("Best hand: {names}, with {total}.", names=names, total=total_of(last.hands[best[0]]))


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


def _shown(last: SixteenShowdown, seat: int) -> Shown:
    total, gain = total_of(last.hands[seat]), _gain(last, seat)
    caption = f"{total} · {signed(gain)}"
    return Shown(seat, last.hands[seat], caption, "won" if gain > 0 else "lost" if total > GOAL else "")
