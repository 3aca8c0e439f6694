"""What players read in Cribbage."""

from types import MappingProxyType

from rules.cards import RANK, Card, name
from rules.cribbage.calls import spoken
from rules.cribbage.lesson import TARGET, goal, lesson_to
from rules.cribbage.play import CribbageView, DealResult, Laid, Show, card_of, playable, side_of, sides
from rules.cribbage.scoring import HAND_SIZE, JACK, count_of, pegged, ranks_of, total
from rules.options import Option, Options, Value
from rules.phrases import card_names, small
from rules.state import Played
from rules.text import joined, labelled, layout, listed, tr, trc, trn
from rules.wording import HandText, Key, Lesson, Race, Recap, Shown, TableText, Voice, Wording, spread

RECENT_PLAYS = 4


class CribbageWording(Wording[CribbageView]):
    units = ("point", "points")
    tally_names = MappingProxyType(
        {"best_hand": tr("Best hand"), "best_crib": tr("Best crib"), "points_pegged": tr("Points scored in play")}
    )
    lesson = lesson_to(int(TARGET.default))

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_to(int(options["target"]))

    def rule(self, option: Option, value: Value) -> str:
        return goal(int(value))

    def heading(self, view: CribbageView) -> str:
        return tr("Deal {number}, playing to {target}", number=view.number, target=view.target)

    def situation(self, view: CribbageView) -> str:
        if view.starter:
            return tr("Deal {number}, on a count of {count}", number=view.number, count=view.count)
        return tr("Deal {number}, holding {cards}", number=view.number, cards=card_names(view.hand))

    def score(self, score: int) -> str:
        return _points(score)

    def chart_title(self) -> str:
        return tr("Points after each deal")

    def move_name(self, move: str) -> str:
        return move_name(move)

    def table(self, view: CribbageView, voice: Voice) -> TableText:
        lanes = len(sides(view.size))
        race = Race(view.target, view.scores[:lanes], view.back_pegs[:lanes])
        standing = tuple(map(_points, view.scores))
        if view.turn is None:
            return TableText(standing, race=race)
        if not view.starter:
            return TableText(standing, (tr("Discarding to {name}'s crib.", name=voice.seat(view.dealer)),), race=race)
        news = _story(view, max(len(view.plays) - view.size, 0), voice)
        return TableText(standing, (_starter(view.starter, voice), *_centre(view, voice)), news, race)

    def hand(self, view: CribbageView, voice: Voice) -> HandText:
        if len(view.hand) > HAND_SIZE:
            keys = (Key(f"discard:{card}", tr("{card} → crib", card=name(card)), card) for card in view.hand)
            return HandText((_race(view, voice), *_discarded(view, voice), _discard_prompt(view, voice)), tuple(keys))
        own = [index for index, laid in enumerate(view.plays) if laid.seat == view.seat]
        if view.turn is None:
            return HandText((), ())
        if not view.on_turn:
            lines = (_describe(view.plays[own[-1]], voice),) if own else _discarded(view, voice)
            return HandText(lines, tuple(Key(f"play:{card}", name(card), card) for card in view.hand))
        assert view.starter
        since = max(own[-1] if own else 0, len(view.plays) - RECENT_PLAYS)
        lines = (_race(view, voice), _starter(view.starter, voice), *_story(view, since, voice), *_centre(view, voice))
        if playable(view.hand, view.pile) != view.hand:
            lines += (small(tr("The count may not pass 31.")),)
        return HandText(lines, tuple(Key(f"play:{card}", _label(view, card), card) for card in view.hand))

    def recap(self, view: CribbageView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        closing = [_describe(laid, voice) for laid in last.plays[-view.size :] if laid.scores]
        lines = [*closing, _starter(last.starter, voice), *(_counted(show, voice) for show in last.shows)]
        if not last.plays:
            lines += _heels(last.starter, last.dealer, voice)
        if len(last.shows) <= view.size:
            lines.append(tr("The game ended at {target}, so nothing more was counted.", target=view.target))
        pictured = tuple(Shown(show.seat, (*show.cards, last.starter), _caption(show)) for show in last.shows)
        return Recap(tr("End of deal {number}", number=last.number), tuple(lines), pictured, _gained(view, last))

    def commentary(self, before: CribbageView, played: Played, after: CribbageView, voice: Voice) -> str:
        ended = after.last if after.last and after.last.number == before.number else None
        if before.starter:
            shows = (layout("{} {}", voice.seat(show.seat), _caption(show)) for show in (ended.shows if ended else ()))
            return joined(" · ", (_describe((ended or after).plays[-1], voice), *shows))
        line = tr("{name} discarded {card}.", name=voice.seat(played.seat), card=voice.card(card_of(played.move)))
        if not after.starter:
            return line
        return joined(" ", (line, _starter(after.starter, voice), *_heels(after.starter, after.dealer, voice)))


def move_name(move: str) -> str:
    card = name(card_of(move))
    return tr("Play {card}", card=card) if move.startswith("play:") else tr("Discard {card}", card=card)


def _points(points: int) -> str:
    return trn("{count} point", "{count} points", points)


def _race(view: CribbageView, voice: Voice) -> str:
    def lane(side: int) -> str:
        names = listed([voice.seat(seat) for seat in range(view.size) if side_of(seat, view.size) == side])
        return layout("{} **{}**", names, view.scores[side])

    return small(joined(" · ", map(lane, sides(view.size))))


def _starter(starter: Card, voice: Voice) -> str:
    # Translators: the card turned up in Cribbage, which counts as part of every hand.
    return tr("Starter: {card}", card=voice.card(starter))


def _heels(starter: Card, dealer: int, voice: Voice) -> tuple[str, ...]:
    if RANK[starter] != JACK:
        return ()
    # Translators: "his heels" is a jack turned up as the starter in Cribbage.
    return (tr("The starter is a jack: **two for his heels** to {name}.", name=voice.seat(dealer)),)


def _centre(view: CribbageView, voice: Voice) -> tuple[str, ...]:
    count = layout("## {}", trc("the running total in Cribbage", "Count: {count}", count=view.count))
    return (count, spread(view.pile, voice)) if view.pile else (count,)


def _discarded(view: CribbageView, voice: Voice) -> tuple[str, ...]:
    return (tr("You put {cards} in the crib.", cards=spread(view.discards, voice)),) if view.discards else ()


def _discard_prompt(view: CribbageView, voice: Voice) -> str:
    spare = len(view.hand) - HAND_SIZE
    ask = trn("Choose {count} card for the crib.", "Choose {count} cards for the crib.", spare)
    if view.seat == view.dealer:
        whose = tr("It scores for you.")
    elif view.owns_crib:
        whose = tr("It scores for your side.")
    else:
        whose = tr("It scores for {name}.", name=voice.seat(view.dealer))
    return layout("**{}** {}", ask, whose)


def _label(view: CribbageView, card: Card) -> str:
    if not playable((card,), view.pile):
        return name(card)
    pile = ranks_of((*view.pile, card))
    label = layout("{} → {}", name(card), count_of(pile))
    return layout("{} (+{})", label, points) if (points := total(pegged(pile))) else label


def _story(view: CribbageView, since: int, voice: Voice) -> tuple[str, ...]:
    """The plays from index `since` on."""
    assert view.starter
    heels = () if since else _heels(view.starter, view.dealer, voice)
    return (*heels, *(_describe(laid, voice) for laid in view.plays[since:]))


def _describe(laid: Laid, voice: Voice) -> str:
    line = layout("{} {} → {}", voice.seat(laid.seat), voice.card(laid.card), laid.makes)
    if laid.scores:
        line = labelled(line, layout("**{}**", spoken(laid.scores)))
    if any(score.kind == "go" for score in laid.scores):
        return joined(" · ", (line, tr("nobody can play")))
    stuck = (tr("{name} can't play", name=voice.seat(seat)) for seat in laid.stuck)
    return joined(" · ", (line, *stuck))


def _counted(show: Show, voice: Voice) -> str:
    who = voice.seat(show.seat)
    whose = tr("{name}'s crib", name=who) if show.is_crib else who
    return layout("{} {} **+{}**\n-# {}", whose, spread(show.cards, voice), total(show.scores), spoken(show.scores))


def _caption(show: Show) -> str:
    points = total(show.scores)
    return tr("crib +{points}", points=points) if show.is_crib else layout("+{}", points)


def _gained(view: CribbageView, last: DealResult) -> tuple[str, ...]:
    if view.seat is None:
        return ()
    gain = last.gains[view.seat]
    if view.size == 4:
        return (
            trn("Your side scored {count} point in this deal.", "Your side scored {count} points in this deal.", gain),
        )
    return (trn("You scored {count} point in this deal.", "You scored {count} points in this deal.", gain),)
