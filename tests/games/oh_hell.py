from tests.games import bidding
from tests.rules.fairness import PACK
from tests.rules.referee import expect, follow

SHORT = {"cards": 2, "countdown": False}
LONG = {"cards": 7}
OPTIONS = {"cards": (5, range(1, 8)), "countdown": (True, bool)}
VARIANTS = [{"cards": 3}, {"cards": 7, "countdown": False}]
GOLDEN = 3, {"cards": 3}

cards_in, face_up, turned_up = bidding.cards_in, bidding.face_up, bidding.turned_up


def referee(record):
    follow(record, _play, lambda deal, scores: deal.number == deal.options["cards"] or not deal.options["countdown"])


def _play(deal, scores):
    each, starter, bids = deal.options["cards"] + 1 - deal.number, deal.written["starter"], {}
    expect({len(hand) for hand in deal.hands} == {each} and starter in deal.undealt(), f"{each} cards each")
    for seat in deal.order:
        legal = [bid for bid in range(each + 1) if seat != deal.order[-1] or bid + sum(bids.values()) != each]
        bids[seat] = bidding.take_bid(deal, seat, legal, starter[-1])
    for seat, tricks in enumerate(bidding.play_tricks(deal, deal.order, starter[-1])):
        scores[seat] += tricks + (10 if tricks == bids[seat] else 0)


def check_shuffles(record):
    bidding.check_deals(record, PACK, lambda number: record["options"]["cards"] + 1 - number, turns_up=True)
