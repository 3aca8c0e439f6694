"""Tricks: who plays to one, what may be played, and who takes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from rules.cards import Card, Cards, card_of, without
from rules.kit.trumps import NO_TRUMPS, Trumps
from rules.state import Played, State, View, put


class Trick(NamedTuple):
    """It is stored as a list, so new fields go last, with defaults."""

    leader: int
    cards: Cards = ()
    seats: tuple[int, ...] = (0, 1, 2, 3)  # all who play to it, in rising order
    trumps: Trumps = NO_TRUMPS

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, from the leader round."""
        first = self.seats.index(self.leader)
        return self.seats[first:] + self.seats[:first]

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return list(zip(self.order, self.cards, strict=False))

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == len(self.seats)

    @property
    def turn(self) -> int:
        """Who plays next to an unfinished trick."""
        return self.order[len(self.cards)]

    @property
    def suit(self) -> str:
        """The suit led."""
        return self.trumps.suit_of(self.cards[0])

    @property
    def top(self) -> Card:
        best = self.cards[0]
        for card in self.cards[1:]:
            if self.trumps.beats(card, best):
                best = card
        return best

    @property
    def taker(self) -> int:
        """Of an unfinished trick, whoever is taking it so far."""
        return self.order[self.cards.index(self.top)]

    def following(self, hand: Cards) -> Cards:
        """The cards of the suit led. With none, or on lead, the whole hand."""
        if not self.cards:
            return hand
        return self.trumps.of_suit(hand, self.suit) or hand

    def with_card(self, card: Card) -> "Trick":
        return self._replace(cards=(*self.cards, card))

    def successor(self) -> "Trick":
        """The next trick, which this one's taker leads."""
        return self._replace(leader=self.taker, cards=())


def first_trick(dealer: int, size: int, trumps: Trumps, sitting_out: int | None = None) -> Trick:
    """Led by the first player in the deal on the dealer's left."""
    seats = tuple(seat for seat in range(size) if seat != sitting_out)
    return Trick(next((seat for seat in seats if seat > dealer), seats[0]), (), seats, trumps)


@dataclass(frozen=True, kw_only=True, repr=False)
class TrickState(State):
    trick: Trick | None = None  # None until the passing or bidding is over
    tricks: tuple[Trick, ...] = ()  # the deal's finished ones

    @property
    def is_played_out(self) -> bool:
        """Whether the deal's last trick has been taken."""
        return self.trick is not None and not self.hands[self.trick.turn]

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        return super().seen_by(seat) | {"trick": self.trick, "tricks": self.tricks}


@dataclass(frozen=True, kw_only=True, repr=False)
class TrickView(View):
    trick: Trick | None  # None until the passing or bidding is over
    tricks: tuple[Trick, ...]

    @property
    def begun(self) -> tuple[Trick, ...]:
        """Each trick of the deal that has a card in it."""
        return (*self.tricks, self.trick) if self.trick and self.trick.cards else self.tricks

    @property
    def gone(self) -> Cards:
        """Every card played in the deal."""
        return tuple(card for trick in self.begun for card in trick.cards)

    def played_by(self, seat: int) -> int:
        """How many cards the seat has played in the deal."""
        return [player for trick in self.begun for player, _ in trick.plays].count(seat)

    def last_card(self) -> str | None:
        """For `Play.automatic`. Any earlier card, played at once because it was forced, would give the hand away."""
        return f"play:{self.hand[0]}" if self.trick and len(self.hand) == 1 else None


TrickStateT = TypeVar("TrickStateT", bound=TrickState)


def open_play(state: TrickStateT, trick: Trick) -> TrickStateT:
    """Ready for the first lead, with the hands in the order of the trick's trumps."""
    return replace(state, trick=trick, turn=trick.leader, hands=tuple(map(trick.trumps.in_order, state.hands)))


def play_card(state: TrickStateT, card: Card) -> TrickStateT:
    """After the move `play:CARD` by the seat on turn. The game scores the deal once it `is_played_out`."""
    assert state.trick
    seat, trick, tricks = state.trick.turn, state.trick.with_card(card), state.tricks
    if trick.is_complete:
        trick, tricks = trick.successor(), (*tricks, trick)
    return replace(
        state,
        hands=put(state.hands, seat, without(state.hands[seat], card)),
        played=(*state.played, Played(seat, f"play:{card}")),
        trick=trick,
        tricks=tricks,
        turn=trick.turn,
    )


def tricks_of(moves: Sequence[Played], trumps: Trumps = NO_TRUMPS) -> list[Trick]:
    """The tricks of a finished deal."""
    plays = [played for played in moves if played.move.startswith("play:")]
    seats = tuple(sorted({played.seat for played in plays}))
    cards = tuple(card_of(played.move) for played in plays)
    firsts = range(0, len(plays), len(seats) or 1)
    return [Trick(plays[first].seat, cards[first : first + len(seats)], seats, trumps) for first in firsts]


def tricks_taken(tricks: Iterable[Trick], size: int) -> tuple[int, ...]:
    """How many, by seat."""
    takers = [trick.taker for trick in tricks]
    return tuple(takers.count(seat) for seat in range(size))


def won_by(tricks: Iterable[Trick], seat: int) -> Cards:
    return tuple(card for trick in tricks if trick.taker == seat for card in trick.cards)


def voids(tricks: Iterable[Trick]) -> set[tuple[int, str]]:
    """Each seat with a suit that it has failed to follow."""
    return {
        (seat, trick.suit) for trick in tricks for seat, card in trick.plays if trick.trumps.suit_of(card) != trick.suit
    }
