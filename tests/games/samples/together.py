"""Scarce Suit: everyone names a suit at once, the lowest score wins, and only a table of four has partners."""

from dataclasses import dataclass, replace
from types import MappingProxyType

from rules.cards import PACK, SUITS, Hands
from rules.game import Computers, Game, Play
from rules.options import Option
from rules.state import Played, State, Step, View, playing_order
from rules.text import layout, tr, trn
from rules.wording import HandText, Key, Lesson, Recap, TableText, Wording, spread

MOVES = tuple(f"suit:{suit}" for suit in SUITS)


@dataclass(frozen=True, kw_only=True, repr=False)
class SuitState(State):
    last: Hands = ()

    @property
    def acting(self):
        done = {played.seat for played in self.played}
        return tuple(seat for seat in playing_order(self.dealer, len(self.hands)) if seat not in done)


@dataclass(frozen=True, kw_only=True, repr=False)
class SuitView(View):
    last: Hands


def matching(cards, move):
    return sum(card[-1] == move[-1] for card in cards)


def deal(options, number, dealer, scores, last, shuffler):
    pack, size = shuffler.shuffled(PACK, f"deal/{number}"), len(scores)
    hands = tuple(pack[3 * seat : 3 * seat + 3] for seat in range(size))
    shared = {"options": options, "number": number, "dealer": dealer, "scores": scores, "last": last}
    return SuitState(**shared, turn=(dealer + 1) % size, dealt=hands, hands=hands, pack=pack[3 * size :])


class SuitPlay(Play):
    state_type = SuitState

    def start(self, size, options, shuffler):
        return deal(options, 1, shuffler.shuffled(range(size), "dealer")[0], (0,) * size, (), shuffler)

    def view(self, state, seat):
        return SuitView(**state.seen_by(seat), last=state.last)

    def legal(self, view):
        return MOVES

    def advance(self, state, seat, move, shuffler):
        state, size = replace(state, played=(*state.played, Played(seat, move))), len(state.hands)
        if state.acting:
            return Step(replace(state, turn=state.acting[0]), same_turn=True)
        costs = [0] * size
        for played in state.played:
            costs[GAME.side_of(played.seat, size)] += matching(sum(state.hands, ()), played.move)
        scores = tuple(score + costs[GAME.side_of(each, size)] for each, score in enumerate(state.scores))
        state = replace(state, turn=None, scores=scores, last=state.hands)
        if state.number == state.options["deals"]:
            return Step(state, state.as_deal())
        following = deal(state.options, state.number + 1, (state.dealer + 1) % size, scores, state.last, shuffler)
        return Step(following, state.as_deal())

    def tallies(self, options, deals, seat):
        return {"points": deals[-1].scores[seat]}

    def usual_moves(self, size, options):
        return size * options["deals"]


class SuitComputers(Computers):
    def easy(self, view):
        return MOVES[0]

    def normal(self, view):
        return min(MOVES, key=lambda move: matching(view.hand, move))

    def appraise(self, view, random):
        return {move: float(-matching(view.hand, move)) for move in MOVES}

    def compare(self, view, worths, best, other):
        return tr("You hold no more of {best} than of {other}.", best=SUITS[best[-1]], other=SUITS[other[-1]])


class SuitWording(Wording):
    units = ("point", "points")
    tally_names = MappingProxyType({"points": tr("Points")})
    lesson = Lesson(
        pitch=tr("Name the suit of which fewest were dealt."),
        steps=(tr("Everyone gets three cards and names a suit, all at once. Each card dealt of it costs a point."),),
        example=tr("You name hearts, and two were dealt: that costs you 2."),
        choices=tr("Four play as partners."),
        first_time=tr("Name a suit that you don't hold. The lowest score wins."),
    )

    def score(self, score):
        return trn("{count} point", "{count} points", score)

    def chart_title(self):
        return tr("Points after each deal")

    def move_name(self, move):
        return tr("Name {suit}", suit=SUITS[move[-1]])

    def table(self, view, voice):
        return TableText(tuple(map(self.score, view.scores)))

    def hand(self, view, voice):
        return HandText((spread(view.hand, voice),), tuple(Key(move, self.move_name(move)) for move in MOVES))

    def recap(self, view, voice):
        lines = tuple(layout("{} {}", voice.seat(seat), spread(hand, voice)) for seat, hand in enumerate(view.last))
        return Recap(tr("The last deal"), lines) if lines else None


GAME = Game(
    key="scarce-suit",
    title=tr("Scarce Suit"),
    version=1,
    seats=range(2, 5),
    options=(Option("deals", 2, tr("Deals in a game"), span=range(1, 6)),),
    play=SuitPlay(),
    computers=SuitComputers(),
    wording=SuitWording(),
    sides=2,
    partners_at=(4,),
    lowest_wins=True,
    short={"deals": 1},
)
