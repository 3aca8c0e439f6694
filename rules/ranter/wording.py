"""What players read in Ranter Go Round."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.cards import name
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, small, who_has_what
from rules.ranter.lesson import OPTIONS, lesson_for, rule
from rules.ranter.play import Event, RanterPlay, RanterView, Showdown
from rules.state import Played
from rules.text import joined, layout, listed, tr, trc, trn
from rules.wording import HandText, Key, Lesson, Recap, Shown, TableText, Voice, Wording

RECENT_EVENTS = 5
STAND = Key("stand", trc("keep the cards that one has", "Stand"))
MOVE_NAMES = {"stand": STAND.label, "swap": trc("trade cards with the next player", "Swap"), "draw": DRAW.label}

_EARLY = {
    "stand": tr("Stand, unless my card changes"),
    "swap": tr("Swap, unless my card changes"),
    "draw": tr("Draw, unless my card changes"),
}
# Translators: called out by a player whose card of this rank has just been taken.
_CRIES = {1: tr("An ace!"), 2: tr("A two!"), 3: tr("A three!")}
_OUT = trc("has no lives left", "out")


class RanterWording(Wording[RanterView]):
    units = ("life", "lives")
    lesson = lesson_for(complete(OPTIONS, {}))
    tally_names = MappingProxyType({"lives_lost": tr("Lives lost")})

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_for(options)

    def rule(self, option: Option, value: Value) -> str:
        return rule(option.name, value)

    def score(self, score: int) -> str:
        return trn("{count} life", "{count} lives", score)

    def final_score(self, view: RanterView, seat: int) -> str:
        if lives := view.scores[seat]:
            return trn("{count} life left", "{count} lives left", lives)
        knockout = view.knockout(seat)
        return tr("out in deal {number}", number=knockout.number) if knockout else _OUT

    def chart_title(self) -> str:
        return tr("Lives after each deal")

    def move_name(self, move: str) -> str:
        return MOVE_NAMES[move]

    def table(self, view: RanterView, voice: Voice) -> TableText:
        standing = tuple(
            f"{'❤️' * lives} {lives}" if lives else self.final_score(view, seat)
            for seat, lives in enumerate(view.scores)
        )
        return TableText(standing, news=tuple(_describe(event, voice) for event in _news(view)))

    def hand(self, view: RanterView, voice: Voice) -> HandText:
        assert view.seat is not None
        if not (lives := view.scores[view.seat]):
            return HandText((tr("You are out of lives."),), ())
        if view.turn is None:
            return HandText((), ())
        card, others = view.hand[0], [event for event in _news(view) if event.neighbour != view.seat]
        lines = (
            small(trn("You have {count} life.", "You have {count} lives.", lives)),
            small(*(_describe(event, voice) for event in others)) if view.on_turn else "",
            *_own_story(view, view.seat, voice),
            layout("## {}", voice.card(card)),
            _prompt(view, view.seat, voice) if view.on_turn else "",
        )
        change = DRAW if view.seat == view.dealer else Key("swap", tr("Swap {card}", card=name(card)), card)
        early = tuple(Key(move, _EARLY[move]) for move in RanterPlay().early(view))
        return HandText(tuple(filter(None, lines)), (STAND, change), early)

    def recap(self, view: RanterView, voice: Voice) -> Recap | None:
        knockout = None if view.seat is None else view.knockout(view.seat)
        if not (showdown := knockout or view.last):
            return None
        turned = dict(zip(showdown.order, showdown.cards, strict=True))
        out = [seat for seat in showdown.losers if view.knockout(seat) == showdown]
        cards = who_has_what(((seat, voice.card(card)) for seat, card in turned.items()), voice)
        closing = _closing(showdown, voice) if showdown.closing.seat != view.seat else ""
        shown = tuple(
            Shown(seat, (card,), _OUT if seat in out else tr("loses a life"), "lost")
            if seat in showdown.losers
            else Shown(seat, (card,), "")
            for seat, card in turned.items()
        )
        return Recap(
            tr("Showdown of deal {number}", number=showdown.number),
            (cards, joined(" ", (closing, *_verdict(showdown, out, voice)))),
            shown,
            (_own_outcome(showdown, view.seat),) if view.seat in turned else (),
        )

    def commentary(self, before: RanterView, played: Played, after: RanterView, voice: Voice) -> str:
        event = after.last.closing if after.last and played.seat == before.dealer else after.events[-1]
        who, held = voice.seat(played.seat), voice.card(before.hand[0])
        if event.king:
            return _describe(event, voice)
        if played.card:
            return tr("{name} drew {new} in place of {old}.", name=who, old=held, new=voice.card(played.card))
        if event.kind == "swapped":
            return tr("{name} swapped {old} for {new}.", name=who, old=held, new=voice.card(after.hand[0]))
        return tr("{name} kept {card}.", name=who, card=held)


def _news(view: RanterView) -> list[Event]:
    """The latest turns, and every earlier one that gave a card away."""
    first_recent = len(view.events) - RECENT_EVENTS
    return [event for index, event in enumerate(view.events) if index >= first_recent or event.king or event.cry]


def _describe(event: Event, voice: Voice) -> str:
    who = voice.seat(event.seat)
    if event.neighbour is None:
        if event.king:
            return tr("{name} drew {king}, so kept the old card.", name=who, king=voice.card(event.king))
        return tr("{name} stood.", name=who) if event.kind == "stood" else tr("{name} drew from the pack.", name=who)
    pair = {"name": who, "other": voice.seat(event.neighbour)}
    if event.king:
        return tr("{name} tried to swap, but {other} showed {king}.", **pair, king=voice.card(event.king))
    if event.cry:
        return tr("{name} swapped with {other}, who cried out: **{cry}**", **pair, cry=_CRIES[event.cry])
    return tr("{name} swapped with {other}.", **pair)


def _own_story(view: RanterView, seat: int, voice: Voice) -> Iterator[str]:
    given = map(name, view.parted_with)
    for event in view.events:
        if event.neighbour == seat and event.king:
            yield tr("{name} tried to swap, so you showed your king.", name=voice.seat(event.seat))
        elif event.neighbour == seat:
            yield tr("{name} took your {card}.", name=voice.seat(event.seat), card=next(given))
        elif event.seat != seat:
            continue
        elif event.neighbour is None:
            yield tr("You stood.")
        elif event.king:
            yield tr("{name} showed a king, so you keep your card.", name=voice.seat(event.neighbour))
        else:
            yield tr("You passed {card} to {name}.", card=next(given), name=voice.seat(event.neighbour))


def _prompt(view: RanterView, seat: int, voice: Voice) -> str:
    if view.is_safe:
        return tr("**You are safe** if you stand: the card taken from you is lower than this one.")
    if seat == view.dealer:
        return tr("You are the dealer: keep it, or draw from the pack.")
    return tr("Keep it, or swap with {name}.", name=voice.seat(view.order[view.order.index(seat) + 1]))


def _closing(showdown: Showdown, voice: Voice) -> str:
    if showdown.closing.kind == "drew":
        return tr("{name} drew {card}.", name=voice.seat(showdown.closing.seat), card=name(showdown.cards[-1]))
    return _describe(showdown.closing, voice)


def _verdict(showdown: Showdown, out: list[int], voice: Voice) -> Iterator[str]:
    losers = listed([voice.seat(seat) for seat in showdown.losers])
    if not showdown.losers:
        yield tr("Everyone tied on their last life, so nobody loses it.")
    elif len(showdown.losers) > 1:
        yield tr("{names} tied for the lowest card, and each **lost a life**.", names=losers)
    else:
        card = name(showdown.cards[showdown.order.index(showdown.losers[0])])
        yield tr("{name} **lost a life** with the lowest card, {card}.", name=losers, card=card)
        if len(showdown.lowest) > 1:
            yield rule("ties", "last")
    if out:
        yield tr("**Out:** {names}.", names=listed([voice.seat(seat) for seat in out]))


def _own_outcome(showdown: Showdown, seat: int) -> str:
    closing, drew = showdown.closing, ""
    if closing.seat == seat and closing.king:
        drew = tr("You drew {king}, so kept the old card.", king=name(closing.king))
    elif closing.seat == seat and closing.kind == "drew":
        drew = tr("You drew {card}.", card=name(showdown.cards[-1]))
    return joined(" ", (drew, tr("You **lost a life**.") if seat in showdown.losers else tr("You lost no life.")))
