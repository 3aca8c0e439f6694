from tests.games import adding
from tests.rules.referee import follow

SHORT = {"deals": 1}
LONG = {"deals": 8}
OPTIONS = {"deals": (4, range(1, 9)), "passing": (False, bool)}
VARIANTS = [{"deals": 1}, {"deals": 2, "passing": True}]
GOLDEN = 4, {"deals": 2}

check_shuffles, cards_in = adding.check_shuffles, adding.cards_in
face_up, turned_up = adding.face_up, adding.turned_up


def referee(record):
    follow(record, _play, lambda deal, _: deal.number == deal.options["deals"])


def _play(deal, scores):
    adding.expect_an_even_deal(deal)
    total = pile = stuck = 0
    seat = deal.order[0]
    while stuck < (4 if deal.options["passing"] else 1):
        added = adding.add_card(deal, seat, 29 - total)
        stuck = 0 if added else stuck + 1
        total, pile = total + added, pile + bool(added)
        if total == 29:
            scores[seat] += pile
            scores[(seat + 2) % 4] += pile
            total = pile = 0
        seat = (seat + 1) % 4
