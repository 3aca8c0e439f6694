"""High Card, written against the first release's contract and in plain English. Never bring it up to date."""

from dataclasses import dataclass, replace

from rules.cards import PACK, RANK, name, without
from rules.game import Computers, Game, Play
from rules.options import Option
from rules.state import Played, State, Step, View, playing_order, put
from rules.wording import HandText, Key, Lesson, Recap, TableText, Wording, listed


@dataclass(frozen=True, kw_only=True, repr=False)
class HighState(State):
    last: tuple[Played, ...] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class HighView(View):
    plays: tuple[Played, ...]
    last: tuple[Played, ...]


def card_of(move):
    return move.removeprefix("play:")


def taker(plays):
    return max(plays, key=lambda played: RANK[card_of(played.move)]).seat


def deal(options, number, dealer, scores, last, shuffler):
    pack, size = shuffler.shuffled(PACK, f"deal/{number}"), len(scores)
    hands = tuple(pack[2 * seat : 2 * seat + 2] for seat in range(size))
    return HighState(
        options=options,
        number=number,
        dealer=dealer,
        turn=playing_order(dealer, size)[0],
        scores=scores,
        dealt=hands,
        hands=hands,
        pack=pack[2 * size :],
        last=last,
    )


class HighPlay(Play):
    state_type = HighState

    def start(self, size, options, shuffler):
        return deal(options, 1, shuffler.shuffled(range(size), "dealer")[0], (0,) * size, (), shuffler)

    def view(self, state, seat):
        return HighView(**state.seen_by(seat), plays=state.played, last=state.last)

    def legal(self, view):
        return tuple(f"play:{card}" for card in view.hand)

    def advance(self, state, seat, move, shuffler):
        hands, following = (
            put(state.hands, seat, without(state.hands[seat], card_of(move))),
            (seat + 1) % len(state.hands),
        )
        state = replace(state, hands=hands, played=(*state.played, Played(seat, move)), turn=following)
        if seat != state.dealer:
            return Step(state)
        won = taker(state.played)
        state = replace(state, turn=None, scores=put(state.scores, won, state.scores[won] + 1), last=state.played)
        if state.number == state.options["deals"]:
            return Step(state, state.as_deal())
        return Step(
            deal(state.options, state.number + 1, following, state.scores, state.last, shuffler), state.as_deal()
        )

    def tallies(self, options, deals, seat):
        return {"tricks won": deals[-1].scores[seat]}


class HighComputers(Computers):
    def easy(self, view):
        return f"play:{view.hand[0]}"

    def normal(self, view):
        return f"play:{max(view.hand, key=RANK.get)}"

    def appraise(self, view, random):
        return {f"play:{card}": float(RANK[card]) for card in view.hand}

    def compare(self, view, worths, best, other):
        return f"{name(card_of(best))} is at least as high as {name(card_of(other))}"


def told(plays, voice):
    return tuple(f"{voice.seat(played.seat)} played {voice.card(card_of(played.move))}." for played in plays)


class HighWording(Wording):
    units = ("trick", "tricks")
    deal_word = "Hand"
    lesson = Lesson(
        pitch="Play one of your two cards: the highest wins.",
        steps=("Everyone gets two cards, and in turn plays one.", "The first of the highest takes the trick."),
        example="You play 9♥ on 4♣, and take the trick.",
        choices="Ace is low.",
        first_time="Play your higher card.",
    )

    def table(self, view, voice):
        return TableText(tuple(map(self.score, view.scores)), news=told(view.plays, voice))

    def hand(self, view, voice):
        lines = (f"You hold {listed([voice.card(card) for card in view.hand])}.",)
        return HandText(lines, tuple(Key(f"play:{card}", name(card), card) for card in view.hand))

    def recap(self, view, voice):
        if not view.last:
            return None
        return Recap("The last trick", (*told(view.last, voice), f"{voice.seat(taker(view.last))} took it."))


GAME = Game(
    key="high-card",
    title="High Card",
    version=1,
    seats=range(2, 5),
    options=(Option("deals", 2, "Deals in a game", span=range(1, 6)),),
    play=HighPlay(),
    computers=HighComputers(),
    wording=HighWording(),
)
