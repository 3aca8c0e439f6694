from collections import Counter

from tests.games import bidding
from tests.rules.fairness import PACK
from tests.rules.referee import expect, follow

SHORT = {"target": 0}
LONG = {"target": 500}
OPTIONS = {"target": (200, range(501))}
VARIANTS = [{"target": 0}, {"target": 60}]
GOLDEN = 4, {"target": 0}

cards_in, face_up, turned_up = bidding.cards_in, bidding.face_up, bidding.turned_up


def referee(record):
    bags = Counter()

    def play(deal, scores):
        expect([len(hand) for hand in deal.hands] == [13] * 4 and not deal.undealt(), "13 cards each")
        bids = [0] * 4
        for seat in deal.order:
            bids[seat] = bidding.take_bid(deal, seat, range(14 - bids[seat - 2]), "S", least=1)
        taken = bidding.play_tricks(deal, deal.order, "S", is_broken=False)
        for seat in range(4):
            contract, tricks = bids[seat] + bids[seat - 2], taken[seat] + taken[seat - 2]
            tens, bags[seat] = divmod(bags[seat] + max(tricks - contract, 0), 10)
            scores[seat] += 9 * contract + tricks - 100 * tens if tricks >= contract else -10 * contract
            scores[seat] += sum(-100 if taken[each] else 100 for each in (seat, seat - 2) if not bids[each])

    follow(record, play, lambda deal, scores: max(map(abs, scores)) >= deal.options["target"])


def check_shuffles(record):
    bidding.check_deals(record, PACK, lambda number: 13, turns_up=False)
