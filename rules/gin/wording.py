"""What players read in Gin Rummy."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rules.ask import Ask, Key, OneOf
from rules.cards import Card, Cards, card_of, name
from rules.gin.lesson import TARGET, goal, lesson_to
from rules.gin.melds import BIT, BONUS, Layout, arranged, cards_in, deadwood, knockers_gain, mask, points
from rules.gin.play import HAND_SIZE, NEVER_DRAWN, GinResult, GinView, Knock, knocks, with_tops
from rules.options import Option, Options, Value
from rules.phrases import DRAW, PACK_LABEL, card_key, card_names, points_counter
from rules.scene import Mark, News, Recap, Scene, SceneSeat, Shown, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, labelled, noted, tr, trc, trn
from rules.voice import NAMELESS, Voice, voiced, who
from rules.wording import Lesson, SceneWording

_FEW_DRAWS = 4  # left in the pack, at which the players are warned

_PASS = Key("pass", trc("end a turn without playing", "Pass"))
_TAKE = Key("take", trc("pick up the top discard", "Take"))
# Translators: in Gin Rummy, the cards that are in no set or run, and the points that they count.
_DEADWOOD = tr("Deadwood")
# Translators: in Gin Rummy, the cards that a player has added to the knocker's sets and runs.
_LAID_OFF = tr("Laid off")


class GinWording(SceneWording[GinView]):
    units = ("point", "points")
    tally_names = MappingProxyType(
        {
            # Translators: how often a player has ended a deal of Gin Rummy with no deadwood.
            "gins": tr("Gins"),
            # Translators: how often a player has had no more deadwood than the one who knocked.
            "undercuts": tr("Undercuts"),
            "best_deal": tr("Best deal"),
        }
    )
    lesson = lesson_to(int(TARGET.default))

    def lesson_for(self, options: Options) -> Lesson:
        return lesson_to(int(options["target"]))

    def rule(self, option: Option, value: Value) -> str:
        return goal(int(value))

    def heading(self, view: GinView) -> str:
        if target := view.options["target"]:
            return tr("Deal {number}, playing to {target}", number=view.number, target=target)
        return super().heading(view)

    def situation(self, view: GinView) -> str:
        return joined(" · ", (super().situation(view), labelled(PACK_LABEL, view.in_pack)))

    def score(self, score: int) -> str:
        return points_counter(score).text

    def chart_title(self) -> str:
        return tr("Points after each deal")

    def move_name(self, move: str) -> str:
        return move_name(move)

    def scene(self, view: GinView) -> Scene:
        seats = tuple(_seat(view, seat) for seat in range(view.size))
        news, showdown = _news(view), _recap(view.last, view.seat) if view.last else None
        if view.turn is None:
            return Scene(seats=seats, news=news, showdown=showdown)
        is_discarding, draws = view.on_turn and view.is_discarding, view.in_pack - NEVER_DRAWN
        warning = trn("{count} more card can be drawn.", "{count} more cards can be drawn.", draws)
        return Scene(
            seats=seats,
            zones=(
                Zone("pack", hidden=view.in_pack, label=PACK_LABEL),
                Zone("pile", view.discards[-1:], len(view.discards[:-1]), tr("Top card")),
            ),
            notes=(warning,) if draws <= _FEW_DRAWS else (),
            news=news,
            showdown=showdown,
            hand=_groups(arranged(mask(view.hand)), view.hand[HAND_SIZE:]) if view.hand else (),
            unplayable=tuple(card for card in view.hand if is_discarding and card not in view.spare),
            prompt=_prompt(view) if view.on_turn else "",
        )

    def ask(self, view: GinView) -> Ask:
        cards = tuple(card_key("discard", card) for card in cards_in(mask(view.hand)))
        if not view.on_turn:
            return OneOf((DRAW, _TAKE), apart=cards)
        if not view.is_discarding:
            take = Key("take", tr("Take {card}", card=name(view.discards[-1])))
            return OneOf((_PASS if view.is_offered else DRAW, take), apart=cards)
        if not (left := knocks(view)):
            return OneOf(cards)
        best, *others = left
        # Translators: a button. To knock is to end a deal of Gin Rummy, and gin is to do so with no deadwood.
        label = tr("Knock with deadwood {points}", points=left[best]) if left[best] else tr("Gin!")
        return OneOf(cards, apart=(Key(f"knock:{best}", label),), needless=tuple(f"knock:{card}" for card in others))

    def commentary(self, before: GinView, played: Played, after: GinView, voice: Voice) -> str:
        line = _told(played, before.discards[-1] if played.move == "take" else "", None, voice)
        if not (card := card_of(played.move)):
            return line
        if played.move.startswith("knock:") and after.last and after.last.knock:
            return joined(" ", (line, voiced(_verdict(after.last.knock), voice)))
        return noted(line, labelled(_DEADWOOD, deadwood(mask(before.hand) ^ BIT[card])))


def move_name(move: str) -> str:
    if move.startswith("knock:"):
        return tr("Knock, discarding {card}", card=name(card_of(move)))
    if card := card_of(move):
        return tr("Discard {card}", card=name(card))
    return next(key.label for key in (DRAW, _TAKE, _PASS) if key.move == move)


def _seat(view: GinView, seat: int) -> SceneSeat:
    held = HAND_SIZE + 1 if seat == view.turn and view.is_discarding else HAND_SIZE
    return SceneSeat(face_down(held), (points_counter(view.scores[seat]),))


def _groups(hand: Layout, new: Cards = ()) -> tuple[Zone, ...]:
    def marks(cards: Cards) -> tuple[Mark, ...]:
        return tuple(Mark(card, "new") for card in new if card in cards)

    zones = [Zone("meld", meld, marks=marks(meld)) for meld in hand.melds]
    if laid_off := cards_in(hand.laid_off):
        zones.append(Zone("meld", laid_off, label=_LAID_OFF, marks=tuple(Mark(card, "new") for card in laid_off)))
    if loose := cards_in(hand.loose):
        zones.append(Zone("hand", loose, caption=labelled(_DEADWOOD, points(hand.loose)), marks=marks(loose)))
    return tuple(zones)


def _prompt(view: GinView) -> str:
    if view.is_discarding:
        return tr("Knock to end the deal, or discard and play on.") if knocks(view) else tr("Discard a card.")
    if view.is_offered:
        return tr("Take {card}, or pass.", card=name(view.starter))
    if view.must_draw:
        return tr("You both passed, so a card is drawn for you.")
    return tr("Draw from the pack, or take {card}.", card=name(view.discards[-1]))


def _news(view: GinView) -> tuple[News, ...]:
    news = numbered(view.number, _story(view.starter, view.moves, view.seat))
    if (last := view.last) and last.number < view.number:
        return (*numbered(last.number, _story(last.starter, last.moves, view.seat)), *news)
    return news


def _story(starter: Card, moves: Sequence[Played], reader: int | None) -> Iterator[News]:
    yield News(tr("The first card is {card}.", card=name(starter)))
    previous = ""
    for played, top in with_tops(starter, moves):
        yield News(_told(played, top, reader), played.seat, is_automatic=(previous, played.move) == ("pass", "draw"))
        previous = played.move


def _told(played: Played, top: Card, reader: int | None, voice: Voice = NAMELESS) -> str:
    mover = voice.seat(played.seat)
    if played.move == "pass":
        return tr("{name} passed.", name=mover)
    if played.move == "take":
        # Translators: picked up from the discards, in Gin Rummy.
        return tr("{name} took {card}.", name=mover, card=voice.card(top))
    if played.move != "draw":
        card = voice.card(card_of(played.move))
        if played.move.startswith("knock:"):
            return tr("{name} discarded {card} and knocked.", name=mover, card=card)
        return tr("{name} discarded {card}.", name=mover, card=card)
    if not played.card:
        return tr("{name} drew from the pack.", name=mover)
    if played.seat == reader:
        return tr("You drew {cards}.", cards=voice.card(played.card))
    return tr("{name} drew {card}.", name=mover, card=voice.card(played.card))


def _recap(last: GinResult, reader: int | None) -> Recap:
    title = tr("End of deal {number}", number=last.number)
    if not (knock := last.knock):
        return Recap(title, (tr("Nobody knocked in time, so nobody scores."),), deal=last.number)
    shown = tuple(
        Shown(
            seat,
            tuple(card for zone in _groups(hand) for card in zone.cards),
            labelled(_DEADWOOD, points(hand.loose)),
            "won" if knock.gains[seat] else "",
            _groups(hand),
        )
        for seat, hand in zip((knock.seat, 1 - knock.seat), knock.layouts, strict=True)
    )
    hands = (labelled(who(each.seat), joined(" · ", map(_spelt_out, each.groups))) for each in shown)
    gain = 0 if reader is None else knock.gains[reader]
    own = trn("You scored {count} point in this deal.", "You scored {count} points in this deal.", gain)
    return Recap(title, (*hands, _verdict(knock)), shown, (own,) if gain else (), deal=last.number)


def _spelt_out(group: Zone) -> str:
    cards = card_names(group.cards)
    if group.label:
        return noted(cards, group.label)
    return noted(cards, group.caption) if group.caption else cards


def _verdict(knock: Knock) -> str:
    knocker, other = knock.layouts
    gain, own, theirs = knockers_gain(knocker, other), points(knocker.loose), points(other.loose)
    if gain < 0:
        # Translators: to undercut is to have no more deadwood than the knocker. {sum} is like "9 - 4 + 25 = 30".
        return tr(
            "Undercut! {name} scores {sum}.", name=who(1 - knock.seat), sum=f"{own} − {theirs} + {BONUS} = {-gain}"
        )
    if not own:
        return tr("Gin! {name} scores {sum}.", name=who(knock.seat), sum=f"{theirs} + {BONUS} = {gain}")
    # Translators: in Gin Rummy. {sum} is like "14 - 6 = 8".
    return tr("{name} has less deadwood, and scores {sum}.", name=who(knock.seat), sum=f"{theirs} − {own} = {gain}")
