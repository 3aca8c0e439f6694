from tests.games import adding
from tests.rules.referee import follow

SHORT = {"target": 0}
LONG = {"target": 200}
OPTIONS = {"target": (50, range(201))}
VARIANTS = [{"target": 0}, {"target": 20}]
GOLDEN = 5, {"target": 0}

check_shuffles, cards_in = adding.check_shuffles, adding.cards_in
face_up, turned_up = adding.face_up, adding.turned_up


def referee(record):
    follow(record, _play, _is_over)


def _play(deal, scores):
    adding.expect_an_even_deal(deal)
    total = pile = 0
    for seat in deal.order * (52 // deal.size):
        added = adding.add_card(deal, seat, 21 - total)
        if not added:
            scores[seat - 1] += pile
            total = pile = 0
            added = adding.add_card(deal, seat, 21)
        total, pile = total + added, pile + 1
    scores[deal.order[-1]] += pile


def _is_over(deal, scores):
    return not deal.options["target"] or (max(scores) >= deal.options["target"] and scores.count(max(scores)) == 1)
