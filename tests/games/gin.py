from itertools import combinations

from tests.rules.fairness import PACK, deals_in_order, dealt_round, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"target": 0}
LONG = {"target": 250}
OPTIONS = {"target": (100, range(251))}
VARIANTS = [{"target": 0}, {"target": 50}]
GOLDEN = 2, {"target": 25}
NEEDS_AIM = True


def referee(record):
    follow(record, _play, lambda deal, scores: max(scores) >= deal.options["target"])


def check_shuffles(record):
    for number, deal, order in deals_in_order(record):
        pack = shuffle(record, PACK, f"deal/{number}")
        assert deal["hands"] == dealt_round(pack, order, 10)
        assert deal["starter"] == pack.pop(0)
        drawn = [move["card"] for move in deal["moves"] if move["move"] == "draw"]
        assert drawn == pack[: len(drawn)]


def cards_in(state):
    return sum(state.hands, state.pack + state.discards)


def face_up(state, watcher):
    return state.discards, len(state.pack), [len(hand) for hand in state.hands]


def turned_up(state, step, watcher):
    """The hands are shown after a knock."""
    seat, move, card = step.played
    return move, move.startswith("knock:") and state.hands, seat == watcher and card


def _count(cards):
    return sum(min(rank(card), 10) for card in cards)


def _is_meld(cards):
    ranks = sorted(map(rank, cards))
    is_run = len({card[-1] for card in cards}) == 1 and ranks[-1] - ranks[0] == len(cards) - 1
    return is_run or ranks[0] == ranks[-1]


def _ways(hand):
    """Every way to meld some of the cards, with what it leaves. A longer run is two of these."""
    groups = [[card for card in hand if mark in (card[-1], rank(card))] for mark in (*"SHDC", *range(1, 14))]
    melds = [set(cards) for group in groups for size in (3, 4, 5) for cards in combinations(group, size)]
    ways = [([], set(hand))]
    for meld in filter(_is_meld, melds):
        ways += [([*laid, meld], left - meld) for laid, left in ways if meld <= left]
    return ways


def _deadwood(hand):
    return min(_count(left) for _, left in _ways(hand))


def _after_laying_off(left, melds):
    """The least, by trying each card on each meld."""
    fitting = [(card, meld) for card in left for meld in melds if _is_meld(meld | {card})]
    tries = (_after_laying_off(left - {c}, [m | {c} if m is meld else m for m in melds]) for c, meld in fitting)
    return min(tries, default=_count(left))


def _score(knocker, hands, scores):
    own = _deadwood(hands[knocker])
    layouts = [laid if own else [] for laid, left in _ways(hands[knocker]) if _count(left) == own]
    other = max(min(_after_laying_off(left, laid) for _, left in _ways(hands[1 - knocker])) for laid in layouts)
    if own and other <= own:
        scores[1 - knocker] += own - other + 25
    else:
        scores[knocker] += other - own + (0 if own else 25)


def _deadwood_cards(hand):
    """For each of the best ways to meld."""
    least = _deadwood(hand)
    return [left for _, left in _ways(hand) if _count(left) == least]


def _pick_up(deal, seat, top, otherwise):
    lefts = _deadwood_cards([*deal.hands[seat], top])
    return deal.take(seat, ["take", otherwise], ["take" if top not in left else otherwise for left in lefts])


def _put_down(deal, seat, spare):
    hand = deal.hands[seat]
    knocks = [f"knock:{card}" for card in spare if _deadwood(set(hand) - {card}) <= 10]
    easy = knocks or [f"discard:{c}" for left in _deadwood_cards(hand) for c in left if rank(c) == max(map(rank, left))]
    return deal.take(seat, [*(f"discard:{card}" for card in spare), *knocks], easy)["move"].split(":")


def _play(deal, scores):
    top, seat, stock = deal.written["starter"], deal.order[0], deal.undealt()
    expect([len(hand) for hand in deal.hands] == [10, 10] and top in stock, "ten cards each, and one turned up")
    stock.remove(top)
    for turn in range(100):
        move = _pick_up(deal, seat, top, "draw" if turn else "pass")
        if move["move"] == "pass":
            move = _pick_up(deal, seat := 1 - seat, top, "pass")
        if move["move"] == "pass":
            move = deal.take(seat := 1 - seat, ["draw"], ["draw"])
        hand, card = deal.hands[seat], move.get("card", top)
        expect(move["move"] == "take" or card in stock, f"{card} was not in the pack")
        stock.discard(card)
        hand.append(card)
        verb, top = _put_down(deal, seat, hand[:-1] if move["move"] == "take" else hand)
        hand.remove(top)
        if verb == "knock":
            _score(seat, deal.hands, scores)
        if verb == "knock" or len(stock) == 2:
            return
        seat = 1 - seat
