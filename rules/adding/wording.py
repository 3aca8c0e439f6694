"""What players read in Twenty-One and Twenty-Nine."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.adding import lessons
from rules.adding.lessons import COUNTING
from rules.adding.play import COUNT, AddingEvent, AddingResult, AddingView
from rules.ask import Ask, Key, OneOf
from rules.cards import PACK, Card, Cards, card_of, name
from rules.options import Option, Options, Value, complete
from rules.phrases import card_played, points_counter, who_has_what
from rules.scene import Counter, News, Recap, Scene, SceneSeat, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, labelled, layout, listed, tr, trn
from rules.voice import Voice, voiced, who
from rules.wording import Lesson, SceneWording


def play_name(move: str) -> str:
    return tr("Play {card}", card=name(card_of(move)))


class AddingWording(SceneWording[AddingView]):
    units = ("point", "points")
    # Translators: heads a list of who has taken a pile of cards in this deal.
    piles_word = tr("Stops")
    tally_names = MappingProxyType({"cards_taken": tr("Cards taken")})

    @abstractmethod
    def outcome(self, last: AddingResult) -> str: ...

    @abstractmethod
    def own_score(self, view: AddingView, seat: int) -> str: ...

    def score_counter(self, score: int) -> Counter:
        return points_counter(score)

    def own_gain(self, cards: int) -> str:
        return trn("You took {count} card in this deal.", "You took {count} cards in this deal.", cards)

    def rule(self, option: Option, value: Value) -> str:
        return lessons.rule(option.name, value)

    def move_name(self, move: str) -> str:
        return play_name(move)

    def situation(self, view: AddingView) -> str:
        return tr("Deal {number}, on a total of {total}", number=view.number, total=view.total)

    def scene(self, view: AddingView) -> Scene:
        seats = zip(view.held, view.scores, strict=True)
        zones = (Zone("pile", view.centre), Zone("aside", view.aside, label=tr("Set aside")))
        total = tr("Total {total} of {limit}", total=view.total, limit=view.limit)
        piles = [(event.taker, f"+{event.cards}") for event in view.events if event.taker is not None]
        unplayable = tuple(card for card in view.hand if view.on_turn and not view.fits(card))
        is_new = view.number == 1 and bool(view.hand) and all(play.seat != view.seat for play in view.plays)
        return Scene(
            seats=tuple(SceneSeat(face_down(held), (self.score_counter(score),)) for held, score in seats),
            zones=tuple(zone for zone in zones if zone.cards),
            counters=() if view.turn is None else (Counter("total", tr("Total"), view.total, total, view.limit),),
            notes=(labelled(self.piles_word, who_has_what(piles)),) if piles else (),
            news=_news(view),
            showdown=self._recap(view, view.last) if view.last else None,
            hand=(Zone("hand", view.hand),) if view.hand else (),
            unplayable=unplayable,
            reminders=(COUNTING,) if is_new else (),
            prompt=_prompt(view, unplayable) if view.on_turn else "",
        )

    def ask(self, view: AddingView) -> Ask:
        return OneOf(() if view.turn is None else tuple(_key(view, card) for card in view.hand))

    def _recap(self, view: AddingView, last: AddingResult) -> Recap:
        title = tr("End of deal {number}", number=last.number)
        lines = (_describe(last.closing, view.options, view.seat), self.outcome(last))
        own: tuple[str, ...] = ()
        if view.seat is not None:
            own = (joined(" ", (self.own_gain(last.taken[view.seat]), self.own_score(view, view.seat))),)
        return Recap(title, lines, own=own, deal=last.number, retold=1)

    def commentary(self, before: AddingView, played: Played, after: AddingView, voice: Voice) -> str:
        card = card_of(played.move)
        events = [event for event in after.events if event.after == len(after.plays)]
        if after.last and after.number != before.number:
            events = [after.last.closing]
        pieces = [layout("{} {} → {}", voice.seat(played.seat), voice.card(card), before.total + COUNT[card])]
        for event in events:
            score = "" if event.taker is None else layout("({})", self.score(after.scores[event.taker]))
            pieces.append(joined(" ", (voiced(_describe(event, before.options, None), voice), score)))
        return joined(" · ", pieces)


class TwentyOneWording(AddingWording):
    lesson = lessons.twenty_one_lesson(complete(lessons.TWENTY_ONE_OPTIONS, {}))

    def lesson_for(self, options: Options) -> Lesson:
        return lessons.twenty_one_lesson(options)

    def heading(self, view: AddingView) -> str:
        if target := view.options["target"]:
            return tr("Deal {number}, playing to {target}", number=view.number, target=target)
        return tr("One deal")

    def score(self, score: int) -> str:
        return trn("{count} point", "{count} points", score)

    def chart_title(self) -> str:
        return tr("Points after each deal")

    def outcome(self, last: AddingResult) -> str:
        return who_has_what(((seat, f"+{cards}") for seat, cards in enumerate(last.taken)))

    def own_score(self, view: AddingView, seat: int) -> str:
        return trn(
            "You have {count} point; the best of the others has {other}.",
            "You have {count} points; the best of the others has {other}.",
            view.scores[seat],
            other=max(score for other, score in enumerate(view.scores) if other != seat),
        )


class TwentyNineWording(AddingWording):
    units = ("card", "cards")
    piles_word = tr("Tricks")
    lesson = lessons.twenty_nine_lesson(complete(lessons.TWENTY_NINE_OPTIONS, {}))

    def lesson_for(self, options: Options) -> Lesson:
        return lessons.twenty_nine_lesson(options)

    def heading(self, view: AddingView) -> str:
        return tr("Deal {number} of {deals}", number=view.number, deals=view.options["deals"])

    def score(self, score: int) -> str:
        return trn("{count} card won", "{count} cards won", score)

    def chart_title(self) -> str:
        return tr("Cards won after each deal")

    def outcome(self, last: AddingResult) -> str:
        first, second = last.taken[:2]
        if first == second:
            return trn(
                "The deal is drawn, with {count} card to each side.",
                "The deal is drawn, with {count} cards to each side.",
                first,
            )
        side = 1 if second > first else 0
        return trn(
            "{names} won the deal, {count} card to {other}.",
            "{names} won the deal, {count} cards to {other}.",
            max(first, second),
            names=listed([who(side), who(side + 2)]),
            other=min(first, second),
        )

    def score_counter(self, score: int) -> Counter:
        return Counter("score", tr("Cards won"), score, self.score(score), is_shared=True)

    def own_gain(self, cards: int) -> str:
        return trn("Your side took {count} card in this deal.", "Your side took {count} cards in this deal.", cards)

    def own_score(self, view: AddingView, seat: int) -> str:
        return trn(
            "You and {partner} have won {count} card in all, and the other side {other}.",
            "You and {partner} have won {count} cards in all, and the other side {other}.",
            view.scores[seat],
            partner=who((seat + 2) % 4),
            other=view.scores[(seat + 1) % 4],
        )


def _prompt(view: AddingView, unplayable: Cards) -> str:
    if unplayable:
        return tr("Cards that would take it past {limit} can't be played.", limit=view.limit)
    return tr("Play any card.")


def _key(view: AddingView, card: Card) -> Key:
    made = f" → {view.total + COUNT[card]}" if view.on_turn and view.fits(card) else ""
    return Key(f"play:{card}", name(card) + made, card)


def _news(view: AddingView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view, view.plays, view.events))
    if view.last and view.last.number < view.number:
        return (*numbered(view.last.number, _story(view, view.last.plays, view.last.events)), *news)
    return news


def _story(view: AddingView, plays: Sequence[Played], events: Sequence[AddingEvent]) -> Iterator[News]:
    held = [len(PACK) // view.size] * view.size
    for count, (seat, move, _) in enumerate(plays, 1):
        held[seat] -= 1
        yield card_played(seat, card_of(move), view.seat, is_automatic=not held[seat])
        yield from (News(_describe(event, view.options, view.seat)) for event in events if event.after == count)


def _describe(event: AddingEvent, options: Options, reader: int | None) -> str:
    if event.seat == reader:
        stuck = tr("You could not play on {total}.", total=event.total)
    else:
        stuck = tr("{name} could not play on {total}.", name=who(event.seat), total=event.total)
    if event.kind == "skip":
        return stuck
    if event.taker is None:
        stuck = tr("Nobody could play on {total}.", total=event.total) if options["passing"] else stuck
        return joined(" ", (stuck, lessons.CARDS_LEFT))
    if event.taker == reader:
        took = trn("You took {count} card.", "You took {count} cards.", event.cards)
    else:
        took = trn("{name} took {count} card.", "{name} took {count} cards.", event.cards, name=who(event.taker))
    if event.kind == "stop":
        return joined(" ", (tr("Stop!"), stuck, took))
    return joined(" ", ("29!" if event.kind == "trick" else tr("The last pile goes to the dealer."), took))
