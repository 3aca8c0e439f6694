"""A quick copy of the play, in which every hand is known and follows the rules of thumb."""

from rules.eights.habits import (
    ACES,
    AFTER_NAMING,
    BIT,
    CARD_AT,
    EIGHT_CARDS,
    FITS,
    OF_SUIT,
    QUEENS,
    TWOS,
    EightsPosition,
    longest_suit,
)
from rules.eights.play import PENALTY, EightsView


class Playout(EightsPosition):
    __slots__ = ("fits", "hands", "is_over", "owed", "pack", "suit")

    def __init__(self, view: EightsView, start: EightsPosition, hands: list[int], pack: list[int]) -> None:
        """`start` is the view's, and `pack` all that can still be drawn, the top card last. Each is copied."""
        self.seat, self.direction = start.seat, start.direction
        self.discards, self.weapons = start.discards, start.weapons
        self.held, self.lacked, self.named = list(map(int.bit_count, hands)), start.lacked.copy(), start.named.copy()
        self.hands, self.pack, self.owed = hands.copy(), pack.copy(), view.current.owed
        self.suit, self.fits = OF_SUIT[view.suit], FITS[BIT[view.top[:-1] + view.suit]]
        self.is_over = False

    @property
    def playable(self) -> int:
        return TWOS if self.owed else self.fits

    def make(self, move: str) -> None:
        """Make the move, and whatever else belongs to the same turn."""
        verb, _, subject = move.partition(":")
        if verb == "play":
            self._play(BIT[subject])
        elif verb == "draw":
            self._draw()
        else:
            if subject:
                self._name(subject)
            self.owed = 0
            self._move_on()

    def run(self, turns: int) -> None:
        for _ in range(turns):
            if self.is_over:
                return
            if not self._play_any(self.playable):
                self._draw()

    def _play_any(self, fits: int) -> bool:
        hand = self.hands[self.seat]
        if fitting := hand & fits:
            self._play(self.pick(hand, fitting))
        return fitting > 0

    def _draw(self) -> None:
        owed, self.owed = self.owed, 0
        self.note_draw(self.seat, self.suit, owed)
        for _ in range(min(owed or 1, len(self.pack))):
            self.hands[self.seat] |= self.pack.pop()
            self.held[self.seat] += 1
        if owed or not self._play_any(self.fits):
            self._move_on()

    def _play(self, card: int) -> None:
        hand = self.hands[self.seat] = self.hands[self.seat] ^ card
        self.held[self.seat] -= 1
        self.discards |= card
        self.is_over = not hand
        if card & EIGHT_CARDS:
            self._name(longest_suit(hand))
        else:
            self.suit, self.fits = OF_SUIT[CARD_AT[card][-1]], FITS[card]
            self.note_play(self.seat, self.suit, is_named=False)
        if self.weapons:
            if card & TWOS:
                self.owed += PENALTY
            elif card & ACES:
                self.direction = -self.direction
            elif card & QUEENS:
                self._move_on()
        self._move_on()

    def _name(self, suit: str) -> None:
        self.suit, self.fits = OF_SUIT[suit], AFTER_NAMING[suit]
        self.note_play(self.seat, self.suit, is_named=True)

    def _move_on(self) -> None:
        self.seat = (self.seat + self.direction) % len(self.hands)
