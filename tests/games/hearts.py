from tests.rules.fairness import PACK, deals_in_order, dealt_round, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"target": 0, "passing": False}
LONG = {"target": 200}
OPTIONS = {
    "target": (50, range(201)),
    "passing": (True, bool),
    "jack": (False, bool),
    "moon": ("add", ("add", "subtract")),
    "queen_breaks": (True, bool),
}
VARIANTS = [{"target": 0}, {"target": 0, "passing": False, "jack": True, "moon": "subtract", "queen_breaks": False}]
GOLDEN = 4, {"target": 0, "jack": True}


def height(card):
    return (rank(card) - 2) % 13


def penalty(cards):
    return sum(13 if card == "QS" else card[-1] == "H" for card in cards)


def extreme(pick, cards):
    return [card for card in cards if height(card) == pick(map(height, cards))]


def seats_to_the_left(options, number):
    return (1, 3, 2, 0)[(number - 1) % 4] if options["passing"] else 0


def referee(record):
    follow(record, _play, _is_over, best=min)


def _is_over(deal, scores):
    return max(scores) >= deal.options["target"] or (deal.options.get("moon") == "subtract" and deal.number == 40)


def _take(deal, seat, verb, legal, easy):
    card = deal.take(seat, [f"{verb}:{c}" for c in legal], [f"{verb}:{c}" for c in easy])["move"][5:]
    deal.hands[seat].remove(card)
    return card


def _play(deal, scores):
    expect([len(hand) for hand in deal.hands] == [13] * 4 and not deal.undealt(), "13 cards each")
    if offset := seats_to_the_left(deal.options, deal.number):
        _pass(deal, offset)
    leader, won = next(seat for seat in range(4) if "2C" in deal.hands[seat]), [[], [], [], []]
    for _ in range(13):
        trick, gone = [], [card for cards in won for card in cards]
        for seat in ((leader + step) % 4 for step in range(4)):
            legal = _legal(deal.hands[seat], trick, gone, deal.options.get("queen_breaks", True))
            trick.append(_take(deal, seat, "play", legal, extreme(min, legal)))
        leader = (leader + trick.index(max(trick, key=lambda card: (card[-1] == trick[0][-1], height(card))))) % 4
        won[leader] += trick
    lost = [penalty(cards) for cards in won]
    if 26 in lost:
        lost = [(0 if deal.options.get("moon") == "subtract" else 26) - own for own in lost]
    for seat, cards in enumerate(won):
        scores[seat] += lost[seat] - 10 * (deal.options["jack"] and "JD" in cards)


def _pass(deal, offset):
    arriving = [[], [], [], []]
    while waiting := [seat for seat in range(4) if len(deal.hands[seat]) > 10]:
        hand = deal.hands[seat := deal.mover(waiting)]
        arriving[(seat + offset) % 4].append(_take(deal, seat, "pass", hand, extreme(max, hand)))
    for hand, cards in zip(deal.hands, arriving, strict=True):
        hand += cards


def _legal(hand, trick, gone, queen_breaks):
    if not trick:
        is_broken = any(card[-1] == "H" or (queen_breaks and card == "QS") for card in gone)
        return [card for card in hand if is_broken or card[-1] != "H"] or hand if gone else ["2C"]
    cards = [card for card in hand if card[-1] == trick[0][-1]] or hand
    return [card for card in cards if gone or not penalty([card])] or cards


def check_shuffles(record):
    for number, deal, order in deals_in_order(record):
        assert deal["hands"] == dealt_round(shuffle(record, PACK, f"deal/{number}"), order, 13)


def cards_in(state):
    piles = [trick.cards for trick in (*state.tricks, state.trick)] if state.trick else state.passed
    return [card for cards in (*state.hands, *piles) for card in cards]


def face_up(state, watcher):
    """Passed cards arrive in the watcher's hand, so there is nothing more."""


def turned_up(state, step, watcher):
    """A passed card is its giver's secret, and a played one is everyone's."""
    seat, move, _ = step.played
    return move if move.startswith("play:") or seat == watcher else None
