"""What players read in Twenty-One and Twenty-Nine."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from types import MappingProxyType

from rules.adding import lessons
from rules.adding.lessons import COUNTING
from rules.adding.play import COUNT, AddingView, DealResult, Event, card_of
from rules.cards import Card, name
from rules.options import Option, Options, Value, complete
from rules.phrases import small, who_has_what
from rules.state import Played
from rules.text import joined, labelled, layout, listed, tr, trn
from rules.wording import HandText, Key, Lesson, Recap, TableText, Voice, Wording, spread

_STORY_LINES = 5


def play_name(move: str) -> str:
    return tr("Play {card}", card=name(card_of(move)))


class AddingWording(Wording[AddingView]):
    units = ("point", "points")
    # Translators: heads a list of who has taken a pile of cards in this deal.
    piles_word = tr("Stops")
    tally_names = MappingProxyType({"cards_taken": tr("Cards taken")})

    @abstractmethod
    def outcome(self, last: DealResult, voice: Voice) -> str: ...

    @abstractmethod
    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str: ...

    def own_gain(self, cards: int) -> str:
        return trn("You took {count} card in this deal.", "You took {count} cards in this deal.", cards)

    def rule(self, option: Option, value: Value) -> str:
        return lessons.rule(option.name, value)

    def move_name(self, move: str) -> str:
        return play_name(move)

    def situation(self, view: AddingView) -> str:
        return tr("Deal {number}, on a total of {total}", number=view.number, total=view.total)

    def table(self, view: AddingView, voice: Voice) -> TableText:
        played = len(view.plays)
        piles = [
            (event.taker, f"+{event.cards}")
            for event in view.events
            if event.taker is not None and event.after < played
        ]
        centre = (
            _total(view) if view.turn is not None else "",
            spread(view.centre, voice),
            _set_aside(view, voice),
            small(labelled(self.piles_word, who_has_what(piles, voice))) if piles else "",
        )
        news = [
            tr("{name} played {card}.", name=voice.seat(play.seat), card=voice.card(card_of(play.move)))
            for play in view.plays[-1:]
        ]
        news += [_describe(event, view.options, None, voice) for event in view.events if event.after == played]
        return TableText(tuple(map(self.score, view.scores)), tuple(filter(None, centre)), tuple(news))

    def hand(self, view: AddingView, voice: Voice) -> HandText:
        assert view.seat is not None
        if view.turn is None:
            return HandText((), ())
        since = max((count for count, play in enumerate(view.plays, 1) if play.seat == view.seat), default=0)
        lines = [] if since else [small(COUNTING) if view.number == 1 else "", _set_aside(view, voice)]
        if view.on_turn:
            # Until the seat's first move, the recap gives its score.
            lines.append(small(self.own_score(view, view.seat, voice)) if since or not view.last else "")
            lines += [*list(_story(view, since, voice))[-_STORY_LINES:], _total(view)]
            if not all(view.fits(card) for card in view.hand):
                lines.append(small(tr("Cards that would take it past {limit} can't be played.", limit=view.limit)))
        elif since:
            lines.append(tr("You played {card}.", card=voice.card(card_of(view.plays[since - 1].move))))
        return HandText(tuple(filter(None, lines)), tuple(_key(view, card) for card in view.hand))

    def recap(self, view: AddingView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        title = tr("End of deal {number}", number=last.number)
        lines = (_describe(last.closing, view.options, view.seat, voice), self.outcome(last, voice))
        if view.seat is None:
            return Recap(title, lines)
        own = (self.own_gain(last.taken[view.seat]), self.own_score(view, view.seat, voice))
        return Recap(title, lines, own=(joined(" ", own),))

    def commentary(self, before: AddingView, played: Played, after: AddingView, voice: Voice) -> str:
        card = card_of(played.move)
        events = [event for event in after.events if event.after == len(after.plays)]
        if after.last and after.number != before.number:
            events = [after.last.closing]
        pieces = [layout("{} {} → {}", voice.seat(played.seat), voice.card(card), before.total + COUNT[card])]
        for event in events:
            score = "" if event.taker is None else layout("({})", self.score(after.scores[event.taker]))
            pieces.append(joined(" ", (_describe(event, before.options, None, voice), score)))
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

    def outcome(self, last: DealResult, voice: Voice) -> str:
        return who_has_what(((seat, f"+{cards}") for seat, cards in enumerate(last.taken)), voice)

    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str:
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

    def outcome(self, last: DealResult, voice: Voice) -> str:
        first, second = last.taken[:2]
        if first == second:
            return trn(
                "The deal is drawn, with {count} card to each side.",
                "The deal is drawn, with {count} cards to each side.",
                first,
            )
        side = int(second > first)
        return trn(
            "{names} **won the deal**, {count} card to {other}.",
            "{names} **won the deal**, {count} cards to {other}.",
            max(first, second),
            names=listed([voice.seat(side), voice.seat(side + 2)]),
            other=min(first, second),
        )

    def own_gain(self, cards: int) -> str:
        return trn("Your side took {count} card in this deal.", "Your side took {count} cards in this deal.", cards)

    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str:
        return trn(
            "You and {partner} have won {count} card in all, and the other side {other}.",
            "You and {partner} have won {count} cards in all, and the other side {other}.",
            view.scores[seat],
            partner=voice.seat((seat + 2) % 4),
            other=view.scores[(seat + 1) % 4],
        )


def _total(view: AddingView) -> str:
    return layout("## {}", tr("Total {total} of {limit}", total=view.total, limit=view.limit))


def _set_aside(view: AddingView, voice: Voice) -> str:
    return small(tr("Set aside: {cards}", cards=spread(view.aside, voice))) if view.aside else ""


def _key(view: AddingView, card: Card) -> Key:
    made = f" → {view.total + COUNT[card]}" if view.on_turn and view.fits(card) else ""
    return Key(f"play:{card}", name(card) + made, card)


def _story(view: AddingView, since: int, voice: Voice) -> Iterator[str]:
    """What followed the first `since` plays: a line for each run of plays, and one for what came of it."""
    ends = sorted({since, len(view.plays), *(event.after for event in view.events if event.after > since)})
    for start, end in pairwise((since, *ends)):
        if plays := [(play.seat, voice.card(card_of(play.move))) for play in view.plays[start:end]]:
            yield tr("Played: {cards}", cards=who_has_what(plays, voice))
        if events := [event for event in view.events if event.after == end]:
            yield joined(" ", (_describe(event, view.options, view.seat, voice) for event in events))


def _describe(event: Event, options: Options, reader: int | None, voice: Voice) -> str:
    if event.seat == reader:
        stuck = tr("You could not play on {total}.", total=event.total)
    else:
        stuck = tr("{name} could not play on {total}.", name=voice.seat(event.seat), total=event.total)
    if event.kind == "skip":
        return stuck
    if event.taker is None:
        stuck = tr("Nobody could play on {total}.", total=event.total) if options["passing"] else stuck
        return joined(" ", (stuck, lessons.CARDS_LEFT))
    if event.taker == reader:
        took = trn("You took {count} card.", "You took {count} cards.", event.cards)
    else:
        took = trn("{name} took {count} card.", "{name} took {count} cards.", event.cards, name=voice.seat(event.taker))
    if event.kind == "stop":
        return joined(" ", (tr("**Stop!**"), stuck, took))
    return joined(" ", ("**29!**" if event.kind == "trick" else tr("The last pile goes to the dealer."), took))
