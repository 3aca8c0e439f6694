"""A quick copy of the play, in which every hand is known and follows the rules of thumb."""

from rules.eights.habits import ACES, AFTER_NAMING, BIT, EIGHT_CARDS, FITS, QUEENS, TWOS, longest_suit, pick, weapons_at
from rules.eights.play import PENALTY, EightsView


class Playout:
    __slots__ = ("direction", "discards", "fits", "hands", "is_over", "owed", "pack", "seat", "weapons")

    def __init__(self, view: EightsView, hands: list[int], pack: list[int], discards: int) -> None:
        """`pack` is every card that can still be drawn, the top one last. Both lists are copied."""
        self.hands, self.pack, self.discards = hands.copy(), pack.copy(), discards
        self.seat, self.direction, self.owed = view.current.seat, view.direction, view.current.owed
        self.fits = FITS[BIT[view.top[:-1] + view.suit]]
        self.weapons = weapons_at(view.options)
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
            self.fits, self.owed = AFTER_NAMING.get(subject, self.fits), 0
            self._move_on()

    def run(self, turns: int) -> None:
        for _ in range(turns):
            if self.is_over:
                return
            if not self._play_any(self.playable):
                self._draw()

    def _play_any(self, fits: int) -> bool:
        hands = self.hands
        hand = hands[self.seat]
        if fitting := hand & fits:
            next_holds = hands[(self.seat + self.direction) % len(hands)].bit_count()
            self._play(pick(hand, fitting, self.discards, self.weapons, next_holds))
        return fitting > 0

    def _draw(self) -> None:
        owed, self.owed = self.owed, 0
        for _ in range(min(owed or 1, len(self.pack))):
            self.hands[self.seat] |= self.pack.pop()
        if owed or not self._play_any(self.fits):
            self._move_on()

    def _play(self, card: int) -> None:
        hand = self.hands[self.seat] = self.hands[self.seat] ^ card
        self.discards |= card
        self.is_over = not hand
        self.fits = AFTER_NAMING[longest_suit(hand)] if card & EIGHT_CARDS else FITS[card]
        if self.weapons:
            if card & TWOS:
                self.owed += PENALTY
            elif card & ACES:
                self.direction = -self.direction
            elif card & QUEENS:
                self._move_on()
        self._move_on()

    def _move_on(self) -> None:
        self.seat = (self.seat + self.direction) % len(self.hands)
