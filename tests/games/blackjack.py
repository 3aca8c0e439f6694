from tests.rules.fairness import PACK, deals_in_order, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"deals": 1}
LONG = {"chips": 1000, "deals": 50}
OPTIONS = {"chips": (100, range(20, 1001)), "deals": (10, range(1, 51))}
VARIANTS = [{"deals": 4}, {"chips": 20, "deals": 6}]
GOLDEN = 2, {"deals": 6}
PACKS = 6
SECRETS = {
    "the bank's second card": lambda state: state.bank[1:],
    "one bit about it": lambda state: sum(map(rank, state.bank[1:])) % 2,
    "the next card": lambda state: state.pack[:1],
}


def referee(record):
    def is_over(deal, chips):
        return deal.number == deal.options["deals"] or max(chips) < 2

    start = record["options"]["chips"]
    alone = len(record["seats"]) == 1
    follow(record, _play, is_over, start, lambda chips: max(start + 1, *chips) if alone else max(chips), _can_bet)


def _can_bet(chips):
    return chips >= 2


def count(card):
    return min(rank(card), 10)


def total(cards):
    low = sum(map(count, cards))
    return low + 10 if low < 12 and any(card[0] == "A" for card in cards) else low


def _play(deal, chips):
    seats, bank, bets = [seat for seat in deal.order if _can_bet(chips[seat])], deal.written["bank"], {}
    expect([seat for seat in deal.order if deal.hands[seat]] == seats, "cards for each player in")
    while waiting := [seat for seat in seats if seat not in bets]:
        seat = deal.mover(waiting)
        legal = [f"bet:{bet}" for bet in range(2, 21, 2) if bet <= chips[seat]]
        bets[seat] = int(deal.take(seat, legal, legal[:5][-1:])["move"][4:])
    hands = []
    for seat in seats:
        if total(bank[:2]) == 21:
            chips[seat] -= 0 if total(deal.hands[seat]) == 21 else bets[seat]
        elif total(deal.hands[seat]) == 21:
            chips[seat] += bets[seat] + bets[seat] // 2
        else:
            hands += [(seat, *hand) for hand in _turn(deal, seat, bets[seat], chips[seat] - bets[seat])]
    if any(made <= 21 for _, made, _ in hands):
        expect(total(bank) >= 17 and all(total(bank[:n]) < 17 for n in range(2, len(bank))), "the bank draws to 17")
    else:
        expect(len(bank) == 2, "the bank draws only against a hand that stands")
    for seat, made, stake in hands:
        if made > 21 or made < total(bank) <= 21:
            chips[seat] -= stake
        elif made != total(bank):
            chips[seat] += stake


def _turn(deal, seat, bet, spare):
    """The total and stake of each hand that the seat ends with."""
    waiting, has_split = [deal.hands[seat]], False
    while waiting:
        cards, stake, verb = waiting.pop(), bet, ""
        while total(cards) < 21 and verb not in ("stand", "double"):
            if has_split and cards[0][0] == "A" and len(cards) == 2:
                break
            legal = ["hit", "stand"][: len(cards)]
            if len(cards) == 2 and spare >= bet:
                legal += ["double"] if has_split or count(cards[0]) != count(cards[1]) else ["double", "split"]
            move = deal.take(seat, legal, ["hit" if total(cards) < 17 else "stand"])
            verb = move["move"]
            cards += [move["card"]] if verb in ("hit", "double") else []
            if verb == "split":
                waiting, has_split, spare = [[cards.pop()]], True, spare - bet
            if verb == "double":
                stake, spare = 2 * bet, spare - bet
        yield total(cards), stake


def check_shuffles(record):
    for number, deal, order in deals_in_order(record, is_in=_can_bet):
        shoe, places = shuffle(record, PACK * 6, f"deal/{number}"), len(order) + 1
        for place, cards in enumerate([*(deal["hands"][seat] for seat in order), deal["bank"][:2]]):
            assert cards == [shoe[place], shoe[place + places]]
        drawn = [move["card"] for move in deal["moves"] if "card" in move] + deal["bank"][2:]
        assert drawn == shoe[2 * places :][: len(drawn)]


def cards_in(state):
    return sum(state.hands, state.pack + state.bank)


def face_up(state, watcher):
    return state.hands, state.bank[:1]


def turned_up(state, step, watcher):
    return (step.ended.hands, step.ended.moves, step.ended.laid) if step.ended else None
