"""Tools for a second reading of a game's rules, which shares no code with the engine and objects to any breach."""

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = {rank + suit for rank in RANKS for suit in "SHDC"}


class ObjectionError(AssertionError):
    pass


def expect(holds, objection):
    if not holds:
        raise ObjectionError(objection)


def rank(card):
    return RANKS.index(card[:-1]) + 1


class Deal:
    """One deal of a record, whose moves are taken in turn."""

    def __init__(self, record, written, number):
        self.written, self.number, self.options = written, number, record["options"]
        self.kinds = [seat["player"] for seat in record["seats"]]
        self.size = len(self.kinds)
        self.hands = [list(hand) for hand in written["hands"]]
        self.order = [(written["dealer"] + 1 + step) % self.size for step in range(self.size)]
        self.moves = list(written["moves"])

    def undealt(self):
        """The rest of the pack, once the hands are found to be possible."""
        dealt = [card for hand in self.written["hands"] for card in hand]
        expect(len(set(dealt)) == len(dealt) and set(dealt) <= PACK, f"impossible deal {dealt}")
        return PACK - set(dealt)

    def mover(self, seats):
        """Which of several seats that may act at once makes the next move."""
        expect(self.moves and self.moves[0]["seat"] in seats, f"one of {seats} should move")
        return self.moves[0]["seat"]

    def take(self, seat, legal, easy):
        """The next move, which is the seat's, legal, and from an `easy` computer one of `easy`."""
        self.mover([seat])
        move = self.moves.pop(0)
        expect(move["move"] in legal, f"{move} is not among {legal}")
        expect(self.kinds[seat] != "easy" or move["move"] in easy, f"easy plays {easy}, not {move}")
        return move


def follow(record, play, is_over, start=0, best=max, is_in=lambda score: True):
    """Goes through a record. `play(deal, scores)` changes the scores, and `is_over(deal, scores)` is asked after it."""
    scores, dealer = [start] * len(record["seats"]), record["deals"][0]["dealer"]
    for number, written in enumerate(record["deals"], 1):
        expect(written["dealer"] == dealer, f"deal {number}: seat {dealer} should deal")
        play(deal := Deal(record, written, number), scores)
        expect(not deal.moves, f"deal {number} has moves after its end")
        expect(written["scores"] == scores, f"deal {number} scores {scores}, not {written['scores']}")
        last = number == len(record["deals"])
        expect(is_over(deal, scores) == last, f"the game ends at the wrong deal ({number})")
        dealer = next((seat for seat in deal.order if is_in(scores[seat])), None)
    winners = [seat for seat, score in enumerate(scores) if score == best(scores)]
    expect(record["winners"] == winners, f"the winners are {winners}, not {record['winners']}")
