"""What players read in Hold'em."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.ask import Amount, Ask, Key, OneOf
from rules.holdem.lesson import CATEGORIES, OPTIONS, lesson_for, rule
from rules.holdem.play import HoldemView
from rules.holdem.pots import pots_of
from rules.holdem.ranking import category_of
from rules.holdem.telling import BOARD, STREETS, pot_name, recap, story, told, turned_up
from rules.kit.chips import BET, ChipsWording, bet_counter, bet_label, chips_counter
from rules.options import Option, Options, Value, complete
from rules.phrases import card_names
from rules.scene import Counter, News, Scene, SceneSeat, Zone, face_down, numbered
from rules.state import FORMALITY, Played
from rules.text import joined, labelled, tr, trc
from rules.voice import Voice, voiced
from rules.wording import Lesson

FOLD = Key("fold", trc("poker", "Fold"))
CHECK = Key("check", trc("poker", "Check"))
CALL = Key("call", trc("poker", "Call"))
PROCEED = Key(FORMALITY, tr("Show the hands"))
_RAISE_TO = trc("poker", "Raise to")


def name_of(move: str) -> str:
    if amount := move.partition(":")[2]:
        return trc("poker", "Raise to {amount}", amount=amount)
    return next(key.label for key in (FOLD, CHECK, CALL, PROCEED) if key.move == move)


def name_in(view: HoldemView, move: str) -> str:
    """The first raise of a street is called a bet."""
    amount = move.partition(":")[2]
    return bet_label(int(amount)) if amount and not view.betting.highest else name_of(move)


def presets(view: HoldemView) -> dict[int, str]:
    """The raises that are one press away, rising, each with its label."""
    betting, seat = view.betting, view.mover
    if not (allowed := betting.raises(seat)):
        return {}
    least, half, pot, most = allowed[0], betting.raise_of(seat, 0.5), betting.raise_of(seat, 1), allowed[-1]
    return {
        least: name_in(view, f"raise:{least}"),
        **({half: trc("a poker bet", "½ pot: {amount}", amount=half)} if half > least else {}),
        **({pot: labelled(pot_name(0, 1), pot)} if pot > least else {}),
        most: trc("a poker bet", "All in: {amount}", amount=most),
    }


class HoldemWording(ChipsWording[HoldemView]):
    lesson = lesson_for(complete(OPTIONS, {}))
    tally_names = MappingProxyType(
        {"deals_won": tr("Deals won"), "best_deal": tr("Most chips won in a deal"), "net_chips": tr("Net chips won")}
    )

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return rule(option.name, value)

    def heading(self, view: HoldemView) -> str:
        deals, blind = view.options["deals"], view.betting.blind
        deal = tr("Deal {number} of {deals}", number=view.number, deals=deals) if deals else super().heading(view)
        return joined(" · ", (deal, trc("poker", "Blinds {small}/{big}", small=blind // 2, big=blind)))

    def situation(self, view: HoldemView) -> str:
        street = STREETS[view.betting.street]
        where = labelled(street, card_names(view.board)) if view.board else street
        return joined(" · ", (super().situation(view), where, labelled(pot_name(0, 1), view.betting.pot)))

    def move_name(self, move: str) -> str:
        return name_of(move)

    def choice_name(self, view: HoldemView, move: str) -> str:
        return name_in(view, move)

    def scene(self, view: HoldemView) -> Scene:
        is_playing = view.turn is not None
        made = CATEGORIES[category_of(view.hand + view.board)] if view.on_turn else ""
        return Scene(
            seats=tuple(_seat(view, seat) for seat in range(view.size)),
            zones=(Zone("board", view.board, hidden=5 - len(view.board), label=BOARD),) if is_playing else (),
            counters=tuple(_pots(view)) if is_playing else (),
            news=_news(view),
            showdown=recap(view.last, view.seat) if view.last else None,
            hand=(Zone("hand", view.hand, caption=made),) if view.hand and is_playing else (),
            prompt=_prompt(view, view.seat) if view.seat is not None and is_playing else "",
        )

    def ask(self, view: HoldemView) -> Ask:
        if not view.on_turn:
            return OneOf((FOLD, CHECK) if view.turn is not None and view.seat in view.betting.live else ())
        betting, seat = view.betting, view.mover
        if betting.speaker is None:
            return OneOf((PROCEED,))
        call = Key("call", trc("poker", "Call {amount}", amount=betting.owed(seat)))
        plain = (FOLD, call if betting.owed(seat) else CHECK)
        if not (allowed := betting.raises(seat)):
            return OneOf(plain)
        keys = tuple(Key(f"raise:{amount}", label) for amount, label in presets(view).items())
        return Amount("raise", _RAISE_TO if betting.highest else BET, allowed[0], allowed[-1], keys, others=plain)

    def commentary(self, before: HoldemView, played: Played, after: HoldemView, voice: Voice) -> str:
        action = before.betting.after(played.seat, played.move).actions[-1]
        board = after.last.board if after.last and after.last.number == before.number else after.board
        return voiced(joined(" ", (told(action), *turned_up(board, action.street))), voice)


def _seat(view: HoldemView, seat: int) -> SceneSeat:
    betting = view.betting
    if not view.scores[seat]:
        return SceneSeat(counters=(chips_counter(0),), badges=(tr("out"),), is_out=True)
    if view.turn is None:
        return SceneSeat(counters=(chips_counter(view.scores[seat]),))
    counters = (chips_counter(betting.stacks[seat]),)
    if seat not in betting.live:
        return SceneSeat(counters=counters, badges=(trc("beside a name, in poker", "folded"),), is_out=True)
    bet = [bet_counter(betting.bets[seat])] if betting.bets[seat] else []
    badges = () if betting.stacks[seat] else (trc("beside a name, in poker", "all in"),)
    return SceneSeat(face_down(2), (*counters, *bet), badges)


def _pots(view: HoldemView) -> Iterator[Counter]:
    pots = pots_of(view.betting)
    for index, pot in enumerate(pots):
        label = pot_name(index, len(pots))
        yield Counter("pot", label, pot.chips, labelled(label, pot.chips))


def _news(view: HoldemView) -> tuple[News, ...]:
    news = numbered(view.number, story(view.betting.actions, view.board))
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, story(last.actions, last.board)), *news)
    return news


def _prompt(view: HoldemView, seat: int) -> str:
    betting = view.betting
    if not view.hand:
        return tr("You have no chips left.")
    if seat not in betting.live:
        return tr("You folded, and are back in the next deal.")
    if not view.on_turn:
        return ""
    if betting.speaker is None:
        return tr("The blinds leave nothing to bet on.")
    if not (owed := betting.owed(seat)):
        return tr("You owe nothing, so you can check.")
    if owed == betting.stacks[seat]:
        return tr("To call, you must go all in.")
    return tr("It costs {amount} to stay in.", amount=owed)
