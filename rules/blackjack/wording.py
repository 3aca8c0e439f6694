"""What players read in Blackjack."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.ask import Amount, Ask, Key, OneOf
from rules.blackjack.hands import BETS, GOAL, Box, is_natural, total_of
from rules.blackjack.lesson import OPTIONS, lesson_for, rule
from rules.blackjack.play import BlackjackPlay, BlackjackResult, BlackjackView, BoxMove
from rules.cards import Cards, name
from rules.kit.chips import BET, ChipsWording, bet_counter, bet_label, chips_counter, own_gain
from rules.options import Option, Options, Value, complete
from rules.phrases import card_names, who_has_what
from rules.scene import News, Recap, Scene, SceneSeat, Shown, Zone, numbered
from rules.state import Played
from rules.text import joined, labelled, layout, tr, trc
from rules.voice import Voice, voiced, who
from rules.wording import Lesson, signed

_LABELS = {
    "hit": trc("take a card, in blackjack", "Hit"),
    "stand": trc("take no more cards", "Stand"),
    "double": trc("blackjack", "Double"),
    "split": trc("blackjack", "Split"),
}
_BANK = trc("the house, in blackjack", "Bank")
_PRESETS = (2, 6, 10, 20)


def name_of(move: str) -> str:
    return _LABELS.get(move) or bet_label(int(move.removeprefix("bet:")))


class BlackjackWording(ChipsWording[BlackjackView]):
    # Translators: beside the name of whoever plays last in a deal.
    dealer_word = trc("beside a name", "plays last")
    lesson = lesson_for(complete(OPTIONS, {}))
    tally_names = MappingProxyType({"blackjacks": tr("Blackjacks"), "net_chips": tr("Net chips won")})

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return rule(option.name, value)

    def heading(self, view: BlackjackView) -> str:
        return tr("Deal {number} of {deals}", number=view.number, deals=view.options["deals"])

    def situation(self, view: BlackjackView) -> str:
        if not view.boxes:
            return joined(" · ", (super().situation(view), self.score(view.chips)))
        return joined(" · ", (super().situation(view), _total(view.box.cards), labelled(_BANK, card_names(view.bank))))

    def move_name(self, move: str) -> str:
        return name_of(move)

    def scene(self, view: BlackjackView) -> Scene:
        is_playing = view.turn is not None
        return Scene(
            seats=tuple(_seat(view, seat) for seat in range(view.size)),
            zones=(Zone("bank", view.bank, hidden=2 - len(view.bank), label=_BANK),) if is_playing else (),
            news=_news(view),
            showdown=_recap(view.last, view.seat) if view.last else None,
            hand=_zones(view, view.seat) if is_playing else (),
            prompt=_prompt(view, view.seat) if view.seat is not None and is_playing else "",
        )

    def ask(self, view: BlackjackView) -> Ask:
        if view.turn is None or view.chips < BETS[0]:
            return OneOf()
        if view.boxes or not view.on_turn:
            return OneOf(tuple(Key(move, label) for move, label in _LABELS.items()))
        assert view.seat is not None
        allowed, before = view.allowed_bets, view.last.bets[view.seat] if view.last else 0
        keys = [Key(f"bet:{before}", tr("Bet {amount} again", amount=before))] if before in allowed else []
        amounts = sorted({min(amount, allowed[-1]) for amount in _PRESETS} - {before})
        keys += [Key(f"bet:{amount}", bet_label(amount)) for amount in amounts]
        return Amount("bet", BET, allowed[0], allowed[-1], tuple(keys), allowed.step)

    def commentary(self, before: BlackjackView, played: Played, after: BlackjackView, voice: Voice) -> str:
        deal = after.last if after.last and after.last.number == before.number else after
        if before.boxes:
            return voiced(_told(deal.moves[-1]), voice)
        shown = labelled(_BANK, name(deal.bank[0])) if deal.bank else ""
        return voiced(joined(" ", (_bet(played.seat, deal.bets[played.seat]), shown)), voice)


def _total(cards: Cards, *, is_blackjack: bool = False) -> str:
    total = total_of(cards)
    if is_blackjack:
        return trc("21 in two cards", "blackjack")
    if total.best > GOAL:
        return trc("over 21, in blackjack", "{total}, bust", total=total.best)
    if total.is_soft and total.best < GOAL:
        return trc("with an ace as 11, in blackjack", "soft {total}", total=total.best)
    return str(total.best)


def _caption(box: Box) -> str:
    return _total(box.cards, is_blackjack=box.is_blackjack)


def _zones(view: BlackjackView, seat: int | None) -> tuple[Zone, ...]:
    boxes = [box for box in view.boxes if box.seat == seat]
    active = view.box if seat == view.turn and len(boxes) > 1 else None
    return tuple(Zone("hand", box.cards, caption=_caption(box), is_active=box is active) for box in boxes)


def _seat(view: BlackjackView, seat: int) -> SceneSeat:
    chips = chips_counter(view.scores[seat])
    if view.scores[seat] < BETS[0]:
        return SceneSeat(counters=(chips,), badges=(tr("out"),), is_out=True)
    if view.turn is None or (seat in view.acting and not view.boxes):
        return SceneSeat(counters=(chips,))
    if not view.boxes:
        return SceneSeat(counters=(chips,), badges=(trc("has placed a bet", "ready"),))
    return SceneSeat(_zones(view, seat), (chips, bet_counter(sum(box.stake for box in view.boxes if box.seat == seat))))


def _news(view: BlackjackView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view.bets, view.moves)) if view.boxes else ()
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, _story(last.bets, last.moves)), *news)
    return news


def _story(bets: Sequence[int], moves: Sequence[BoxMove]) -> Iterator[News]:
    if len(bets) == 1:
        yield News(_bet(0, bets[0]), 0)
    else:
        yield News(tr("Bets: {bets}.", bets=who_has_what((seat, str(bet)) for seat, bet in enumerate(bets) if bet)))
    for move in moves:
        yield News(_told(move), move.box.seat, is_automatic=move.verb == "hit" and len(move.box.cards) == 2)


def _bet(seat: int, chips: int) -> str:
    return tr("{name} bet {amount}.", name=who(seat), amount=chips)


def _told(move: BoxMove) -> str:
    player, card, total = who(move.box.seat), name(move.box.cards[-1]), _caption(move.box)
    if move.verb == "split":
        return trc("blackjack", "{name} split.", name=player)
    if move.verb == "stand":
        return tr("{name} stood on {total}.", name=player, total=total)
    if move.verb == "double":
        return trc("blackjack", "{name} doubled and drew {card}: {total}.", name=player, card=card, total=total)
    return trc("blackjack", "{name} drew {card}: {total}.", name=player, card=card, total=total)


def _recap(last: BlackjackResult, reader: int | None) -> Recap:
    shown = [_shown(box, box.gain(last.bank)) for box in last.boxes]
    bank = Zone("bank", last.bank, label=_BANK, caption=_total(last.bank, is_blackjack=is_natural(last.bank)))
    lines = [layout("{} {} · {}", who(each.seat), card_names(each.cards), each.caption) for each in shown]
    return Recap(
        tr("Showdown of deal {number}", number=last.number),
        (layout("{} {} · {}", _BANK, card_names(last.bank), bank.caption), *lines),
        tuple(shown),
        (own_gain(last.gain(reader)),) if reader is not None and last.bets[reader] else (),
        (bank,),
        deal=last.number,
        retold=len(last.moves) + 1,
    )


def _shown(box: Box, gain: int) -> Shown:
    caption = joined(" · ", (_caption(box), signed(gain)))
    return Shown(box.seat, box.cards, caption, "won" if gain > 0 else "lost" if gain else "")


def _prompt(view: BlackjackView, seat: int) -> str:
    if view.chips < BETS[0]:
        return tr("You have too few chips to bet.")
    if not view.boxes:
        if view.on_turn:
            return tr("Place your bet.")
        return tr("You bet {amount}. The cards come when everyone has bet.", amount=view.bets[seat])
    if not view.on_turn:
        return ""
    if len(view.box.cards) == 2 and "double" not in BlackjackPlay().legal(view):
        return tr("Hit or stand? You have too few chips for a second bet.")
    return tr("Hit or stand?")
