from functools import partial

from tests.games import bidding
from tests.rules.fairness import PACK
from tests.rules.referee import expect, follow, rank

SHORT = {"target": 0}
LONG = {"target": 15}
OPTIONS = {"target": (10, range(16)), "stick": (True, bool)}
VARIANTS = [{"target": 7}, {"target": 3, "stick": False}]
GOLDEN = 4, {"target": 4}

SHORT_PACK = [card for card in PACK if not 1 < rank(card) < 9]
cards_in, face_up, turned_up = bidding.cards_in, bidding.face_up, bidding.turned_up


def suit(trumps, card):
    return trumps if card[0] == "J" and (card[-1] in "HD") == (trumps in "HD") else card[-1]


def height(trumps, card):
    if card[0] == "J" and suit(trumps, card) == trumps:
        return 14 if card[-1] == trumps else 13
    return bidding.height(card)


def referee(record):
    follow(record, _play, lambda deal, scores: max(scores) >= deal.options["target"])


def _make_trumps(deal, turned):
    for suits in (turned, "SHDC".replace(turned, "")):
        for seat in deal.order:
            lengths = {f"trump:{each}": [suit(each, card) for card in deal.hands[seat]].count(each) for each in suits}
            may_pass = suits == turned or seat != deal.order[-1] or not deal.options["stick"]
            easy = [move for move in lengths if lengths[move] >= 3] or (["pass"] if may_pass else lengths)
            if (move := deal.take(seat, [*lengths, "pass"] if may_pass else lengths, easy)["move"]) != "pass":
                return seat, move[-1]
    return None, None


def _play(deal, scores):
    starter, dealer = deal.written["starter"], deal.order[-1]
    expect({len(hand) for hand in deal.hands} == {5} and starter in deal.undealt(), "five cards each")
    expect(set(sum(deal.hands, [starter])) <= set(SHORT_PACK), "nines to aces")
    maker, trumps = _make_trumps(deal, starter[-1])
    if not trumps:
        return
    if trumps == starter[-1]:
        bidding.take_card(deal, dealer, "discard", deal.hands[dealer], partial(height, trumps))
        deal.hands[dealer].append(starter)
    is_alone = deal.take(maker, ["partner", "alone"], ["partner"])["move"] == "alone"
    order = [seat for seat in deal.order if not is_alone or seat != (maker + 2) % 4]
    made = sum(bidding.play_tricks(deal, order, trumps, partial(suit, trumps), partial(height, trumps))[maker % 2 :: 2])
    points = {3: 1, 4: 1, 5: 4 if is_alone else 2}.get(made, 2)
    for seat in range((maker if made >= 3 else maker + 1) % 2, 4, 2):
        scores[seat] += points


def check_shuffles(record):
    bidding.check_deals(record, SHORT_PACK, lambda number: 5, turns_up=True)
