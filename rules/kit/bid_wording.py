"""What players read in any game of calls and tricks. By default the calls are bids."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.ask import Ask, Key, OneOf
from rules.cards import SUITS, card_of, name
from rules.kit.bidding import BiddingPlay, BiddingView, PastDeal, bid_of, partner_of
from rules.kit.telling import (
    follow_suit,
    hand_by_suit,
    trick_news,
    trick_recap,
    trick_situation,
    trick_zones,
    who_played_what,
    who_took,
)
from rules.kit.tricks import Trick
from rules.phrases import card_key, points_counter
from rules.scene import Counter, News, Recap, Scene, SceneSeat, Zone, face_down, numbered
from rules.state import Played
from rules.text import joined, layout, listed, tr, trc, trn
from rules.voice import Voice, voiced, who
from rules.wording import SceneWording

TRICK_RULE = tr(
    "A trick is one card from each player. **Follow suit** if you can; if not, play any card. The highest trump "
    "takes the trick, or else the highest card of the suit led (ace high). Its player leads next."
)
TARGET_MEANING = tr("Points to reach; 0 makes one deal the whole game")
ONE_DEAL_RULE = tr("One deal decides the game: the highest score wins, and a tie is shared.")
TRICKS_TAKEN = tr("Tricks taken")


class BiddingWording(SceneWording[BiddingView]):
    units = ("point", "points")
    play: BiddingPlay

    @abstractmethod
    def call_prompt(self, view: BiddingView, seat: int) -> str: ...

    @abstractmethod
    def call_ask(self, view: BiddingView) -> Ask: ...

    @abstractmethod
    def aim(self, view: BiddingView, seat: int) -> str:
        """What the seat is still playing for in this deal."""

    @abstractmethod
    def outcome(self, view: BiddingView, last: PastDeal) -> Iterable[str]:
        """How the deal was scored."""

    def call_name(self, move: str) -> str:
        # Translators: a move, to say that one will take this many tricks.
        return tr("Bid {number}", number=bid_of(move))

    def call_told(self, call: Played) -> str:
        return trn("{name} bid {count} trick.", "{name} bid {count} tricks.", bid_of(call.move), name=who(call.seat))

    def bid_counter(self, bid: int) -> Counter:
        # Translators: beside a player's name, the number of tricks that they said they would take.
        return Counter("bid", trc("the tricks promised", "Bid"), bid, tr("bid {number}", number=bid))

    def seat(self, view: BiddingView, seat: int) -> SceneSeat:
        counters = [points_counter(view.scores[seat])]
        if view.turn is not None and seat in view.bids:
            counters.append(self.bid_counter(view.bids[seat]))
        if view.turn is not None and view.trick and seat in view.trick.seats:
            taken = view.taken[seat]
            counters.append(Counter("tricks", tr("Tricks"), taken, trn("{count} trick", "{count} tricks", taken)))
        return SceneSeat(face_down(view.held[seat]), tuple(counters))

    def turned_up(self, view: BiddingView) -> tuple[Zone, ...]:
        if not view.starter or view.trick:
            return ()
        # Translators: the card that is turned face up after the deal.
        return (Zone("starter", (view.starter,), label=tr("Turned up")),)

    def notes(self, view: BiddingView) -> tuple[str, ...]:
        return ()

    def lead_prompt(self, view: BiddingView) -> str:
        return tr("Your lead: play any card.")

    def heading(self, view: BiddingView) -> str:
        if not (target := view.options["target"]):
            return tr("One deal")
        return tr("Deal {number}, playing to {target}", number=view.number, target=target)

    def situation(self, view: BiddingView) -> str:
        return trick_situation(view) if view.trick else tr("Deal {number}, before the first lead", number=view.number)

    def score(self, score: int) -> str:
        return points_counter(score).text

    def chart_title(self) -> str:
        return tr("Points after each deal")

    def move_name(self, move: str) -> str:
        return tr("Play {card}", card=name(card_of(move))) if move.startswith("play:") else self.call_name(move)

    def scene(self, view: BiddingView) -> Scene:
        trumps, is_playing = self.play.trumps(view.starter, view.calls), view.turn is not None
        each = self.play.cards_each(view.options, view.number)
        allowed = self.play.playable(view) if view.trick and view.on_turn else view.hand
        return Scene(
            seats=tuple(self.seat(view, seat) for seat in range(view.size)),
            zones=(*self.turned_up(view), *trick_zones(view, each)) if is_playing else (),
            counters=(_trumps_counter(trumps.suit),) if trumps.suit and is_playing else (),
            notes=self.notes(view) if is_playing else (),
            news=self._news(view),
            showdown=self._recap(view, view.last) if view.last else None,
            hand=hand_by_suit(view.hand, trumps, says_trumps=view.on_turn),
            unplayable=tuple(card for card in view.hand if card not in allowed),
            prompt=self._prompt(view, view.seat) if view.seat is not None and view.on_turn else "",
        )

    def ask(self, view: BiddingView) -> Ask:
        if view.on_turn and not view.trick:
            return self.call_ask(view)
        return OneOf(tuple(card_key("play", card) for card in view.hand))

    def commentary(self, before: BiddingView, played: Played, after: BiddingView, voice: Voice) -> str:
        """A line for each call, and for each whole trick."""
        if not before.trick:
            return voiced(self.call_told(played), voice)
        trick = before.trick.with_card(card_of(played.move))
        return voiced(layout("{} → {}", who_played_what(trick), who_took(trick)), voice) if trick.is_complete else ""

    def _recap(self, view: BiddingView, last: PastDeal) -> Recap:
        return trick_recap(view, last.number, last.tricks, last.gains, self.outcome(view, last))

    def _news(self, view: BiddingView) -> tuple[News, ...]:
        news = numbered(view.number, self._story(view, view.calls, view.begun))
        if (last := view.last) and last.number < view.number:
            return (
                *numbered(last.number, self._story(replace(view, number=last.number), last.calls, last.tricks)),
                *news,
            )
        return news

    def _story(self, view: BiddingView, calls: Sequence[Played], tricks: Sequence[Trick]) -> Iterator[News]:
        yield from (News(self.call_told(call), call.seat) for call in calls)
        yield from trick_news(tricks, self.play.cards_each(view.options, view.number), view.seat)

    def _prompt(self, view: BiddingView, seat: int) -> str:
        if not (trick := view.trick):
            return self.call_prompt(view, seat)
        if not trick.cards:
            what = self.lead_prompt(view)
        elif trick.trumps.of_suit(view.hand, trick.suit):
            what = follow_suit(trick)
        else:
            what = tr("You have no {suit}: play any card.", suit=SUITS[trick.suit])
        return joined(" ", (self.aim(view, seat), what))


def bid_keys(bids: Iterable[int]) -> tuple[Key, ...]:
    """Bare numbers, so that five fit across a phone."""
    return tuple(Key(f"bid:{bid}", str(bid)) for bid in bids)


def side_of(seat: int) -> str:
    return listed([who(each) for each in sorted((seat, partner_of(seat)))])


def side_needs(tricks: int) -> str:
    return trn("Your side needs {count} more trick.", "Your side needs {count} more tricks.", tricks)


def _trumps_counter(suit: str) -> Counter:
    return Counter("trumps", tr("Trumps"), SUITS[suit], tr("Trumps: {suit}", suit=SUITS[suit]))
