from tests.rules.fairness import PACK, deals_in_order, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {}
LONG = {}
OPTIONS = {"chips": (10, range(1001)), "draws": (True, bool), "exchanges": (0, range(11))}
VARIANTS = [{}, {"draws": False}, {"exchanges": 1}]
GOLDEN = 3, {}

SIXTEEN_PACK = [card for card in PACK if card[0] not in "68" or card == "8D"]


def referee(record):
    follow(record, _play, lambda deal, _: deal.number == deal.size, record["options"]["chips"])


def points(card):
    return min(rank(card), 10)


def _play(deal, chips):
    # A card thrown on the waste can be dealt again in the same deal, so hands are checked turn by turn.
    pack = set(SIXTEEN_PACK)
    for seat in deal.order:
        hand = deal.hands[seat]
        expect(len(hand) == 2 and set(hand) <= pack, f"{hand} was not in the pack")
        pack -= set(hand)
        pack |= _turn(deal, seat, pack)
    totals = [sum(map(points, hand)) for hand in deal.hands]
    best = [seat for seat, total in enumerate(totals) if total == max((t for t in totals if t <= 16), default=0)]
    for seat, total in enumerate(totals):
        prize = deal.size * (2 if "8D" in deal.hands[seat] else 1)
        chips[seat] += prize if total == 16 else -1 if total < 16 else 16 - total
        chips[seat] += 10 // len(best) if seat in best else 0


def _turn(deal, seat, pack):
    hand, waste, cap = deal.hands[seat], set(), deal.options["exchanges"] or 99
    while True:
        total = sum(map(points, hand))
        may_exchange = pack and len(hand) == 2 and len(waste) < cap and (total < 16 or (total > 16 and not waste))
        may_draw = pack and total < 16 and deal.options["draws"]
        legal = ["stand"] + ["draw"] * bool(may_draw) + [f"exchange:{card}" for card in hand if may_exchange]
        easy = ["draw"] if may_draw and total <= 11 else ["stand"]
        if total > 16 and may_exchange:
            easy = [f"exchange:{card}" for card in hand if points(card) == max(map(points, hand))]
        move = deal.take(seat, legal, easy)
        if move["move"] == "stand":
            return waste
        expect(move["card"] in pack, f"{move['card']} was not in the pack")
        pack.remove(move["card"])
        if move["move"] != "draw":
            waste.add(given := move["move"].removeprefix("exchange:"))
            hand.remove(given)
        hand.append(move["card"])


def check_shuffles(record):
    for number, deal, order in deals_in_order(record, _first_banker(record)):
        _check_deal(record, deal, number, order)


def _first_banker(record):
    cuts, seats = [], range(len(record["seats"]))
    while len(seats) > 1:
        cut = dict(zip(seats, shuffle(record, PACK, f"cut/{len(cuts) + 1}"), strict=False))
        cuts.append([{"seat": seat, "card": card} for seat, card in cut.items()])
        lowest = min(map(rank, cut.values()))
        seats = [seat for seat in seats if rank(cut[seat]) == lowest]
    assert record["cut"] == cuts
    return seats[0]


def _check_deal(record, deal, number, order):
    available = SIXTEEN_PACK
    for turn, seat in enumerate(order, 1):
        pack = shuffle(record, available, f"deal/{number}/turn/{turn}")
        hand = [pack.pop(0), pack.pop(0)]
        assert deal["hands"][seat] == hand
        for move in deal["moves"]:
            if move["seat"] == seat and move["move"] != "stand":
                hand = [card for card in hand if move["move"] != f"exchange:{card}"] + [pack.pop(0)]
                assert move["card"] == hand[-1]
        available = [card for card in available if card not in hand]


def cards_in(state):
    return sum(state.hands, state.pack + state.waste)


def face_up(state, watcher):
    return None


def turned_up(state, step, watcher):
    return state.hands if step.ended else None
