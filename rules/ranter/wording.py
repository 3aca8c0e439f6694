"""What players read in Ranter Go Round."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.cards import PACK, Card, name
from rules.options import Option, Options, Value, complete
from rules.phrases import DRAW, PACK_LABEL, who_has_what
from rules.ranter.lesson import OPTIONS, lesson_for, rule
from rules.ranter.play import RanterEvent, RanterPlay, RanterShowdown, RanterView
from rules.scene import Counter, News, Recap, Scene, SceneSeat, Shown, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, listed, tr, trc, trn
from rules.voice import Voice, voiced, who
from rules.wording import Lesson, SceneWording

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


class RanterWording(SceneWording[RanterView]):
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

    def scene(self, view: RanterView) -> Scene:
        holds_card = bool(view.hand) and view.turn is not None
        return Scene(
            seats=tuple(self._seat(view, seat) for seat in range(view.size)),
            zones=(Zone("pack", hidden=len(PACK) - len(view.order), label=PACK_LABEL),),
            news=_news(view),
            showdown=_recap(view),
            hand=(Zone("hand", view.hand),) if holds_card else (),
            prompt=_prompt(view),
        )

    def _seat(self, view: RanterView, seat: int) -> SceneSeat:
        if not (lives := view.scores[seat]):
            return SceneSeat(badges=(self.final_score(view, seat),), is_out=True)
        return SceneSeat(face_down(1), (Counter("lives", tr("Lives"), lives, self.score(lives)),))

    def ask(self, view: RanterView) -> Ask:
        if not view.hand or view.turn is None:
            return OneOf()
        card = view.hand[0]
        change = DRAW if view.seat == view.dealer else Key("swap", tr("Swap {card}", card=name(card)), card)
        return OneOf((STAND, change), early=tuple(Key(move, _EARLY[move]) for move in RanterPlay().early(view)))

    def commentary(self, before: RanterView, played: Played, after: RanterView, voice: Voice) -> str:
        event = after.last.closing if after.last and played.seat == before.dealer else after.events[-1]
        mover, held = voice.seat(played.seat), voice.card(before.hand[0])
        if event.king:
            return voiced(_describe(event), voice)
        if played.card:
            return tr("{name} drew {new} in place of {old}.", name=mover, old=held, new=voice.card(played.card))
        if event.kind == "swapped":
            return tr("{name} swapped {old} for {new}.", name=mover, old=held, new=voice.card(after.hand[0]))
        return tr("{name} kept {card}.", name=mover, card=held)


def _news(view: RanterView) -> tuple[News, ...]:
    last, given = view.last, iter(view.parted_with)
    if not last:
        return numbered(view.number, _turns(view.events, view.seat, given))
    ended = [*_turns(last.events[:-1], view.seat, None), News(_closing(last), last.closing.seat)]
    if view.turn is None:
        return numbered(last.number, ended)
    return (*numbered(last.number, ended), *numbered(view.number, _turns(view.events, view.seat, given)))


def _turns(events: Sequence[RanterEvent], reader: int | None, given: Iterator[Card] | None) -> Iterator[News]:
    """`given` are the cards that the reader parted with, which a view forgets when the deal ends."""
    for event in events:
        is_neighbour = reader is not None and event.neighbour == reader
        is_own = is_neighbour or event.seat == reader
        text = _own_part(event, is_neighbour, given) if is_own and given else _describe(event)
        yield News(text, event.seat, is_lasting=is_neighbour or bool(event.king or event.cry))


def _describe(event: RanterEvent) -> str:
    mover = who(event.seat)
    if event.neighbour is None:
        if event.king:
            return tr("{name} drew {king}, so kept the old card.", name=mover, king=name(event.king))
        if event.kind == "stood":
            return tr("{name} stood.", name=mover)
        return tr("{name} drew from the pack.", name=mover)
    pair = {"name": mover, "other": who(event.neighbour)}
    if event.king:
        return tr("{name} tried to swap, but {other} showed {king}.", **pair, king=name(event.king))
    if event.cry:
        return tr("{name} swapped with {other}, who cried out: {cry}", **pair, cry=_CRIES[event.cry])
    return tr("{name} swapped with {other}.", **pair)


def _own_part(event: RanterEvent, is_neighbour: bool, given: Iterator[Card]) -> str:
    if is_neighbour and event.king:
        return tr("{name} tried to swap, so you showed your king.", name=who(event.seat))
    if is_neighbour:
        return tr("{name} took your {card}.", name=who(event.seat), card=name(next(given)))
    if event.neighbour is None:
        return tr("You stood.")
    if event.king:
        return tr("{name} showed a king, so you keep your card.", name=who(event.neighbour))
    return tr("You passed {card} to {name}.", card=name(next(given)), name=who(event.neighbour))


def _prompt(view: RanterView) -> str:
    if view.seat is None or not view.on_turn:
        return "" if view.seat is None or view.scores[view.seat] else tr("You are out of lives.")
    if view.is_safe:
        return tr("You are safe if you stand: the card taken from you is lower than this one.")
    if view.seat == view.dealer:
        return tr("You are the dealer: keep it, or draw from the pack.")
    return tr("Keep it, or swap with {name}.", name=who(view.order[view.order.index(view.seat) + 1]))


def _recap(view: RanterView) -> Recap | None:
    knockout = None if view.seat is None else view.knockout(view.seat)
    if not (showdown := knockout or view.last):
        return None
    turned = dict(zip(showdown.order, showdown.cards, strict=True))
    out = [seat for seat in showdown.losers if (fatal := view.knockout(seat)) and fatal.number == showdown.number]
    cards = who_has_what((seat, name(card)) for seat, card in turned.items())
    closing = _closing(showdown) if showdown.closing.seat != view.seat else ""
    shown = tuple(
        Shown(seat, (card,), _OUT if seat in out else tr("loses a life"), "lost")
        if seat in showdown.losers
        else Shown(seat, (card,), "")
        for seat, card in turned.items()
    )
    return Recap(
        tr("Showdown of deal {number}", number=showdown.number),
        (cards, joined(" ", (closing, *_verdict(showdown, out)))),
        shown,
        (_own_outcome(showdown, view.seat),) if view.seat in turned else (),
        deal=showdown.number,
        retold=1,
    )


def _closing(showdown: RanterShowdown) -> str:
    if showdown.closing.kind == "drew":
        return tr("{name} drew {card}.", name=who(showdown.closing.seat), card=name(showdown.cards[-1]))
    return _describe(showdown.closing)


def _verdict(showdown: RanterShowdown, out: list[int]) -> Iterator[str]:
    losers = listed([who(seat) for seat in showdown.losers])
    if not showdown.losers:
        yield tr("Everyone tied on their last life, so nobody loses it.")
    elif len(showdown.losers) > 1:
        yield tr("{names} tied for the lowest card, and each lost a life.", names=losers)
    else:
        card = name(showdown.cards[showdown.order.index(showdown.losers[0])])
        yield tr("{name} lost a life with the lowest card, {card}.", name=losers, card=card)
        if len(showdown.lowest) > 1:
            yield rule("ties", "last")
    if out:
        yield tr("Out: {names}.", names=listed([who(seat) for seat in out]))


def _own_outcome(showdown: RanterShowdown, seat: int) -> str:
    closing, drew = showdown.closing, ""
    if closing.seat == seat and closing.king:
        drew = tr("You drew {king}, so kept the old card.", king=name(closing.king))
    elif closing.seat == seat and closing.kind == "drew":
        drew = tr("You drew {card}.", card=name(showdown.cards[-1]))
    return joined(" ", (drew, tr("You lost a life.") if seat in showdown.losers else tr("You lost no life.")))
