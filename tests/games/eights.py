from tests.rules.fairness import PACK, deals_in_order, dealt_round, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"target": 0}
LONG = {"target": 500}
OPTIONS = {"target": (0, range(501)), "specials": (True, bool)}
VARIANTS = [{"target": 0}, {"target": 60, "specials": False}]
GOLDEN = 3, {"target": 0}


def referee(record):
    follow(record, _play, lambda deal, scores: max(scores) >= deal.options["target"], best=min)


def check_shuffles(record):
    for number, deal, order in deals_in_order(record):
        pack = shuffle(record, PACK, f"deal/{number}")
        assert deal["hands"] == dealt_round(pack, order, 7 if len(order) == 2 else 5)
        while not _may_start(pack[0], record["options"]):
            pack.append(pack.pop(0))
        discards, reshuffles = [pack.pop(0)], 0
        assert deal["starter"] == discards[0]
        for move in deal["moves"]:
            if move["move"].startswith("play:"):
                discards.append(move["move"][5:])
            elif move["move"] == "draw":
                if not pack:
                    reshuffles += 1
                    pack = shuffle(record, discards[:-1], f"deal/{number}/reshuffle/{reshuffles}")
                    del discards[:-1]
                assert move["card"] == pack.pop(0)


def cards_in(state):
    return sum(state.hands, state.pack + state.discards)


def face_up(state, watcher):
    return state.discards, len(state.pack), [len(hand) for hand in state.hands]


def turned_up(state, step, watcher):
    """The hands are shown at the end of a deal."""
    return step.played.move, step.ended and state.hands, step.played.seat == watcher and step.played.card


def _may_start(card, options):
    return card[0] not in ("82QA" if options["specials"] else "8")


def _points(card):
    return 50 if card[0] == "8" else min(rank(card), 10)


class _Stock:
    """Which cards can be drawn; their order is the shuffle's business."""

    def __init__(self, cards, starter):
        expect(starter in cards, f"the starter {starter} was not in the pack")
        self.cards, self.discards, self.reshuffles = cards - {starter}, [starter], 2

    def __bool__(self):
        return bool(self.cards or (self.reshuffles and len(self.discards) > 1))

    def draw(self, card):
        if not self.cards:
            self.cards, self.discards = set(self.discards[:-1]), self.discards[-1:]
            self.reshuffles -= 1
        expect(card in self.cards, f"{card} was not in the pack")
        self.cards.remove(card)
        return card


def _choose(deal, seat, top, suit, owed, otherwise):
    """The next move: a card that fits, or one of `otherwise`, or failing both a pass."""
    cards = [c for c in deal.hands[seat] if (c[0] == "2" if owed else c[0] in ("8", top[0]) or c[-1] == suit)]
    counts = {f"play:{card}": _points(card) % 50 for card in cards}
    legal = [*counts, *otherwise] or ["pass"]
    return deal.take(seat, legal, [move for move in counts if counts[move] == max(counts.values())] or legal)


def _name_suit(deal, seat):
    lengths = {f"suit:{suit}": sum(c[-1] == suit and c[0] != "8" for c in deal.hands[seat]) for suit in "SHDC"}
    return deal.take(seat, lengths, [move for move in lengths if lengths[move] == max(lengths.values())])["move"][-1]


def _play(deal, scores):
    expect({len(hand) for hand in deal.hands} == {7 if deal.size == 2 else 5}, "five cards each, or seven for two")
    top = deal.written["starter"]
    expect(_may_start(top, deal.options), f"{top} may not be the starter")
    stock, suit, seat, step, owed, passes = _Stock(deal.undealt(), top), top[-1], deal.order[0], 1, 0, 0
    while all(deal.hands) and passes < deal.size:
        hand, could_draw, skips = deal.hands[seat], bool(stock), False
        move = _choose(deal, seat, top, suit, owed, ["draw"] * could_draw)
        if move["move"] == "draw":
            hand.append(stock.draw(move["card"]))
            for _ in range(owed - 1):
                if stock:
                    hand.append(stock.draw(deal.take(seat, ["draw"], ["draw"])["card"]))
            move = {"move": "pass"} if owed else _choose(deal, seat, top, suit, owed, ["pass"])
        if move["move"] == "pass":
            passes, owed = 0 if could_draw or owed else passes + 1, 0
        else:
            hand.remove(top := move["move"][5:])
            stock.discards.append(top)
            suit, passes = _name_suit(deal, seat) if top[0] == "8" and hand else top[-1], 0
            if deal.options["specials"]:
                owed, skips, step = owed + 2 * (top[0] == "2"), top[0] == "Q", -step if top[0] == "A" else step
        seat = (seat + step * (1 + skips)) % deal.size
    for seat, hand in enumerate(deal.hands):
        scores[seat] += sum(map(_points, hand))
