"""What players read in Cribbage."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf, SomeCards
from rules.cards import RANK, Card, Cards, card_of, name
from rules.cribbage.calls import spoken
from rules.cribbage.lesson import TARGET, goal, lesson_to
from rules.cribbage.play import HEELS, CribbageResult, CribbageView, Pegged, Show, playable, sides, skunks
from rules.cribbage.scoring import HAND_SIZE, JACK, LIMIT, count_of, pegged, ranks_of, total
from rules.options import Option, Options, Value
from rules.phrases import card_names, points_counter, who_has_what
from rules.scene import Counter, News, Race, Recap, Scene, SceneSeat, Shown, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, labelled, layout, noted, tr, trc, trn
from rules.voice import Voice, voiced, who
from rules.wording import Lesson, SceneWording


class CribbageWording(SceneWording[CribbageView]):
    units = ("point", "points")
    tally_names = MappingProxyType(
        {
            "best_hand": tr("Best hand"),
            "best_crib": tr("Best crib"),
            "points_pegged": tr("Points scored in play"),
            # Translators: a skunk is a game of Cribbage won by over 30 points, and a double skunk by over 60.
            "skunks": tr("Wins by a skunk"),
            "double_skunks": tr("Wins by a double skunk"),
            "times_skunked": tr("Times skunked"),
        }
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

    def final_score(self, view: CribbageView, seat: int) -> str:
        score = view.scores[seat]
        if view.turn is None and (count := skunks(view.options, score)):
            # Translators: beside the score of a player who lost at Cribbage by over 30 points, or by over 60.
            return noted(_points(score), tr("skunked") if count == 1 else tr("double skunked"))
        return _points(score)

    def chart_title(self) -> str:
        return tr("Points after each deal")

    def move_name(self, move: str) -> str:
        return move_name(move)

    def scene(self, view: CribbageView) -> Scene:
        lanes, is_over = len(sides(view.size)), view.turn is None
        count = trc("the running total in Cribbage", "Count: {count}", count=view.count)
        counter = Counter("total", trc("the running total in Cribbage", "Count"), view.count, count, LIMIT)
        fitting = playable(view.hand, view.pile)
        unplayable = tuple(card for card in view.hand if view.on_turn and card not in fitting)
        is_fresh = bool(view.discards) and len(view.hand) >= HAND_SIZE and not is_over
        return Scene(
            seats=tuple(_seat(view, seat) for seat in range(view.size)),
            zones=() if is_over else _zones(view),
            counters=(counter,) if view.starter and not is_over else (),
            track=Race(view.target, view.scores[:lanes], view.back_pegs[:lanes]),
            notes=() if view.starter else (tr("Discarding to {name}'s crib.", name=who(view.dealer)),),
            news=_news(view),
            showdown=_recap(view, view.last) if view.last else None,
            hand=(Zone("hand", view.hand),) if view.hand and not is_over else (),
            unplayable=unplayable,
            reminders=(tr("You put {cards} in the crib.", cards=card_names(view.discards)),) if is_fresh else (),
            prompt=_prompt(view, unplayable) if view.on_turn else "",
        )

    def ask(self, view: CribbageView) -> Ask:
        if len(view.hand) > HAND_SIZE:
            keys = (Key(f"discard:{card}", tr("{card} → crib", card=name(card)), card) for card in view.hand)
            return SomeCards(len(view.hand) - HAND_SIZE, tuple(keys))
        if view.turn is None:
            return OneOf()
        return OneOf(tuple(Key(f"play:{card}", _label(view, card), card) for card in view.hand))

    def commentary(self, before: CribbageView, played: Played, after: CribbageView, voice: Voice) -> str:
        ended = after.last if after.last and after.last.number == before.number else None
        if before.starter:
            shows = (layout("{} {}", voice.seat(show.seat), _caption(show)) for show in (ended.shows if ended else ()))
            return joined(" · ", (voiced(_describe((ended or after).plays[-1]), voice), *shows))
        line = tr("{name} discarded {card}.", name=voice.seat(played.seat), card=voice.card(card_of(played.move)))
        if not after.starter:
            return line
        return joined(" ", (line, *(voiced(text, voice) for text in _turned(after.starter, after.dealer))))


def move_name(move: str) -> str:
    card = name(card_of(move))
    return tr("Play {card}", card=card) if move.startswith("play:") else tr("Discard {card}", card=card)


def _points(points: int) -> str:
    return trn("{count} point", "{count} points", points)


def _seat(view: CribbageView, seat: int) -> SceneSeat:
    score = (points_counter(view.scores[seat]),)
    if view.starter:
        return SceneSeat(face_down(HAND_SIZE - sum(laid.seat == seat for laid in view.plays)), score)
    if seat in view.acting:
        return SceneSeat(face_down(HAND_SIZE + _discards_each(view)), score)
    return SceneSeat(face_down(HAND_SIZE), score)


def _discards_each(view: CribbageView) -> int:
    return 2 if view.size == 2 else 1


def _zones(view: CribbageView) -> tuple[Zone, ...]:
    missing = 0 if view.starter else len(view.acting) * _discards_each(view)
    crib = Zone("crib", hidden=HAND_SIZE - missing, label=tr("{name}'s crib", name=who(view.dealer)))
    if not view.starter:
        return (crib,)
    by = tuple(laid.seat for laid in view.plays[len(view.plays) - len(view.pile) :])
    # Translators: the card turned up in Cribbage, which counts as part of every hand.
    return Zone("pile", view.pile, by=by), Zone("starter", (view.starter,), label=tr("Starter")), crib


def _starter(starter: Card) -> str:
    # Translators: the card turned up in Cribbage, which counts as part of every hand.
    return tr("Starter: {card}", card=name(starter))


def _turned(starter: Card, dealer: int) -> tuple[str, ...]:
    # Translators: "his heels" is a jack turned up as the starter in Cribbage.
    heels = tr("The starter is a jack: two for his heels to {name}.", name=who(dealer))
    return (_starter(starter), heels) if RANK[starter] == JACK else (_starter(starter),)


def _prompt(view: CribbageView, unplayable: Cards) -> str:
    if view.starter:
        return tr("The count may not pass 31.") if unplayable else tr("Play any card.")
    spare = len(view.hand) - HAND_SIZE
    ask = trn("Choose {count} card for the crib.", "Choose {count} cards for the crib.", spare)
    if view.seat == view.dealer:
        whose = tr("It scores for you.")
    elif view.owns_crib:
        whose = tr("It scores for your side.")
    else:
        whose = tr("It scores for {name}.", name=who(view.dealer))
    return layout("{} {}", ask, whose)


def _label(view: CribbageView, card: Card) -> str:
    if not view.on_turn or not playable((card,), view.pile):
        return name(card)
    pile = ranks_of((*view.pile, card))
    label = layout("{} → {}", name(card), count_of(pile))
    return layout("{} (+{})", label, points) if (points := total(pegged(pile))) else label


def _news(view: CribbageView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view.starter, view.dealer, view.plays)) if view.starter else ()
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, _story(last.starter, last.dealer, last.plays)), *news)
    return news


def _story(starter: Card, dealer: int, plays: Sequence[Pegged]) -> Iterator[News]:
    yield from map(News, _turned(starter, dealer))
    for count, laid in enumerate(plays, 1):
        own = [earlier for earlier in plays[:count] if earlier.seat == laid.seat]
        pegged_so_far = sum(total(earlier.scores) for earlier in own)
        # Translators: the points that a player has scored so far in the play of this deal of Cribbage.
        subtotal = tr("{points} pegged in this deal", points=pegged_so_far)
        yield News(_told(laid, subtotal), laid.seat, is_automatic=len(own) == HAND_SIZE)


def _told(laid: Pegged, subtotal: str) -> str:
    mover = who(laid.seat)
    sentences = [tr("{name} played {card}, making {total}.", name=mover, card=name(laid.card), total=laid.makes)]
    if any(score.kind == "go" for score in laid.scores):
        sentences.append(tr("Nobody could play on {total}.", total=laid.makes))
    else:
        sentences += [tr("{name} could not play on {total}.", name=who(seat), total=laid.makes) for seat in laid.stuck]
    if laid.scores:
        # Translators: {calls} is a Cribbage score said aloud, such as "fifteen two".
        sentences.append(tr("{name} scored: {calls}.", name=mover, calls=noted(spoken(laid.scores), subtotal)))
    return joined(" ", sentences)


def _describe(laid: Pegged) -> str:
    line = layout("{} {} → {}", who(laid.seat), name(laid.card), laid.makes)
    if laid.scores:
        line = labelled(line, spoken(laid.scores))
    if any(score.kind == "go" for score in laid.scores):
        return joined(" · ", (line, tr("nobody can play")))
    return joined(" · ", (line, *(tr("{name} can't play", name=who(seat)) for seat in laid.stuck)))


def _recap(view: CribbageView, last: CribbageResult) -> Recap:
    closing = [_describe(laid) for laid in last.plays[-1:]]
    in_play = [(seat, sum(total(laid.scores) for laid in last.plays if laid.seat == seat)) for seat in range(view.size)]
    subtotals = labelled(tr("Points scored in play"), who_has_what((seat, f"+{points}") for seat, points in in_play))
    lines = [*closing, subtotals] if closing else []
    lines += [*_turned(last.starter, last.dealer), *map(_counted, last.shows)]
    if len(last.shows) <= view.size:
        lines.append(tr("The game ended at {target}, so nothing more was counted.", target=view.target))
    if _points_made(last) > sum(last.gains[side] for side in sides(view.size)):
        lines.append(tr("A score stops at {target}, so the last points did not all count.", target=view.target))
    return Recap(
        tr("End of deal {number}", number=last.number),
        tuple(lines),
        tuple(Shown(show.seat, (*show.cards, last.starter), _caption(show)) for show in last.shows),
        _gained(view, last),
        deal=last.number,
        retold=1 if closing else len(_turned(last.starter, last.dealer)),
    )


def _points_made(last: CribbageResult) -> int:
    heels = HEELS if RANK[last.starter] == JACK else 0
    return heels + sum(total(laid.scores) for laid in last.plays) + sum(total(show.scores) for show in last.shows)


def _counted(show: Show) -> str:
    whose = tr("{name}'s crib", name=who(show.seat)) if show.is_crib else who(show.seat)
    return labelled(layout("{} {} +{}", whose, card_names(show.cards), total(show.scores)), spoken(show.scores))


def _caption(show: Show) -> str:
    points = total(show.scores)
    return tr("crib +{points}", points=points) if show.is_crib else layout("+{}", points)


def _gained(view: CribbageView, last: CribbageResult) -> tuple[str, ...]:
    if view.seat is None:
        return ()
    gain = last.gains[view.seat]
    if view.size == 4:
        return (
            trn("Your side scored {count} point in this deal.", "Your side scored {count} points in this deal.", gain),
        )
    return (trn("You scored {count} point in this deal.", "You scored {count} points in this deal.", gain),)
